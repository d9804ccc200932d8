"""What a player may give as a command, and what they may be told of a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from ultenor_tui.commands.names import Who, Whom
from ultenor_tui.commands.params import DICE, OUTCOME, TOTAL, CommonArgs, all_params, positional
from ultenor_tui.commands.parse import rebind
from ultenor_tui.commands.verbs.owed_tests import DUE, DueArgs
from ultenor_tui.commands.verbs.requests import ASK
from ultenor_tui.commands.verbs.talk import JOT
from ultenor_tui.commands.verbs.weapons import WeaponName, carried
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.decide import Decision, decide
from ultenor_tui.core.rules.owed_tests import owed_rolls
from ultenor_tui.core.rules.questions import Answers
from ultenor_tui.core.rules.secret_stamps import names_unseen
from ultenor_tui.core.rules.verbs import Call, Verb
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import _, without_private
from ultenor_tui.core.values.arguments import FROM_PLAYER, GIVEN_BY
from ultenor_tui.core.views.secrecy import without_secret_effects
from ultenor_tui.runner.seats import Seat

TYPED_DICE = (DICE.name, TOTAL.name, OUTCOME.name)
CHAT_VERBS = ("say", "whisper", "ping", "roll", "jot", "ask")
"""These take nothing of a turn, so a player may give them at any time."""
SIGNED_VERBS = ("say", "roll")
"""Their lines do not say whose they are."""


def require_verb(seat: Seat, verb: Verb) -> None:
    if seat.role == "spectator" and not seat.may_use(verb):
        raise Refusal(_("A spectator only watches."))
    if not seat.may_use(verb):
        raise _narrators(verb.name)


def permitted(game: Game, seat: Seat, call: Call, seen: State, whole: State) -> Call:
    """A player's call, read against what they see, as the rules must have it. Raises `Refusal`."""
    _require_own_arguments(seat, call)
    args = call.args | _subjects(seat, call, seen, whole) | {FROM_PLAYER: True, GIVEN_BY: seat.name}
    call = rebind(replace(call, args=args), whole)
    return replace(call, args=call.args | _own_weapons(game, call, whole))


def decide_discreetly(game: Game, state: State, call: Call, answers: Answers) -> Decision:
    """A player is given only a reason that would hold with no secret effect, in any game."""
    try:
        return decide(game, state, call, answers)
    except Refusal:
        if not call.arguments.from_player or (plain := without_secret_effects(state)) is state:
            raise
    decide(game, plain, rebind(call, plain), answers)
    raise _no_reason_given()


def is_bound_to_turn(verb: Verb) -> bool:
    """Whether it is about whoever has the turn, without naming them: `next`, for one."""
    names_subject = verb.acts or any(isinstance(param.kind, Who) for param in positional(verb))
    return verb.for_players and not names_subject and verb.name not in CHAT_VERBS


def as_told_to(seat: Seat, refusal: Refusal, state: State) -> Refusal:
    """The rules know everything, and so may their reasons."""
    if seat.narrates:
        return refusal
    if names_unseen(state, refusal.reason) or not (reason := without_private(refusal.reason)):
        return _no_reason_given()
    return refusal if reason == refusal.reason else Refusal(reason)


@contextmanager
def discreetly(seat: Seat, state: State) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise as_told_to(seat, refusal, state) from None


def dice_are_the_servers() -> Refusal:
    return Refusal(_("The app rolls your dice, unless the narrator lets you type them."))


def _no_reason_given() -> Refusal:
    return Refusal(_("That cannot be done. Ask the narrator."))


def _narrators(word: str) -> Refusal:
    return Refusal(_("Only the narrator may use “{verb}”.", verb=word))


def _require_own_arguments(seat: Seat, call: Call) -> None:
    for param in all_params(call.verb):
        if call.args[param.name] is not (False if param.form == "flag" else param.default):
            if param.narrator_only:
                raise _narrators(param.name)
            if param.name in TYPED_DICE and not seat.trusted:
                raise dice_are_the_servers()
    for field in call.arguments.fields:
        raise _narrators(field + "=")


def _subjects(seat: Seat, call: Call, seen: State, whole: State) -> dict[str, Any]:
    """Checks who the command is about, and gives the arguments that say so where the player left them out."""
    verb, mine = call.verb, [who for who in seen.combatants.values() if seat.owns(who.name)]
    in_turn = [who for who in mine if seen.has_turn(who)]
    if verb.acts:
        named = _owned(seat, CommonArgs(call.args).by)
        if seen.fighting and (early := next((who for who in named if who not in in_turn), None)):
            raise Refusal(_("It is not the turn of {who}.", who=early))
        if named or whole.active in [who.id for who in in_turn]:
            return {}
        return {"by": [_the_one(in_turn if seen.fighting else mine, seen)]}
    if verb.name in (JOT.name, ASK.name):
        if not mine:
            raise Refusal(_("You play nobody here."))
        return {"by": _owned(seat, CommonArgs(call.args).by) or (in_turn or mine)[:1]}
    if is_bound_to_turn(verb) and not in_turn:
        raise Refusal(_("It is not your turn."))
    first = next((param for param in positional(verb) if isinstance(param.kind, Who)), None)
    if first is None:
        return {}
    named = _owned(seat, call.args[first.name])
    if verb.name == DUE.name:
        return _own_rolls(call, named or mine, seen, whole)
    if named:
        return {}
    who = _the_one(in_turn or mine, seen)
    return {first.name: [who] if isinstance(first.kind, Whom) else who}


def _own_weapons(game: Game, call: Call, state: State) -> dict[str, str]:
    """The arguments that name a weapon, each as the actor's sheet has it."""
    named = [each.name for each in all_params(call.verb) if isinstance(each.kind, WeaponName)]
    actors = CommonArgs(call.args).by or filter(None, [state.current])
    return {
        key: carried(game, state, who, call.args[key]) for who in actors for key in named if call.args[key]
    }


def _owned(seat: Seat, named: Combatant | list[Combatant] | None) -> list[Combatant]:
    whom = [named] if isinstance(named, Combatant) else named or []
    for who in whom:
        if not seat.owns(who.name):
            raise Refusal(_("You do not play {who}.", who=who))
    return whom


def _the_one(candidates: list[Combatant], seen: State) -> Combatant:
    if not candidates:
        raise Refusal(_("It is not your turn.") if seen.fighting else _("You play nobody here."))
    if len(candidates) > 1:
        raise Refusal(_("Say which of yours it is: {names}.", names=candidates))
    return candidates[0]


def _own_rolls(call: Call, whom: list[Combatant], seen: State, whole: State) -> dict[str, Any]:
    """A test that is owed in secret is not the player's to roll, nor to find by trying."""
    ids = {who.id for who in whom}
    owed = [
        owed_roll
        for owed_roll in owed_rolls(seen)
        if owed_roll.who.id in ids
        and DueArgs(call.args).only in (None, owed_roll.id)
        and (owed_roll.ripe or not DueArgs(call.args).now)
    ]
    if not owed:
        raise Refusal(_("No such test is owed."))
    if DueArgs(call.args).who and not any(entry.secret and entry.who in ids for entry in whole.due):
        return {}
    return {"who": [owed[0].who], "only": owed[0].id}

"""What a player is offered. It follows from the verbs' own records, so a game's verbs need nothing here."""

from collections.abc import Iterator

from msgspec.structs import replace

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import BY, positional
from ultenor_tui.commands.verbs.combat import ATTACK, TEST
from ultenor_tui.commands.verbs.owed_tests import DUE
from ultenor_tui.commands.verbs.powers import GIVE, USE
from ultenor_tui.commands.verbs.requests import ASK, BRING
from ultenor_tui.commands.verbs.table.drawing import WORK_DOOR
from ultenor_tui.commands.verbs.table.moving import MOVE
from ultenor_tui.commands.verbs.talk import JOT, PING, REWRITE
from ultenor_tui.commands.verbs.turns import ACT, NEXT
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Words, _, keyword
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import JOTTINGS
from ultenor_tui.core.values.power import items_of, usable_by
from ultenor_tui.exchange.page.frames import has_map
from ultenor_tui.runner.permissions import CHAT_VERBS, is_bound_to_turn
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.serve.web.messages import Group, Offer
from ultenor_tui.ui.text.voice import Voice

_NO_REASON_GIVEN = _("That cannot be done. Ask the narrator.")
_TITLES = {
    NEXT.name: NEXT.summary,
    USE.name: _("Power or item"),
    "roll": _("Dice"),
    DUE.name: _("Roll what is due"),
    JOT.name: _("Add a note"),
    REWRITE.name: _("Edit the notes"),
    BRING.name: _("Bring a character"),
}
"""Where a button has room for more than the verb's own word, which says too little."""
_ABOUT: dict[str, Words] = {WORK_DOOR.name: _("Open the door beside you, or shut it"), REWRITE.name: ""}
"""Where the verb's summary tells of what only a narrator may do with it."""


def verbs_of(seat_view: SeatView) -> list[Verb]:
    seat, verbs = seat_view.seat, (*seat_view.runner.vocabulary.verbs, BRING)
    return list(filter(seat.may_use, verbs)) if seat.role == "player" else []


def offers(seat_view: SeatView, voice: Voice) -> list[Offer]:
    verbs = sorted(verbs_of(seat_view), key=_rank)
    return [Offer(verb.name, title_of(verb, voice), voice(about(verb)), _group_of(verb)) for verb in verbs]


def _rank(verb: Verb) -> tuple[bool, ...]:
    """Attacking and moving come first, and ending the turn last."""
    return verb.name not in (ATTACK.name, MOVE.name), not verb.acts, is_bound_to_turn(verb), not verb.tests


def present(seat_view: SeatView, all_offers: list[Offer]) -> list[Offer]:
    """Those for which the player has the means. One who plays nobody can only talk, or bring someone."""
    if seat_view.own():
        return [each for each in all_offers if _has_means(seat_view, each.id)]
    talk = [each for each in all_offers if each.group == "talk" and _has_means(seat_view, each.id)]
    return [*(replace(each, group="main") for each in all_offers if each.id == BRING.name), *talk]


def _has_means(seat_view: SeatView, name: str) -> bool:
    own = seat_view.own()
    match name:
        case USE.name:
            return any(map(usable_by, own))
        case GIVE.name:
            return any(map(items_of, own))
        case REWRITE.name:
            return any(map(JOTTINGS.on, own))
        case DUE.name:
            return any(owed.who in own for owed in seat_view.view.owed_rolls)
        case PING.name:
            return has_map(seat_view.view.state)
        case WORK_DOOR.name:
            return any(_is_by_a_door(seat_view, who) for who in doers(seat_view, WORK_DOOR))
    return True


def _is_by_a_door(seat_view: SeatView, who: Combatant) -> bool:
    try:
        seat_view.runner.preview(Command(WORK_DOOR.name, by=who).line, seat_view.seat)
    except Refusal as refusal:
        return refusal.reason == _NO_REASON_GIVEN  # Or the button's absence would tell of a secret effect.
    return True


def _group_of(verb: Verb) -> Group:
    """Those with a place on the terminal's bar of keys get the large buttons."""
    if verb.name in (USE.name, ASK.name, WORK_DOOR.name):
        return "main"
    if verb.name in (JOT.name, REWRITE.name, BRING.name):
        return "sheet"
    if verb.name in CHAT_VERBS:
        return "talk"
    return "main" if verb.key and verb.label and verb.name not in (ACT.name, TEST.name) else "more"


def title_of(verb: Verb, voice: Voice) -> str:
    title = voice(_TITLES.get(verb.name) or verb.label or keyword(verb.name, verb.names)).replace("_", " ")
    return title[:1].upper() + title[1:]


def about(verb: Verb) -> Words:
    return _ABOUT.get(verb.name, verb.summary)


def params_of(verb: Verb) -> list[Param]:
    """Without a flag that is only short for a pair."""
    pairs = {param.name for param in verb.params if param.form == "pair"}
    shorthand = [param for param in verb.params if param.form == "flag" and pairs & set(param.names)]
    return [param for param in verb.params if not param.narrator_only and param not in shorthand]


def subject_of(verb: Verb) -> Param | None:
    """The parameter that must name the player's own combatants, in a verb that has no actor."""
    if verb.name == ASK.name:
        return BY
    names = (param for param in positional(verb) if isinstance(param.kind, Who))
    return None if verb.acts or verb.name in CHAT_VERBS else next(names, None)


def doers(seat_view: SeatView, verb: Verb) -> list[Combatant]:
    """Those of the player's own who might do it now."""
    return seat_view.in_turn() if verb.acts and seat_view.view.state.fighting else seat_view.own()


def barred(seat_view: SeatView) -> Iterator[tuple[str, Words]]:
    """Each verb that cannot be given now, however its form is filled in, and why."""
    is_waiting = any(pending.seat is seat_view.seat for pending in seat_view.waiting())
    for verb in verbs_of(seat_view):
        try:
            seat_view.runner.require_unlocked(seat_view.seat)
            if verb.name not in (*CHAT_VERBS, BRING.name):
                _require_possible(seat_view, verb, is_waiting)
        except Malformed:
            continue  # The form will ask for what is missing.
        except Refusal as refusal:
            # A button that went grey for no stated reason would tell of a secret effect.
            if refusal.reason != _NO_REASON_GIVEN:
                yield verb.name, refusal.reason


def _require_possible(seat_view: SeatView, verb: Verb, is_waiting: bool) -> None:
    able, subject = doers(seat_view, verb), subject_of(verb)
    if is_waiting:
        raise Refusal(_("Your last command is still waiting for an answer."))
    if not able and (verb.acts or subject):
        raise Refusal(_("It is not your turn.") if seat_view.own() else _("You play nobody here."))
    open_params = [param for param in params_of(verb) if param is not subject]
    if len(able) < 2 and not any(verb.acts or param in positional(verb) for param in open_params):
        seat_view.runner.preview(Command(verb.name, able if subject else None).line, seat_view.seat)

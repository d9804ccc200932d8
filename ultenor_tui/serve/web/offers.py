"""What a player is offered. It follows from the verbs' own records, so a new verb needs nothing here."""

from collections.abc import Iterator

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import positional
from ultenor_tui.commands.verbs.owed_tests import DUE
from ultenor_tui.commands.verbs.powers import GIVE, USE
from ultenor_tui.commands.verbs.turns import ACT, NEXT
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Words, _, keyword
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.power import items_of, usable_by
from ultenor_tui.runner.permissions import CHAT_VERBS, is_bound_to_turn
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.serve.web.messages import Group, Offer
from ultenor_tui.ui.text.voice import Voice

_NO_REASON_GIVEN = _("That cannot be done. Ask the narrator.")


def verbs_of(seat_view: SeatView) -> list[Verb]:
    seat = seat_view.seat
    return list(filter(seat.may_use, seat_view.runner.vocabulary.verbs)) if seat.role == "player" else []


def has_means(seat_view: SeatView, name: str) -> bool:
    """A player with no power, item or owed test is not shown the verbs that take one."""
    if name == DUE.name:
        return any(owed.who in seat_view.own() for owed in seat_view.view.owed_rolls)
    held = {USE.name: usable_by, GIVE.name: items_of}.get(name)
    return held is None or any(map(held, seat_view.own()))


def offers(seat_view: SeatView, voice: Voice) -> list[Offer]:
    """Those with a place on the terminal's bar of keys get the large buttons. Ending the turn comes last."""
    verbs = sorted(
        verbs_of(seat_view), key=lambda verb: (not verb.acts, is_bound_to_turn(verb), not verb.tests)
    )
    return [Offer(verb.name, title_of(verb, voice), voice(verb.summary), _group_of(verb)) for verb in verbs]


def _group_of(verb: Verb) -> Group:
    if verb.name in CHAT_VERBS:
        return "talk"
    is_usual = (verb.key and verb.label and verb.name != ACT.name) or verb.name == USE.name
    return "main" if is_usual else "more"


def title_of(verb: Verb, voice: Voice) -> str:
    """A large button has room for more than the word on the bar of keys, where that says little."""
    label = {NEXT.name: NEXT.summary, DUE.name: _("Roll what is due")}.get(verb.name, verb.label)
    title = voice(label or keyword(verb.name, verb.names)).replace("_", " ")
    return title[:1].upper() + title[1:]


def params_of(verb: Verb) -> list[Param]:
    return [param for param in verb.params if not param.narrator_only]


def subject_of(verb: Verb) -> Param | None:
    """The parameter that must name the player's own combatants, in a verb that has no actor."""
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
            if verb.name not in CHAT_VERBS:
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

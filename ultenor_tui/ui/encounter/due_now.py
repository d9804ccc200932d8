"""The test that is due now: which it is, how it is announced, and what Space does about it."""

from ultenor_tui.commands.verbs.owed_tests import DUE
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.core.text.words import Text, _, _n, joined
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.views.descriptions import owed_words, who_owes
from ultenor_tui.ui.encounter.aftermath import Aftermath, why_no_aftermath
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.panels.due import DUE_PANEL
from ultenor_tui.ui.text.lines import Line, flowed, wrapped

_NOTHING_OWED = _("Nothing is owed.")


def due_now(encounter: Encounter) -> list[OwedRoll]:
    """This seat's, less those put off in this round. None while Escape has something else to end."""
    if encounter.acting or encounter.as_players or not encounter.runner.save.writable:
        return []
    round_ = encounter.view.state.round
    return [owed for owed in _unasked(encounter) if owed.ripe and (round_, owed.id) not in encounter.put_off]


def announcement(encounter: Encounter, width: int) -> list[Line]:
    if not (due := due_now(encounter)):
        return []
    voice = encounter.voice
    if _is_aftermath(encounter):
        count = len(encounter.view.owed_rolls)
        news, doing = _n("{count} test is owed.", "{count} tests are owed.", count=count), _("settle")
    else:
        test, needs, _when, causes = owed_words(encounter.view, due[0])
        head = _("{who} must test {test} now", who=who_owes(encounter.view, due[0]), test=test)
        news, doing = joined(joined(head, needs, by=": "), causes), _("roll")
    *above, last = wrapped(voice.line(news, "warning"), width)
    hints = [(encounter.keymap.key_of("due"), doing), ("escape", _("later"))]
    return [*above, *flowed([last, *voice.hints(hints, width)], width)]


def put_off(encounter: Encounter) -> bool:
    """Puts off what is announced until the next round, and says whether anything was."""
    due = due_now(encounter)
    chosen = due if _is_aftermath(encounter) else due[:1]
    encounter.put_off |= {(encounter.view.state.round, owed.id) for owed in chosen}
    return bool(due)


def _unasked(encounter: Encounter) -> list[OwedRoll]:
    seat, asked = encounter.seat, {pending.call.args.get("only") for pending in encounter.runner.pending}
    mine = (owed for owed in encounter.view.pressing if seat.narrates or seat.owns(owed.who.name))
    return [owed for owed in mine if owed.id not in asked]


def _is_aftermath(encounter: Encounter) -> bool:
    """Where only connected players owe anything, Space asks them instead."""
    view = encounter.view
    if view.state.fighting or view.audience != "narrator":
        return False
    is_worth_a_form = view.state.phase == "ended" or len(view.owed_rolls) > 1
    return is_worth_a_form and not all(encounter.runner.player_of(owed.who) for owed in view.owed_rolls)


def is_after_fight(encounter: Encounter) -> bool:
    """Space then opens the aftermath, even with nothing owed."""
    return encounter.view.state.phase == "ended" and not why_no_aftermath(encounter)


def _nothing_to_settle(encounter: Encounter) -> Text | None:
    return None if encounter.view.owed_rolls or is_after_fight(encounter) else _NOTHING_OWED


def _roll(encounter: Encounter) -> None:
    if _is_aftermath(encounter):
        encounter.enter(Aftermath(encounter, tests_only=not is_after_fight(encounter)))
    elif is_after_fight(encounter) and not _unasked(encounter):
        encounter.enter(Aftermath(encounter))
    elif owed := next(iter(due_now(encounter) or _unasked(encounter)), None):
        encounter.run(Command("due", owed.who, only=owed.id).line)
    elif encounter.view.owed_rolls:
        encounter.show_panel(DUE_PANEL)
    else:
        raise Refusal(_NOTHING_OWED)


def _later(encounter: Encounter, args: Arguments) -> None:
    if reason := _nothing_due(encounter):
        raise Refusal(reason)
    put_off(encounter)


def _nothing_due(encounter: Encounter) -> Text | None:
    return None if due_now(encounter) else _("No test is due now.")


ACTIONS = (
    Action(DUE, pressed=_roll, obstacle=_nothing_to_settle),
    Action(
        Verb("later", _("Put off the test that is due now, until the next round"), for_players=True),
        _later,
        obstacle=_nothing_due,
    ),
)

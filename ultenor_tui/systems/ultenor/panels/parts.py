"""What several panels share."""

from ultenor_tui.core.panels import Button, Cell, Page, Row, Section
from ultenor_tui.core.state import Combatant, Odds, State
from ultenor_tui.core.text import Words, _, joined
from ultenor_tui.core.view import View
from ultenor_tui.core.working import number_needed, percent

NOBODY = Page((Section("", (Row((Cell(_("Nobody is here yet."), "dim"),)),)),))


def name_of(state: State, who: Combatant, as_group: bool = False) -> Cell:
    standing = sum(not member.out for member in state.group_of(who)) if as_group else 1
    return Cell(f"{who.kind} ×{standing}" if standing > 1 else who.name, "dim" if who.out else who.side)


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def brief(odds: Odds) -> Words:
    return joined(number_needed(odds), percent(odds.chance), by=" ")


def latest_lines(view: View) -> list[Cell]:
    """The last step from its last roll on, as one line: a panel may cover the log."""
    entries = view.latest
    rolled = [place for place, entry in enumerate(entries) if entry.outcome]
    outcome = entries[rolled[-1]].outcome if rolled else None
    if outcome is None:
        return []
    verdict = outcome.verdict or (_("success") if outcome.success else _("failure"))
    told = [joined(outcome.who, joined(outcome.total, verdict, by=", "), by=": ")]
    told += [entry.words for entry in entries[rolled[-1] + 1 :][:1]]
    return [Cell(joined(*told), "good" if outcome.success else "bad")]


def verdict_buttons(line: str, closes: bool = False) -> list[Button]:
    return [
        Button("enter", _("roll"), line, closes=closes),
        Button("p", _("passed"), f"{line} result=pass", closes=closes),
        Button("n", _("failed"), f"{line} result=fail", closes=closes),
    ]

"""What several panels share."""

from ultenor_tui.api.dice import Odds, number_needed, percent
from ultenor_tui.api.panels import Button, Cell, Page, Row, Section
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Words, _, joined

NOBODY = Page(
    (Section("", (Row((Cell(_("Nobody is here yet. Press Esc, then i to add someone."), "dim"),)),)),)
)


def name_of(state: State, who: Combatant, as_group: bool = False) -> Cell:
    standing = sum(not member.out for member in state.group_of(who)) if as_group else 1
    return Cell(f"{who.kind} ×{standing}" if standing > 1 else who.name, "dim" if who.out else who.side)


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def brief(odds: Odds) -> Words:
    return joined(number_needed(odds), percent(odds.chance), by=" ")


def verdict_buttons(line: str, closes: bool = False, fail_key: str = "f") -> list[Button]:
    return [
        Button("enter", _("roll"), line, closes=closes),
        Button("p", _("passed"), f"{line} result=pass", closes=closes),
        Button(fail_key, _("failed"), f"{line} result=fail", closes=closes),
    ]

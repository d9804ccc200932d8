"""What a line would do, said before it is done."""

import re

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.words import Cell, _, joined
from ultenor_tui.core.views.odds import describe_odds
from ultenor_tui.ui.encounter.command_line import Commanded

_DICE = re.compile(r"(?<![^\W\d])d[0-9%]", re.IGNORECASE)
_MOST_TOLD = 3


def outcome_of(encounter: Commanded, line: str) -> list[Cell]:
    """What the log would say up to the first roll, and that roll's chance; or why the line is refused."""
    line = encounter.with_actors(line)
    try:
        odds = encounter.seat_view.odds_of(line)
        # A rehearsal's events hold secrets, and its dice are not those that will fall.
        is_told = encounter.seat.narrates and not _DICE.search(line)
        decision = encounter.runner.preview(line, encounter.seat) if is_told else None
    except Refusal as refusal:
        return [Cell(refusal.reason, "warning")]
    said = [each.text for each in (decision.events if decision else ()) if isinstance(each, Said)]
    chance = [Cell(joined(odds.title, describe_odds(odds, in_full=False), by=": "), "strong")] if odds else []
    changes = _changes_of_weapon(encounter.runner.state, decision.state) if decision else []
    return [*changes[:1], *chance, *(Cell(each, "plain") for each in said[:_MOST_TOLD])]


def _changes_of_weapon(before: State, after: State) -> list[Cell]:
    """Editing a spare weapon makes it the usual one, which is easily missed."""
    cells = []
    for who in after.combatants.values():
        was = before.combatants[who.id].sheet.get("weapon") if who.id in before.combatants else None
        if was and (now := who.sheet.get("weapon")) and now != was:
            cells.append(Cell(_("{new} replaces {old} as the usual weapon", new=now, old=was), "warning"))
    return cells

"""Creatures as CSV that any spreadsheet opens safely, and that imports back the same."""

import csv
import io

from ultenor_tui.exchange.keys_and_values import as_text
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.powers import as_lines
from ultenor_tui.exchange.rosters.columns import weapon_heading
from ultenor_tui.exchange.rosters.grids import defused
from ultenor_tui.exchange.sheets import Sheets


def roster_csv(sheets: Sheets, creatures: list[Creature], separator: str = ",") -> str:
    """It starts with a byte-order mark, without which Excel does not take it for UTF-8."""
    rows = [_row(sheets, creature) for creature in creatures]
    most_weapons = max((len(creature.sheet.get("weapons", ())) for creature in creatures), default=0)
    weapon_fields = (None, *sheets.weapon_fields.by_id.values())
    arms = [weapon_heading(number + 1, field) for number in range(most_weapons) for field in weapon_fields]
    used = {heading for row in rows for heading in row}
    known = (*sheets.fields.by_id, *arms, *sheets.power_fields)
    headings = ["name", "side", *(each for each in known if each in used)]
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator)
    writer.writerow(map(defused, headings))
    writer.writerows([defused(row.get(heading, "")) for heading in headings] for row in rows)
    return "\ufeff" + output.getvalue()


def _row(sheets: Sheets, creature: Creature) -> dict[str, str]:
    row = {"name": creature.name, "side": creature.side, **sheets.write(creature.sheet)}
    for number, (name, values) in enumerate(row.pop("weapons", {}).items(), 1):
        row[weapon_heading(number)] = name
        row |= {weapon_heading(number, sheets.weapon_fields.by_id[id_]): v for id_, v in values.items()}
    row |= {shelf: as_lines(row[shelf]) for shelf in sheets.power_fields if shelf in row}
    return {heading: as_text(value) for heading, value in row.items()}

"""A prepared encounter or party in TOML, read as the table and the command lines that set it up."""

from pathlib import Path
from typing import NamedTuple

from ultenor_tui.core.state import Value, Values
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.verbs import quote
from ultenor_tui.exchange.maps import drawing_to_table
from ultenor_tui.exchange.textfile import read_toml

LARGEST_FILE = 2_000_000


class Prepared(NamedTuple):
    system: str | None
    title: str
    table: Table | None
    lines: list[str]


def read_prepared(path: Path, language: str = "en") -> Prepared:
    data = read_toml(path, LARGEST_FILE)
    lines = [f"option {_pairs(data['options'])}"] if data.get("options") else []
    for combatant in data.get("combatant", ()):
        lines += _adding(dict(combatant))
    lines += data.get("commands", ())
    if "intro" in data:
        lines.append("say " + _in_language(data["intro"], language))
    drawn = data.get("map")
    table = drawing_to_table(drawn["drawing"], drawn.get("cell", 3)) if drawn else None
    return Prepared(data.get("system"), _in_language(data.get("title", ""), language), table, lines)


def _adding(combatant: Values) -> list[str]:
    name, count, weapons = combatant.pop("name"), combatant.pop("count", 1), combatant.pop("weapons", {})
    whom = quote(name + "*" if count > 1 else name)
    arming = [
        f"weapon {whom} {quote(weapon)} {_pairs(values)}" for weapon, values in reversed(weapons.items())
    ]
    return [f"add {count} {quote(name)} {_pairs(combatant)}", *arming]


def _pairs(values: Values) -> str:
    return " ".join(f"{key}={quote(_typed(value))}" for key, value in values.items())


def _typed(value: Value) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _in_language(text: Value, language: str) -> str:
    return " ".join(str(text.get(language, text["en"]) if isinstance(text, dict) else text).split())

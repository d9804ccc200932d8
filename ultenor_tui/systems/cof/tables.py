"""The game's figures, from `tables.toml`."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from ultenor_tui.core.spelling import fold_key
from ultenor_tui.core.state import Values

FOLDER = Path(__file__).parent
METRES_PER_CM = 0.5
ABILITIES = ("for", "dex", "con", "int", "sag", "cha")


class Profile(NamedTuple):
    label: str = ""
    dv: int | None = None
    casting: str = "int"
    pm: int = 0


_TABLES = tomllib.loads((FOLDER / "tables.toml").read_text(encoding="utf-8"))
DIFFICULTIES: dict[str, int] = _TABLES["difficulties"]
PROFILES = {fold_key(label): Profile(label, **row) for label, row in _TABLES["profiles"].items()}
FEMININE_PROFILES: dict[str, str] = _TABLES["feminine_profiles"]
ARMOURS: dict[str, int] = _TABLES["armours"]
SHIELDS: dict[str, int] = _TABLES["shields"]
WEAPONS: dict[str, Values] = _TABLES["weapons"]

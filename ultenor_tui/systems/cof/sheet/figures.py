"""The book's figures, from `figures.toml`."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from ultenor_tui.api.state import Values
from ultenor_tui.api.words import fold_key

METRES_PER_CM = 0.5
ENGLISH_ABILITIES = {"str": "for", "dex": "dex", "con": "con", "int": "int", "wis": "sag", "cha": "cha"}
ABILITIES = tuple(ENGLISH_ABILITIES.values())


class Profile(NamedTuple):
    label: str = ""
    dv: int | None = None
    casting: str = "int"
    pm: int = 0


_FIGURES = tomllib.loads(Path(__file__).with_name("figures.toml").read_text(encoding="utf-8"))
DIFFICULTIES: dict[str, int] = _FIGURES["difficulties"]
PROFILES = {fold_key(label): Profile(label, **row) for label, row in _FIGURES["profiles"].items()}
FEMININE_PROFILES: dict[str, str] = _FIGURES["feminine_profiles"]
ARMOURS: dict[str, int] = _FIGURES["armours"]
SHIELDS: dict[str, int] = _FIGURES["shields"]
WEAPONS: dict[str, Values] = _FIGURES["weapons"]

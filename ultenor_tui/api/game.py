"""What a game declares, and its house values."""

from ultenor_tui.core.game import Game, Imported, Importer
from ultenor_tui.core.rules.changes import exit_of
from ultenor_tui.core.rules.ruleset import Exit, Ruleset, Stride
from ultenor_tui.core.values.house import House, HouseValues, MissingChart

__all__ = [
    "Exit",
    "Game",
    "House",
    "HouseValues",
    "Imported",
    "Importer",
    "MissingChart",
    "Ruleset",
    "Stride",
    "exit_of",
]

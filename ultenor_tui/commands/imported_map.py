"""What a map file comes to, and the words for what it loses on the way.

These go into the log, so they are declared here: a save is read without loading the importers.
"""

from typing import NamedTuple

from ultenor_tui.core.events import Said
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.text import Phrase, PluralPhrase, Text

UNKNOWN_MARKS = Phrase("map.marks", "Unknown marks became floor: {marks}")
LINES_LEFT_OUT = PluralPhrase(
    "map.lines", "{count} line of text was left out.", "{count} lines of text were left out."
)
COLUMNS_LEFT_OUT = PluralPhrase(
    "map.columns", "{count} column of text was left out.", "{count} columns of text were left out."
)
PORTCULLISES = PluralPhrase(
    "map.portcullises", "{count} portcullis became a door.", "{count} portcullises became doors."
)
TOO_NARROW = Phrase("map.narrow", "At 1 cm a square, no base fits through the corridors.")
LOST_WALLS = PluralPhrase("map.walls", "{count} wall is not on the map.", "{count} walls are not on the map.")
LOST_DOORS = PluralPhrase("map.doors", "{count} door is not on the map.", "{count} doors are not on the map.")
OPEN_PORTALS = PluralPhrase(
    "map.open",
    "{count} door is open, and may be a window. To shut it: door all shut",
    "{count} doors are open, and may be windows. To shut them: door all shut",
)
LIGHTS = PluralPhrase("map.lights", "{count} light was left out.", "{count} lights were left out.")
PICTURE = Phrase("map.picture", "The picture was left out.")
NO_WALLS = Phrase("map.bare", "The file has no walls in it.")


class ImportedMap(NamedTuple):
    table: Table
    dropped: tuple[Text, ...] = ()
    """What could not be used, or may have been meant otherwise."""


def warnings_of(dropped: tuple[Text, ...]) -> list[Said]:
    """For the narrator's log. Open doors come with the offer to shut them."""
    return [
        Said(loss, "warning", secret=True, offer="door all shut" if loss.key == OPEN_PORTALS.key else "")
        for loss in dropped
    ]

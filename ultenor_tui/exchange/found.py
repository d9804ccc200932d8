"""What reading one file of creatures comes to."""

from msgspec import Struct

from ultenor_tui.core.text import Text
from ultenor_tui.exchange.library.creature import Creature


class Found(Struct):
    creatures: list[Creature] = []
    remarks: list[Text] = []
    """What was missing, guessed, passed over or kept only as notes."""
    faults: list[Text] = []
    """Why a creature, or the whole file, could not be read."""

"""What the mouse asks for. Widgets post these, and the screen decides what they mean just now."""

from dataclasses import dataclass

from textual.message import Message

from ultenor_tui.core.table.terrain import Point
from ultenor_tui.ui.dialogs.panel_layout import Block


@dataclass
class KeyClicked(Message):
    key: str


@dataclass
class CombatantClicked(Message):
    who: int
    is_double: bool = False


@dataclass
class PlaceClicked(Message):
    point: Point
    who: int | None
    """Whose token is there."""
    is_double: bool = False


@dataclass
class TokenDragged(Message):
    who: int
    point: Point
    is_dropped: bool = False


@dataclass
class TableScrolled(Message):
    across: int = 0
    down: int = 0
    closer: int = 0


@dataclass
class StepClicked(Message):
    number: int


@dataclass
class LogScrolled(Message):
    back: int


@dataclass
class RowClicked(Message):
    block: Block
    row: int

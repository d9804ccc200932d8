"""The centimetre grid."""

from ultenor_tui.core.state import Combatant
from ultenor_tui.core.text import _
from ultenor_tui.core.view import View
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.shell import Shell


class TablePane:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def press(self, key: str, view: View) -> bool:
        """The keys that only look around the table. Says whether this was one."""
        return False

    def draw(self, surface: Surface, view: View, marked: frozenset[int]) -> None:
        body = surface.titled(self.shell.voice(_("Table")))
        body.lines([(row[::2], "floor")] for row in view.state.table.rows[::4])

    def look_at(self, who: Combatant) -> None:
        """Brings it into sight as the present target."""

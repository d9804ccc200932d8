"""Keeps a pane's picture for as long as what it shows is the same."""

from collections.abc import Callable

from ultenor_tui.ui.drawing.surface import Surface


class Kept:
    def __init__(self) -> None:
        self._picture = Surface(0, 0)
        self._inputs: object = None

    def draw(self, surface: Surface, inputs: object, paint: Callable[[Surface], object]) -> None:
        """`inputs` is all that the picture depends on. A view compares by identity, so that is quick."""
        inputs = (surface.width, surface.height, inputs)
        if inputs != self._inputs:
            self._picture, self._inputs = Surface(surface.width, surface.height), inputs
            paint(self._picture)
        surface.paste(self._picture)


def scrolled(offset: int, first: int, last: int, total: int, height: int) -> int:
    """The nearest offset at which rows `first` to `last` of a list are in sight."""
    return max(0, min(max(offset, last - height + 1), first, total - height))

"""A game's own screens, as data."""

from ultenor_tui.core.text.words import Cell, Ink
from ultenor_tui.core.views.panels import (
    Button,
    Inputs,
    Page,
    Panel,
    Pick,
    Row,
    Section,
    Switch,
    meter,
    switched,
    text_rows,
)
from ultenor_tui.core.views.pickers import NOBODY, name_cell, notice_page, pick_row, pick_rows, picked
from ultenor_tui.core.views.view import View

__all__ = [
    "NOBODY", "Button", "Cell", "Ink", "Inputs", "Page", "Panel", "Pick", "Row", "Section", "Switch", "View",
    "meter", "name_cell", "notice_page", "pick_row", "pick_rows", "picked", "switched", "text_rows",
]  # fmt: skip

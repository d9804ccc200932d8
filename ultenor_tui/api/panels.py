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
from ultenor_tui.core.views.testing_form import (
    Testers,
    choose_testers,
    dice_buttons,
    step_buttons,
    total_buttons,
)
from ultenor_tui.core.views.view import View

__all__ = [
    "NOBODY",
    "Button",
    "Cell",
    "Ink",
    "Inputs",
    "Page",
    "Panel",
    "Pick",
    "Row",
    "Section",
    "Switch",
    "Testers",
    "View",
    "choose_testers",
    "dice_buttons",
    "meter",
    "name_cell",
    "notice_page",
    "pick_row",
    "pick_rows",
    "picked",
    "step_buttons",
    "switched",
    "text_rows",
    "total_buttons",
]  # fmt: skip

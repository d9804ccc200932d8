"""The house values, with the charts that the book leaves out first, each to be changed in place."""

from ultenor_tui.commands.verbs.house_values import (
    NO_HOUSE_VALUES,
    SET_HOUSE_VALUE,
    house_fields,
    house_values,
)
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.text.words import Cell, Text, Words, _
from ultenor_tui.core.views.panels import Page, Row, Section
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.panels.options import changing


def house_page(view: View) -> Page:
    values = house_values(view.game, view.state)
    parts: dict[str, tuple[Words, list[Row]]] = {}
    for field in house_fields(view.game, view.state):
        value = values.get(field.id)
        is_changed = value is not None and field.default != value
        shown = _("not filled in") if value is None else field.kind.show(value)
        button = changing(field, value, Command(SET_HOUSE_VALUE.name))
        row = Row((field.label, Cell(shown, "strong" if is_changed else "dim")), buttons=(button,))
        parts.setdefault(repr(field.section), (field.section, []))[1].append(row)
    note = Cell(_("They hold for this encounter and those that follow from it."), "dim")
    return Page(tuple(Section(title, tuple(rows)) for title, rows in parts.values()), headline=(note,))


def _obstacle(encounter: Encounter) -> Text | None:
    return None if encounter.runner.game.house else NO_HOUSE_VALUES


def show_house_values(encounter: Encounter) -> None:
    if reason := _obstacle(encounter):
        raise Refusal(reason)
    encounter.show_page(_("House values"), lambda inputs: house_page(encounter.runner.view("narrator")), True)


ACTION = Action(SET_HOUSE_VALUE, pressed=show_house_values, obstacle=_obstacle)

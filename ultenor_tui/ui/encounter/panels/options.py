"""The encounter's options, among them the game's rulings."""

from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.state.state import Value
from ultenor_tui.core.text.words import Cell, _
from ultenor_tui.core.values.fields import SHARED_OPTIONS, Field
from ultenor_tui.core.values.kinds import OneOf
from ultenor_tui.core.views.panels import Button, Inputs, Page, Panel, Row, Section
from ultenor_tui.core.views.view import View


def next_value(field: Field, present: Value) -> str:
    """The one after the present value, for a field of few values."""
    assert isinstance(field.kind, OneOf)
    values = [member.value for member in field.kind.members]
    return field.kind.write(values[(values.index(present) + 1) % len(values) if present in values else 0])


def changing(field: Field, present: Value, command: Command) -> Button:
    """Enter steps through a field of few values, and starts a line for any other."""
    if isinstance(field.kind, OneOf):
        return Button("enter", _("change"), command.setting(field.id, next_value(field, present)))
    return Button("enter", _("change"), command.setting(field.id), edits=True)


def build(view: View, inputs: Inputs) -> Page:
    def row(field: Field) -> Row:
        value = field.of(view.state)
        shown = Cell(
            "" if value is None else field.kind.show(value), "strong" if value == field.default else "warning"
        )
        return Row(
            (field.label, shown, Cell(field.summary, "dim")),
            buttons=(changing(field, value, Command("option")),),
        )

    own = [field for field in view.game.options if field not in SHARED_OPTIONS]
    return Page((Section("", tuple(map(row, (*SHARED_OPTIONS, *own)))),))


OPTIONS_PANEL = Panel("options", _("Options and rulings"), build, "o", _("options"))

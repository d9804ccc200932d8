"""A page of fields in columns, where a key changes the one under the cursor."""

from collections.abc import Callable, Iterable
from functools import partial
from string import digits

from ultenor_tui.core.state.state import Value
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME, OneOf, Toggle, Whole
from ultenor_tui.core.values.power import Amount
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.exchange.keys_and_values import read_cell
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.encounter.panels.sheet import Part, in_columns

OWN_NAME = Field("name", _("Name"), NAME)
_COLUMN_WIDTH = 26
_LONGEST_SHOWN = 60
Change = Callable[[Value], None]


class FieldsDialog(PanelDialog):
    def __init__(self, owner: Controller) -> None:
        self._deeds: dict[str, Callable[[], object]] = {}
        super().__init__(
            owner, _("Each change is saved at once."), self._afresh, lambda button: self._deeds[button.line]()
        )

    def lay_out(self) -> Page:
        raise NotImplementedError

    def _afresh(self, inputs: Inputs) -> Page:
        self._deeds = {}
        return self.lay_out()

    def columns_of(self, parts: Iterable[Part]) -> tuple[Section, ...]:
        return tuple(in_columns(list(parts), max(2, min(5, self.owner.host.size[0] // _COLUMN_WIDTH))))

    def adding_row(self, words: Words, add: Callable[[], object]) -> Row:
        return Row((Cell(words, "dim"),), buttons=(self.button("enter", _("add"), add),))

    def row_for(self, field: Field, own: Value, otherwise: Value, change: Change) -> Row:
        value = otherwise if own is None else own
        buttons = [self.button("enter", _("change"), partial(self._ask, field, value, change))]
        if isinstance(field.kind, Whole | Amount):
            buttons += [
                self.button(key, _("type"), partial(self._prompt, field, change, key)) for key in digits
            ]
        if own is not None and field is not OWN_NAME:
            buttons.append(self.button("x", _("clear"), partial(change, None)))
        shown = "" if value is None else self.voice(field.kind.show(value))[:_LONGEST_SHOWN]
        return Row((field.label, Cell(shown, "dim" if own is None else "strong")), buttons=tuple(buttons))

    def button(self, key: str, label: Words, deed: Callable[[], object]) -> Button:
        line = str(len(self._deeds))
        self._deeds[line] = deed
        return Button(key, label, line)

    def _ask(self, field: Field, value: Value, change: Change) -> None:
        kind = field.kind
        if isinstance(kind, Toggle):
            change(not value)
        elif isinstance(kind, OneOf) and len(kind.members) <= len(digits):
            values = [member.value for member in kind.members]
            items = [
                Item(key, kind.show(each), partial(change, each))
                for key, each in zip(digits, values, strict=False)
            ]
            following = (values.index(value) + 1) % len(values) if value in values else 0
            self.owner.enter(Menu(self.owner, field.label, items, following))
        else:
            self._prompt(field, change, "" if value is None or isinstance(kind, OneOf) else kind.write(value))

    def _prompt(self, field: Field, change: Change, text: str) -> None:
        self.owner.enter(
            Prompt(self.owner, field.label, lambda typed: change(read_cell(field.kind, typed)), text)
        )

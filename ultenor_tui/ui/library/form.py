"""Editing a library creature, field by field. Each change is on the disk before it shows."""

from collections.abc import Callable
from functools import partial
from string import digits

from msgspec.structs import replace

from ultenor_tui.commands.names import SIDE
from ultenor_tui.core.state.state import Value, Values
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME, OneOf, Toggle, Whole
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row
from ultenor_tui.exchange.keys_and_values import read_cell
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.encounter.panels.sheet import in_columns
from ultenor_tui.ui.library.controller import LibraryController

_NAME, _SIDE = Field("name", _("Name"), NAME), Field("side", _("Side"), SIDE, "foes")
_COLUMN_WIDTH = 26
_LONGEST_SHOWN = 60
Change = Callable[[Value], None]


class CreatureForm(PanelDialog):
    """A shipped creature becomes the user's own at the first change."""

    def __init__(self, browser: LibraryController, creature: Creature) -> None:
        self._list, self._creature, self._sheets = browser, creature, browser.library.sheets
        self._deeds: dict[str, Callable[[], object]] = {}
        super().__init__(
            browser,
            _("Each change is saved at once."),
            self._page_for,
            lambda button: self._deeds[button.line](),
        )

    def _page_for(self, inputs: Inputs) -> Page:
        creature, self._deeds = self._creature, {}
        full = self._list.library.full_sheet(creature)
        own = [
            self._row_for(field, getattr(creature, field.id), None, partial(self._set_own, field.id))
            for field in (_NAME, _SIDE)
        ]
        parts: dict[object, tuple[Words, list[Row]]] = {None: (creature.name, own)}
        for id_, field in self._sheets.fields.by_id.items():
            row = self._row_for(field, creature.sheet.get(id_), full.get(id_), partial(self._set_field, id_))
            title = field.section or _("Other")
            parts.setdefault(self.voice(title), (title, []))[1].append(row)
        if self._sheets.game.weapon_fields:
            for name, values in creature.sheet.get("weapons", {}).items():
                parts["weapon", name] = name, self._weapon_rows(name, values)
            adding = self._button("enter", _("add"), self._ask_for_weapon)
            parts["weapon"] = _("Weapons"), [Row((Cell(_("+ a weapon"), "dim"),), buttons=(adding,))]
        columns = max(2, min(5, self.owner.host.size[0] // _COLUMN_WIDTH))
        arming = (self._button("w", _("weapon"), self._ask_for_weapon),) * bool(
            self._sheets.game.weapon_fields
        )
        return Page(tuple(in_columns(list(parts.values()), columns)), arming)

    def _weapon_rows(self, name: str, values: Values) -> list[Row]:
        buttons = (
            self._button("m", _("make usual"), partial(self._set_field, "weapon", name)),
            self._button("d", _("drop"), partial(self._set_weapon, name, None)),
        )

        def change(id_: str, value: Value) -> None:
            self._set_weapon(name, values | {id_: value})

        fields = self._sheets.game.weapon_fields
        rows = [
            self._row_for(each, values.get(each.id), each.default, partial(change, each.id))
            for each in fields
        ]
        return [replace(row, buttons=row.buttons + buttons) for row in rows]

    def _row_for(self, field: Field, own: Value, otherwise: Value, change: Change) -> Row:
        value = otherwise if own is None else own
        buttons = [self._button("enter", _("change"), partial(self._ask, field, value, change))]
        if isinstance(field.kind, Whole):
            buttons += [
                self._button(key, _("type"), partial(self._prompt, field, change, key)) for key in digits
            ]
        if own is not None and field is not _NAME:
            buttons.append(self._button("x", _("clear"), partial(change, None)))
        shown = "" if value is None else self.voice(field.kind.show(value))[:_LONGEST_SHOWN]
        return Row((field.label, Cell(shown, "dim" if own is None else "strong")), buttons=tuple(buttons))

    def _button(self, key: str, label: Words, deed: Callable[[], object]) -> Button:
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

    def _ask_for_weapon(self) -> None:
        def arm(name: str) -> None:
            sheet = self._creature.sheet
            self._store(
                replace(
                    self._creature,
                    sheet=sheet | self._sheets.with_weapons(sheet, {"weapon": NAME.read(name)}),
                )
            )

        self.owner.enter(Prompt(self.owner, _("Name of the weapon"), arm))

    def _set_own(self, key: str, value: Value) -> None:
        self._store(replace(self._creature, **{key: value or (_SIDE.default if key == _SIDE.id else "")}))

    def _set_field(self, id_: str, value: Value) -> None:
        self._store(replace(self._creature, sheet=self._creature.sheet | {id_: value}))

    def _set_weapon(self, name: str, values: Values | None) -> None:
        sheet = self._creature.sheet
        weapons = {
            other: kept for other, kept in (sheet["weapons"] | {name: values}).items() if kept is not None
        }
        usual = sheet.get("weapon") if sheet.get("weapon") in weapons else None
        self._store(replace(self._creature, sheet=sheet | {"weapons": weapons, "weapon": usual}))

    def _store(self, creature: Creature) -> None:
        self._creature = self._list.library.store(creature, replacing=self._creature.name)
        self._list.reload(self._creature.name)

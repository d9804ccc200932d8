"""Editing a library creature, field by field. Each change is on the disk before it shows."""

from functools import partial
from string import digits

from msgspec.structs import replace

from ultenor_tui.commands.names import SIDE
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.powers.writing import stock_of
from ultenor_tui.core.state.state import Value, Values
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.core.values.power import ITEMS, POWERS, Power, named_exactly
from ultenor_tui.core.views.panels import Page, Row
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.encounter.panels.sheet import Part
from ultenor_tui.ui.library.controller import LibraryController
from ultenor_tui.ui.library.fields import OWN_NAME, FieldsDialog
from ultenor_tui.ui.library.power_form import PowerFields

_SIDE = Field("side", _("Side"), SIDE, "foes")
_ADDING = {POWERS.id: ("p", _("+ a power")), ITEMS.id: ("i", _("+ an item"))}


class CreatureForm(FieldsDialog):
    """A shipped creature becomes the user's own at the first change."""

    def __init__(self, browser: LibraryController, creature: Creature) -> None:
        self._list, self._creature, self._sheets = browser, creature, browser.library.sheets
        super().__init__(browser)

    def lay_out(self) -> Page:
        creature, buttons = self._creature, []
        full = self._list.library.full_sheet(creature)
        own = [
            self.row_for(field, getattr(creature, field.id), None, partial(self._set_own, field.id))
            for field in (OWN_NAME, _SIDE)
        ]
        parts: dict[object, Part] = {None: (creature.name, own)}
        for id_, field in self._sheets.fields.by_id.items():
            row = self.row_for(field, creature.sheet.get(id_), full.get(id_), partial(self._set_field, id_))
            title = field.section or _("Other")
            parts.setdefault(self.voice(title), (title, []))[1].append(row)
        if self._sheets.game.weapon_fields:
            for name, values in creature.sheet.get("weapons", {}).items():
                parts["weapon", name] = name, self._weapon_rows(name, values)
            parts["weapon"] = _("Weapons"), [self.adding_row(_("+ a weapon"), self._ask_for_weapon)]
            buttons.append(self.button("w", _("weapon"), self._ask_for_weapon))
        rows = [self._power_row(each) for each in self._held()]
        rows += [self.adding_row(each.label, each.choose) for each in self._additions()]
        buttons.append(self.button("p", _("powers"), self._offer_powers))
        parts["power"] = _("Powers and items"), rows
        return Page(self.columns_of(parts.values()), tuple(buttons))

    def _weapon_rows(self, name: str, values: Values) -> list[Row]:
        buttons = (
            self.button("m", _("make usual"), partial(self._set_field, "weapon", name)),
            self.button("d", _("drop"), partial(self._set_weapon, name, None)),
        )

        def change(id_: str, value: Value) -> None:
            self._set_weapon(name, values | {id_: value})

        fields = self._sheets.game.weapon_fields
        rows = [
            self.row_for(each, values.get(each.id), each.default, partial(change, each.id)) for each in fields
        ]
        return [replace(row, buttons=row.buttons + buttons) for row in rows]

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

    def _held(self) -> list[Power]:
        return [
            Power(values, name, shelf == ITEMS.id)
            for shelf in self._sheets.power_fields
            for name, values in self._creature.sheet.get(shelf, {}).items()
        ]

    def _power_row(self, power: Power) -> Row:
        buttons = (
            self.button("enter", _("change"), partial(self._open_power, power)),
            self.button("d", _("drop"), partial(self._set_power, power, None)),
        )
        return Row((joined(power.name, stock_of(self._sheets.game.powers, power), by=" "),), buttons=buttons)

    def _additions(self) -> list[Item]:
        shelves = self._sheets.power_fields
        return [Item(*_ADDING[each], partial(self._ask_for_power, each == ITEMS.id)) for each in shelves]

    def _offer_powers(self) -> None:
        """Their rows may be far down the page."""
        numbered = zip(digits[1:], self._held(), strict=False)
        held = [Item(digit, each.name, partial(self._open_power, each)) for digit, each in numbered]
        self.owner.enter(Menu(self.owner, _("Powers and items"), [*held, *self._additions()]))

    def _ask_for_power(self, is_item: bool) -> None:
        def add(typed: str) -> None:
            name, ready = NAME.read(typed), {} if is_item else self._sheets.game.powers.ready_made()
            if not (power := named_exactly(self._held(), name)):
                models = (Power(values, each) for each, values in ready.items())
                power = named_exactly(models, name) or Power({}, name, is_item)
                self._set_power(power, power)
            self._open_power(power)

        self.owner.enter(Prompt(self.owner, OWN_NAME.label, add))

    def _open_power(self, power: Power) -> None:
        self.owner.enter(PowerFields(self.owner, self._sheets, power, self._set_power))

    def _set_power(self, old: Power, new: Power | None) -> None:
        """One that is renamed keeps its place."""
        if new and (taken := named_exactly(self._held(), new.name)) and taken.name != old.name:
            who = self._creature.name
            raise Malformed(_("{who} already has something called “{name}”.", who=who, name=taken.name))
        shelf = ITEMS.id if old.is_item else POWERS.id
        held = {each.name: each for each in self._held() if each.is_item == old.is_item} | {old.name: new}
        self._set_field(shelf, {each.name: each.stored for each in held.values() if each} or None)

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

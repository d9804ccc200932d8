"""Editing one power or item of a library creature, over the sentence that says what it will do."""

from collections.abc import Callable
from functools import partial

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.powers.writing import checked, described, hangs_on
from ultenor_tui.core.state.state import Value
from ultenor_tui.core.text.words import Cell, _
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.core.values.power import ITEMS, POWERS, Power
from ultenor_tui.core.views.panels import Page
from ultenor_tui.exchange.sheets import Sheets
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.encounter.panels.sheet import Part
from ultenor_tui.ui.library.fields import OWN_NAME, FieldsDialog


class PowerFields(FieldsDialog):
    """An area cannot be saved until it has its size, so a change waits while the whole is unsound."""

    def __init__(
        self, owner: Controller, sheets: Sheets, power: Power, save: Callable[[Power, Power], None]
    ) -> None:
        """`save` takes the power as it was, and as it now is."""
        self._sheets, self._save = sheets, save
        self._saved = self._draft = power.but(left=None)
        super().__init__(owner)

    def lay_out(self) -> Page:
        draft = self._draft
        own: Part = draft.name, [self.row_for(OWN_NAME, draft.name, None, self._rename)]
        parts = {"": own}
        fields = self._sheets.power_fields[ITEMS.id if draft.is_item else POWERS.id].by_id.values()
        for field in filter(self._is_asked, fields):
            row = self.row_for(field, draft.stored.get(field.id), None, partial(self._set, field.id))
            parts.setdefault(self.voice(field.section), (field.section, []))[1].append(row)
        return Page(self.columns_of(parts.values()), headline=(self._sentence(),))

    def _is_asked(self, field: Field) -> bool:
        given, needed = self._draft.stored, hangs_on(field.id, self._draft.is_item)
        return not field.passing and (field.id in given or not needed or needed in given)

    def _sentence(self) -> Cell:
        rules, state = self._sheets.game.powers, self._sheets.state
        try:
            power = checked(rules, state, self._draft)
        except Malformed as fault:
            return Cell(_("Not saved yet. {reason}", reason=fault.reason), "warning")
        return Cell(described(rules, state, power) or _("It is only carried."), "strong")

    def _set(self, id_: str, value: Value) -> None:
        self._draft = self._draft.but(**{id_: value})
        self.owner.revision += 1
        try:
            sound = checked(self._sheets.game.powers, self._sheets.state, self._draft)
        except Malformed:
            return
        self._save(self._saved, sound)
        self._saved = sound

    def _rename(self, name: Value) -> None:
        saved = Power(self._saved.stored, NAME.read(name or ""), self._saved.is_item)
        self._save(self._saved, saved)
        self._saved, self._draft = saved, Power(self._draft.stored, saved.name, saved.is_item)

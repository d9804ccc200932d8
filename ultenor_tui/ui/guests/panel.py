"""Who is invited, who is connected, and which commands wait for whom."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.runner.pending import Pending
from ultenor_tui.store.invitations import Invitation, read_book
from ultenor_tui.ui.encounter.action import Args
from ultenor_tui.ui.guests.hosting import missing_from, part_of, table_status
from ultenor_tui.ui.modes.menu import Item, Menu
from ultenor_tui.ui.modes.panel import PanelMode

if TYPE_CHECKING:
    from collections.abc import Callable

    from ultenor_tui.ui.encounter.screen import EncounterScreen


def show_guests(screen: EncounterScreen, args: Args) -> None:
    screen.enter(GuestsPanel(screen))


class GuestsPanel(PanelMode):
    def __init__(self, screen: EncounterScreen) -> None:
        self._encounter = screen
        self._deeds: dict[str, Callable[[], object]] = {}
        """What the buttons do that have no command line."""
        super().__init__(
            screen, _("Guests"), self._page_for, self._do, closing_key=screen.keymap.key_of("guests")
        )

    def _page_for(self, inputs: Inputs) -> Page:
        screen, self._deeds = self._encounter, {}
        try:
            guests = tuple(map(self._guest_row, read_book().guests))
        except Refusal as refusal:
            guests = (Row((Cell(refusal.reason, "warning"),)),)
        sections = [Section("", guests or (Row((Cell(_("Nobody is invited yet."), "dim"),)),))]
        if waiting := tuple(map(self._waiting_row, screen.seat_view.waiting())):
            sections.insert(0, Section(_("Open questions"), waiting))
            sections[1] = Section(_("Invited"), sections[1].rows)
        return Page(tuple(sections), self._table_buttons(), (table_status(screen.shell.hosting),))

    def _table_buttons(self) -> tuple[Button, ...]:
        shell, is_locked = self._encounter.shell, self._encounter.runner.players_locked
        buttons = [
            Button("i", _("invite"), "invite ", edits=True),
            Button("l", _("let players go on") if is_locked else _("pause players"), "lock"),
        ]
        if shell.is_local and shell.hosting and shell.hosting.address:
            buttons.append(Button("o", _("close the table"), "host off", edits=True))
        elif shell.is_local:
            buttons.append(Button("o", _("open the table"), "host ", edits=True))
        return tuple(buttons)

    def _guest_row(self, guest: Invitation) -> Row:
        runner, name = self._encounter.runner, quote(guest.name)
        is_here = any(seat.name == guest.name for seat in runner.seats)
        buttons = [Button("enter", _("assign"), f"assign {name} plays=", edits=True)]
        if guest.role == "player":
            buttons.append(
                Button("d", _("own dice"), f"assign {name} trusted={'no' if guest.trusted else 'yes'}")
            )
        buttons.append(self._button("x", _("remove"), guest.login, lambda: self._confirm_removal(guest)))
        presence = Cell(_("● connected"), "good") if is_here else Cell(_("○ away"), "dim")
        missing = Cell(missing_from(runner.state, guest), "warning")
        return Row((Cell(guest.name, "strong"), presence, part_of(guest), missing), buttons=tuple(buttons))

    def _waiting_row(self, pending: Pending) -> Row:
        screen, place = self._encounter, self._encounter.runner.pending.index(pending)
        player = screen.seat_view.awaited_player(pending)
        buttons = (
            self._button("enter", _("answer"), place, lambda: screen.ask(pending)),
            self._button("x", _("cancel it"), place, lambda: screen.runner.cancel(pending, screen.seat)),
        )
        cells = (Cell(player.name if player else _("narrator"), "warning"), Cell(pending.line, "dim"))
        return Row((*cells, screen.seat_view.question(pending).prompt), buttons=buttons)

    def _button(self, key: str, label: Words, about: object, deed: Callable[[], object]) -> Button:
        tag = f"#{key} {about!r}"
        self._deeds[tag] = deed
        return Button(key, label, tag)

    def _confirm_removal(self, guest: Invitation) -> None:
        screen = self._encounter
        item = Item("x", _("remove"), lambda: screen.run(f"revoke {quote(guest.name)}"))
        screen.enter(Menu(screen, _("Remove {name}, and withdraw the invitation?", name=guest.name), [item]))

    def _do(self, button: Button) -> None:
        if button.line in self._deeds:
            self._deeds[button.line]()
        elif button.edits:
            self._encounter.edit(button.line)
        else:
            self._encounter.run(button.line)

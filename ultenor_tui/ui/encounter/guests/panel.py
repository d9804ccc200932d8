"""Who is invited, who is connected, and which commands wait for whom."""

from collections.abc import Callable

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.runner.pending import Pending
from ultenor_tui.store.invitations import Invitation, read_book
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.questions import ask
from ultenor_tui.ui.hosting import missing_from, part_of, table_status


def show_guests(encounter: Encounter, args: Arguments) -> None:
    encounter.enter(GuestsPanel(encounter))


class GuestsPanel(PanelDialog):
    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._deeds: dict[str, Callable[[], object]] = {}
        """What the buttons do that have no command line."""
        super().__init__(
            encounter, _("Guests"), self._page_for, self._do, closing_key=encounter.keymap.key_of("guests")
        )

    def _page_for(self, inputs: Inputs) -> Page:
        encounter, self._deeds = self._encounter, {}
        try:
            guests = tuple(map(self._guest_row, read_book().guests))
        except Refusal as refusal:
            guests = (Row((Cell(refusal.reason, "warning"),)),)
        sections = [Section("", guests or (Row((Cell(_("Nobody is invited yet."), "dim"),)),))]
        if waiting := tuple(map(self._waiting_row, encounter.seat_view.waiting())):
            sections.insert(0, Section(_("Open questions"), waiting))
            sections[1] = Section(_("Invited"), sections[1].rows)
        return Page(tuple(sections), self._table_buttons(), (table_status(encounter.viewer.hosting),))

    def _table_buttons(self) -> tuple[Button, ...]:
        viewer, is_locked = self._encounter.viewer, self._encounter.runner.players_locked
        buttons = [
            Button("i", _("invite"), "invite ", edits=True),
            Button("p", _("phones"), "phones"),
            Button("l", _("let players go on") if is_locked else _("pause players"), "lock"),
        ]
        if viewer.is_local and viewer.hosting and (viewer.hosting.address or viewer.hosting.web_address):
            buttons.append(Button("o", _("close the table"), "host off", edits=True))
        elif viewer.is_local:
            buttons.append(Button("o", _("open the table"), "host ", edits=True))
        return tuple(buttons)

    def _guest_row(self, guest: Invitation) -> Row:
        runner, assign = self._encounter.runner, Command("assign", guest.name)
        is_here = any(seat.name == guest.name for seat in runner.seats)
        buttons = [Button("enter", _("assign"), assign.setting("plays"), edits=True)]
        if guest.role == "player":
            buttons.append(
                Button("d", _("own dice"), assign.setting("trusted", "no" if guest.trusted else "yes"))
            )
        buttons.append(self._button("x", _("remove"), guest.login, lambda: self._confirm_removal(guest)))
        presence = Cell(_("● connected"), "good") if is_here else Cell(_("○ away"), "dim")
        missing = Cell(missing_from(runner.state, guest), "warning")
        return Row((Cell(guest.name, "strong"), presence, part_of(guest), missing), buttons=tuple(buttons))

    def _waiting_row(self, pending: Pending) -> Row:
        encounter, place = self._encounter, self._encounter.runner.pending.index(pending)
        player = encounter.seat_view.awaited_player(pending)
        buttons = (
            self._button("enter", _("answer"), place, lambda: ask(encounter, pending)),
            self._button(
                "x", _("cancel it"), place, lambda: encounter.runner.cancel(pending, encounter.seat)
            ),
        )
        cells = (Cell(player.name if player else _("narrator"), "warning"), Cell(pending.line, "dim"))
        return Row((*cells, encounter.seat_view.question(pending).prompt), buttons=buttons)

    def _button(self, key: str, label: Words, about: object, deed: Callable[[], object]) -> Button:
        tag = f"#{key} {about!r}"
        self._deeds[tag] = deed
        return Button(key, label, tag)

    def _confirm_removal(self, guest: Invitation) -> None:
        encounter = self._encounter
        item = Item("x", _("remove"), lambda: encounter.run(Command("revoke", guest.name).line))
        encounter.enter(
            Menu(encounter, _("Remove {name}, and withdraw the invitation?", name=guest.name), [item])
        )

    def _do(self, button: Button) -> None:
        if button.line in self._deeds:
            self._deeds[button.line]()
        elif button.edits:
            self._encounter.ask(button.line)
        else:
            self._encounter.run(button.line)

"""The campaign's open memos: to read, to add to, and to cross off."""

from functools import partial

from ultenor_tui.commands.verbs.campaign import WRITE_MEMO
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Memo
from ultenor_tui.core.text.words import Cell, _, joined
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.encounter.encounter import Action, Encounter

_WRITE, _WRITE_IN_SECRET = Button("n", _("new"), ""), Button("s", _("new secret"), "")


class Memos(PanelDialog):
    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        title = joined(MEMOS.label, encounter.view.state.campaign)
        key = encounter.keymap.key_of(MEMOS.name)
        super().__init__(encounter, title, self._list, self._use, closing_key=key)

    def _list(self, inputs: Inputs) -> Page:
        view = self._encounter.view
        # Players number only the memos that they see, so their numbers would cross off others.
        may_write = view.audience == "narrator"
        rows = tuple(_row(number, memo, may_write) for number, memo in enumerate(view.state.memos, 1))
        empty = Row((Cell(_("No memo is open. A memo lasts from fight to fight, until it is done."), "dim"),))
        return Page((Section("", rows or (empty,)),), (_WRITE, _WRITE_IN_SECRET) if may_write else ())

    def _use(self, button: Button) -> None:
        if button.line:
            self._encounter.run(button.line)
        else:
            write_memo(self._encounter, secret=button == _WRITE_IN_SECRET)


def _row(number: int, memo: Memo, may_write: bool) -> Row:
    done = Button("x", _("cross off"), Command("memo").then("done", number).line)
    cells = (Cell(str(number), "dim"), Cell(_("secret"), "note") if memo.secret else "", memo.text)
    return Row(cells, buttons=(done,) if may_write else ())


def write_memo(encounter: Encounter, secret: bool = False) -> None:
    label = _("Secret memo") if secret else _("Memo")
    encounter.enter(Prompt(encounter, label, partial(_write, encounter, secret)))


def _write(encounter: Encounter, secret: bool, text: str) -> None:
    if text:
        encounter.run(Command("memo", secret=secret).quoting(text).line)


def show_memos(encounter: Encounter, args: Arguments) -> None:
    encounter.enter(Memos(encounter))


MEMOS = Verb("memos", _("Show the open memos"), key="ctrl+n", label=_("Memos"), for_players=True)
ACTIONS = (Action(MEMOS, show_memos), Action(WRITE_MEMO, pressed=write_memo))

"""One search over the memos, notes and logs of a campaign. Enter opens the replay at what was found."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Cell, _, joined
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section, text_rows
from ultenor_tui.exchange.export.story import MOST_FINDS, Find, search, words_to_find
from ultenor_tui.store.save import Save
from ultenor_tui.ui.campaign.reading import LOADING, Reading
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.prompt import Prompt

_AGAIN = Button("/", _("search"), "")
_LONGEST_NAME = 20


def ask_what_to_find(
    owner: Controller,
    reading: Reading,
    play: Callable[[Path], object],
    narrates: Callable[[], bool] = lambda: True,
) -> None:
    """`play` goes on in a branch that is made from the replay."""
    owner.enter(
        Prompt(owner, _("Search"), lambda wanted: owner.enter(Finds(owner, reading, wanted, play, narrates)))
    )


class Finds(PanelDialog):
    def __init__(
        self,
        owner: Controller,
        reading: Reading,
        wanted: str,
        play: Callable[[Path], object],
        narrates: Callable[[], bool],
    ) -> None:
        self._reading, self._play, self._narrates = reading, play, narrates
        self._finds: list[Find] | None = None
        sought = words_to_find(wanted)
        super().__init__(owner, joined(_("Search"), wanted), self._sheet, self._use)
        self.is_tall = True
        work = partial(search, reading.everything(), sought, Translator(owner.voice.language))
        owner.host.in_background(work, self._arrived)

    def _arrived(self, finds: list[Find]) -> None:
        self._finds = finds
        self.owner.revision += 1

    def _sheet(self, inputs: Inputs) -> Page:
        rows = tuple(
            Row(
                (Cell(shorten(find.path.stem, _LONGEST_NAME) if find.path else "", "dim"), find.words),
                buttons=(Button("enter", _("open"), str(number)),),
            )
            for number, find in enumerate(self._finds or ())
        )
        nothing = text_rows([Cell(LOADING if self._finds is None else _("Nothing matches."), "dim")])
        remarks = [Cell(each, "warning") for each in self._reading.problems]
        if len(rows) == MOST_FINDS:
            remarks.append(Cell(_("Only the first {most} are listed.", most=MOST_FINDS), "dim"))
        return Page((Section("", rows or nothing),), (_AGAIN,), tuple(remarks))

    def _use(self, button: Button) -> None:
        from ultenor_tui.ui.replay.controller import ReplayController

        if button == _AGAIN:
            self.close()
            ask_what_to_find(self.owner, self._reading, self._play, self._narrates)
        elif self._finds and (find := self._finds[int(button.line)]).path:
            replay = ReplayController(self.owner.host, Save.read(find.path), self._go_on, self._narrates)
            replay.head.go(find.step)
            self.owner.host.open(replay)

    def _go_on(self, branch: Path) -> None:
        self.owner.host.close()
        self.owner.gestures.clear()
        self._play(branch)

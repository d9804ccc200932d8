"""The new files that a replay can make: a branch to play on, and exports."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.export.recording import AUDIENCES
from ultenor_tui.store import disk, save_list
from ultenor_tui.store.paths import data_folder, unused_path
from ultenor_tui.store.save import write_branch
from ultenor_tui.systems import find_game
from ultenor_tui.ui.encounter.opening import resume
from ultenor_tui.ui.home.naming import ask_for_name
from ultenor_tui.ui.modes.menu import Item, Menu

if TYPE_CHECKING:
    from pathlib import Path

    from ultenor_tui.ui.replay.screen import ReplayScreen


def ask_to_continue(screen: ReplayScreen) -> None:
    shell, head = screen.shell, screen.head
    find_game(head.recording.game.id)  # Refuse now if it is not installed, and leave no file.

    def branch(path: Path) -> None:
        write_branch(head.timeline, path, head.step)
        if screen.go_on:
            screen.go_on(path)
            shell.close()
        else:
            shell.open(resume(shell, path))
            shell.screens.remove(screen)
        shell.screen.tell(_("You are now in “{name}”. The old save is as it was.", name=path.stem))

    ask_for_name(screen, _("New save from step {step}", step=head.step), screen.name, branch)


def ask_to_export(screen: ReplayScreen) -> None:
    items = [
        Item("h", _("replay page (HTML)"), partial(_export, screen, "html")),
        Item("m", _("report (Markdown)"), partial(_export, screen, "md")),
    ]
    screen.enter(Menu(screen, _("Export: {view}", view=AUDIENCES[screen.head.recording.audience]), items))


def _export(screen: ReplayScreen, form: str) -> None:
    from ultenor_tui.exchange.export.formats import FORMATS, write_export

    recording, folder = screen.head.recording, data_folder() / "exports"

    def write() -> Path:
        text = FORMATS[form](
            recording, Translator(screen.voice.language, filter(None, [recording.game.locales]))
        )
        with disk.refusing(_("Cannot write to {path}", path=folder)):
            folder.mkdir(parents=True, exist_ok=True)
            path = unused_path(folder, f"{save_list.safe_name(screen.name)}-{recording.audience}", f".{form}")
        write_export(path, text)
        return path

    screen.shell.host.in_background(write, lambda path: screen.tell(_("Exported to {path}", path=path)))

"""What the commands that open a screen share."""

from __future__ import annotations

import gc
import os
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import save_or_latest
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.settings import read_settings, settings_file
from ultenor_tui.store.paths import saves_folder

if TYPE_CHECKING:
    from ultenor_tui.runner.runner import Runner
    from ultenor_tui.ui.controller import Controller, Host


def require_terminal() -> None:
    """Call it before making any save, so that a refusal leaves nothing behind."""
    has_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()
    if not has_terminal or os.environ.get("TERM") == "dumb":
        raise Refusal(
            _("This needs a terminal. Over SSH, use “ssh -t”; in a script, “ultenor run” and “ultenor show”.")
        )


def show_screen(console: Console, first: Callable[[Host], Controller]) -> None:
    # Starting makes many objects and no garbage, so none is looked for until the screen is up.
    gc.disable()
    from ultenor_tui.serve.hosting import TableHosting
    from ultenor_tui.ui.local import run_here
    from ultenor_tui.ui.terminal.abilities import terminal_of
    from ultenor_tui.ui.viewer import Viewer

    try:
        settings, path = read_settings(settings_file()), settings_file()
    except Refusal:
        settings, path = None, None  # The user has been told; their file must not be written over.
    hosting, terminal = TableHosting(), terminal_of(_environment(), sys.platform == "win32")
    viewer = Viewer(console.language, settings, terminal, path, hosting=hosting)

    def begin(host: Host) -> Controller:
        host.later(0, collect_little_and_often, redraw=False)
        return first(host)

    try:
        run_here(viewer, begin)
    finally:
        gc.enable()
        hosting.finish()


def tell_where(console: Console, runner: Runner) -> None:
    """A campaign's name is given where it leads here, since it will still do after the next encounter."""
    if path := runner.save.path:
        name = path.stem if path.parent == saves_folder() else str(path)
        campaign = runner.state.campaign
        with suppress(Refusal):
            if campaign and not campaign.startswith("-") and save_or_latest(campaign) == path:
                name = campaign
        console.say(_("Saved. To go on: ultenor play {save}", save=_quoted(name)))


def collect_little_and_often() -> None:
    """A key waits for any collection that it sets off, so each is short and skips all that starting made."""
    gc.freeze()
    gc.set_threshold(2_000)
    gc.enable()


def _quoted(word: str) -> str:
    """For the user's shell. Windows' own takes single quotes for part of the word."""
    quoted = shlex.quote(word)
    return f'"{word}"' if sys.platform == "win32" and quoted != word else quoted


def _environment() -> dict[str, str]:
    """As the user had it. In the C locale Python sets LC_CTYPE itself, which says nothing of the terminal."""
    environment = dict(os.environ)
    if sys.flags.utf8_mode and environment.get("LC_CTYPE") in ("C.UTF-8", "C.utf8"):
        environment["LC_CTYPE"] = _given_at_start("LC_CTYPE")
    return environment


def _given_at_start(name: str) -> str:
    """Python also overwrites a locale that is not installed, such as the `UTF-8` that a Mac's ssh sends."""
    try:
        entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
    except OSError:
        return ""
    return next((each.partition("=")[2] for each in entries if each.startswith(f"{name}=")), "")

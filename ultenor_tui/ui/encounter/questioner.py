"""Keeps a screen's prompts in step with the questions that are open."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ultenor_tui.core.views.log import Entry
from ultenor_tui.ui.encounter.asking import Asking

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


class Questioner:
    def __init__(self, screen: EncounterScreen) -> None:
        self._screen = screen
        self._rung_for: object = None

    def unsettled(self) -> Sequence[Entry]:
        """What has happened so far in the command whose question is being put, or else in all that wait."""
        seat_view, prompts = self._screen.seat_view, self._prompts()
        if self._screen.as_players:
            return ()
        return seat_view.so_far(prompts[0].pending) if prompts else seat_view.unsettled()

    def put_next(self) -> None:
        """Drops the prompts that have been answered, and raises this seat's next unless they are typing."""
        screen, waiting = self._screen, self._screen.runner.pending
        for prompt in self._prompts():
            is_open = prompt.pending in waiting and prompt.asked is prompt.pending.question
            if not (is_open and screen.seat_view.may_answer(prompt.pending)):
                prompt.close()
        mine = next(filter(screen.seat_view.is_mine, waiting), None)
        if mine and all(mode.covers for mode in screen.modes):
            screen.ask(mine)
            if mine.seat is not screen.seat:
                screen.shell.host.ring()

    def ring_for_players(self) -> None:
        """The narrator hears of it, once, when a player's command comes to wait on them."""
        screen, seat_view = self._screen, self._screen.seat_view
        if not screen.seat.narrates:
            return
        theirs = (
            each for each in seat_view.waiting() if not (each.seat.narrates or seat_view.awaited_player(each))
        )
        pending = next(theirs, None)
        if pending and pending.question is not self._rung_for:
            self._rung_for = pending.question
            screen.shell.host.ring()

    def _prompts(self) -> list[Asking]:
        return [mode for mode in self._screen.modes if isinstance(mode, Asking)]

"""Watches the encounter on a screen's behalf, since others may change it too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.core.text.words import joined

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_POLL_SECONDS = 0.25


class Lookout:
    def __init__(self, screen: EncounterScreen) -> None:
        self._screen = screen
        self._turn: object = None

    def poll(self) -> None:
        """Another writer may take the save over, or add to the one that this screen follows."""
        screen = self._screen
        if screen in screen.shell.screens:
            screen.runner.refresh()
            screen.shell.host.later(_POLL_SECONDS, self.poll, redraw=False)

    def follow_the_turn(self) -> None:
        """What was chosen for one turn does not outlast it."""
        screen, state = self._screen, self._screen.runner.state
        if (turn := (state.turns, state.active)) == self._turn:
            return
        self._turn, screen.acting, screen.board.focus = turn, [], None
        screen.targets.turn_passed()
        if not screen.seat.narrates and screen.seat_view.in_turn():
            screen.shell.host.ring()

    def pass_on_notices(self) -> None:
        screen, notices = self._screen, self._screen.runner.save.notices
        if notices and screen.seat.narrates:
            screen.tell(joined(*notices, by=" "), "warning")
            notices.clear()
        if words := screen.seat_view.take_notice():
            screen.tell(words, "warning")

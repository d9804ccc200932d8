"""The encounter screen of someone whom nobody can tap on the shoulder."""

from ultenor_tui.core.text import _
from ultenor_tui.runner.runner import Runner
from ultenor_tui.runner.seats import Seat
from ultenor_tui.serve.terminal import RemoteTerminal
from ultenor_tui.ui.encounter.asking import Asking
from ultenor_tui.ui.encounter.screen import EncounterScreen


class GuestScreen(EncounterScreen):
    def __init__(self, terminal: RemoteTerminal, runner: Runner, seat: Seat) -> None:
        super().__init__(terminal.shell, runner, seat)
        self._terminal = terminal
        self._turn_seen: object = None
        self._question_seen: object = None

    def changed(self) -> None:
        """This runs within the command of whoever acted, which a fault here must not reach."""
        self._terminal.shielded(super().changed if self.seat.narrates else self._changed_for_a_player)

    def _changed_for_a_player(self) -> None:
        state = self.view.state
        if (turn := (state.round, state.active)) != self._turn_seen:
            # They may press no key for minutes, and an old refusal would hide the banner of their turn.
            self._turn_seen, self.notice = turn, None
            if state.current and self.seat.owns(state.current.name) and self._is_elsewhere():
                self.shell.screen.tell(_("Your turn: {who}", who=state.current), "lit")
        super().changed()
        question = next((each.question for each in self.runner.pending if self.sitting.is_mine(each)), None)
        if question and question is not self._question_seen:
            is_put = any(isinstance(mode, Asking) for mode in self.modes)
            if not is_put:
                self.shell.host.ring()
            if not is_put or self.shell.screen is not self:
                self.shell.screen.tell(_("The table is waiting for your answer."), "lit")
        self._question_seen = question

    def _is_elsewhere(self) -> bool:
        """In a panel, on the command line or in the replay, where the usual banner does not show."""
        return bool(self.modes) or self.shell.screen is not self

"""The encounter's controllers for those whom nobody can tap on the shoulder."""

from collections.abc import Callable

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.runner.runner import Runner
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.controller import Controller, Host
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.encounter.questions import open_prompts
from ultenor_tui.ui.play.controller import PlayController
from ultenor_tui.ui.play.player import PlayersKeys

Failed = Callable[[BaseException], object]


class GuestController(PlayController):
    def __init__(self, host: Host, runner: Runner, seat: Seat, failed: Failed) -> None:
        super().__init__(host, runner, seat)
        self._failed = failed

    def changed(self) -> None:
        """This runs within the command of whoever acted, which a fault here must not reach."""
        try:
            if self in self.host.controllers:
                self._take_in_change()
        except (Exception, SystemExit) as error:
            self._failed(error)

    def _take_in_change(self) -> None:
        super().changed()


class PlayerController(GuestController, PlayersKeys):
    """It is about the player's own combatants, and calls them back from wherever they are looking."""

    _turn_seen: object = None
    _question_seen: object = None
    _part_seen: object = None

    @property
    def _in_sight(self) -> Controller:
        return self.host.controllers[-1]

    def actors(self, as_group: bool = False) -> list[Combatant]:
        mine = self.seat_view.in_turn() or ([] if self.view.state.fighting else self.seat_view.own())
        in_focus = [who for who in mine if who.id == self.board.focus]
        return mine if as_group and self.view.state.fighting else in_focus or mine[:1]

    def before_showing(self) -> None:
        own = self.seat_view.in_turn() or self.seat_view.own()
        if own and self.board.focus is None and self.view.state.current not in own:
            self.board.focus = own[0].id
        super().before_showing()

    def _take_in_change(self) -> None:
        state, in_turn = self.view.state, self.seat_view.in_turn()
        turn = (state.round, state.active)
        question = next((each.question for each in self.runner.pending if self.seat_view.is_mine(each)), None)
        is_new_turn, is_new_question = turn != self._turn_seen, question is not self._question_seen
        self._turn_seen, self._question_seen = turn, question
        if is_new_turn or is_new_question:
            # They may press no key for minutes, and what they were last told no longer holds.
            self.notice = self._in_sight.notice = None
            if question or in_turn:
                self._close_blank_line()
        self._tell_part()
        super()._take_in_change()
        if is_new_question and question:
            self._call_for_an_answer()
        elif is_new_turn and in_turn and not question and (self.gestures or self._in_sight is not self):
            self._call(_("Your turn: {who}", who=in_turn))

    def _tell_part(self) -> None:
        """On arriving, and whenever the narrator changes it."""
        if (part := (self.seat.plays, self.seat.trusted)) == self._part_seen:
            return
        self._part_seen, own = part, self.seat_view.own()
        dice = _("You may type your own dice.") if self.seat.trusted else ""
        tip = _("{key}: standing answers", key=self.voice.key(self.keymap.key_of("always")))
        role = joined(_("You play {names}.", names=own), dice, tip, by=" ")
        self.tell(role if own else _("You play nobody here."))

    def _close_blank_line(self) -> None:
        """One Enter too many opens the command line, which would keep a prompt or a banner back."""
        if isinstance(line := self.gesture, CommandLine) and not line.typing.text:
            line.close()

    def _call_for_an_answer(self) -> None:
        is_put = bool(open_prompts(self))
        if not is_put:
            self.host.ring()
        if not is_put or self._in_sight is not self:
            self._call(_("The table is waiting for your answer."))

    def _call(self, words: Words) -> None:
        """For a panel, the command line or the replay, where the usual banner does not show."""
        self._in_sight.tell(words, "lit")


def controller_for(host: Host, runner: Runner, seat: Seat, failed: Failed) -> GuestController:
    return (PlayerController if seat.role == "player" else GuestController)(host, runner, seat, failed)

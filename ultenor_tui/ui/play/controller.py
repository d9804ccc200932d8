"""The encounter screen's controller: one seat's keys on their way to the runner, and the runner's news."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ultenor_tui.commands.verbs.talk import is_whisper_to
from ultenor_tui.core.rules.requests import requests
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.views.log import Entry
from ultenor_tui.runner.runner import NARRATOR, Runner
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.controller import CANCEL_KEYS, Host, PaletteEntry, Prompting
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.encounter.due_now import put_off
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.keymap import POWERS, KeyedAction
from ultenor_tui.ui.encounter.parameters import begin
from ultenor_tui.ui.encounter.powers.listing import digit_advice, has_any, show_powers
from ultenor_tui.ui.encounter.questions import open_prompts, put_next_question
from ultenor_tui.ui.encounter.reminders import dismiss_reminders
from ultenor_tui.ui.play.actions import ACTIONS, SHARED_PANELS
from ultenor_tui.ui.play.guide import Guide
from ultenor_tui.ui.play.hurrying import hurry, hurrying_keys
from ultenor_tui.ui.play.palette import commands_of
from ultenor_tui.ui.play.pasting import offer_paste
from ultenor_tui.ui.play.status import IdleFooter
from ultenor_tui.ui.play.undoing import is_undoing, undo_from_within
from ultenor_tui.ui.table.viewport import LOOKING_KEYS
from ultenor_tui.ui.text.lines import Line

_POLL_SECONDS = 0.25
_SAME_AS = {"f1": "?", "f2": ".", "f3": "/"}
"""No action may need a punctuation key, which some keyboards hide behind AltGr."""


class PlayController(Encounter):
    screen = "encounter"

    def __init__(self, host: Host, runner: Runner, seat: Seat = NARRATOR, guided: bool = False) -> None:
        """One without a guest's seat owns the runner, and closes its save."""
        super().__init__(host, runner, seat, ACTIONS, SHARED_PANELS)
        self.guide = Guide(self) if guided and self.viewer.settings.guide else None
        self._key_bar = IdleFooter(self)
        self._turn: object = None
        self._rung_for: object = None
        self._heard = runner.state
        self._has_just_answered = False
        """The last key carried a gesture out, so an Enter now is more likely one too many than meant."""
        self._opened_by_enter: CommandLine | None = None

    def another(self, runner: Runner) -> Encounter:
        return PlayController(self.host, runner)

    def opened(self) -> None:
        self.on_close.append(self.runner.listen(self.changed))
        self.changed()
        if not self.seat.name:
            self.host.later(_POLL_SECONDS, self._poll, redraw=False)

    def closed(self) -> None:
        for finish in self.on_close:
            finish()
        if not self.seat.name:
            self.runner.save.close()

    def claims(self, key: str) -> bool:
        looks_around = self.board.shows_table(self.view) and key in LOOKING_KEYS
        return bool(self._action_on(key)) or key in (":", "enter", *CANCEL_KEYS) or looks_around

    def receive(self, key: str) -> None:
        gesture, revision = self.gesture, self.revision
        if self.is_forcing(key):
            self.perform(partial(self.run, "force"))
        elif is_undoing(self, key):
            self.perform(partial(undo_from_within, self, key))
        elif key in hurrying_keys(self):
            self.perform(partial(hurry, self, key))
        else:
            super().receive(key)
        # One who opens the command line with Enter goes on to the next line in the same way.
        is_an_answer = gesture not in (None, self._opened_by_enter) and key not in CANCEL_KEYS
        self._has_just_answered = is_an_answer and revision != self.revision
        # A total that nothing asked for is followed by an Enter too.
        self._has_just_answered |= gesture is None and self.gesture is None and key.isdigit()

    def is_forcing(self, key: str) -> bool:
        """The key that a refusal has just offered works from within any gesture."""
        return bool(self.forceable and self.notice) and key == self.keymap.key_of("force")

    def is_text(self, key: str) -> bool:
        is_taken = self.is_forcing(key) or is_undoing(self, key) or key in hurrying_keys(self)
        return super().is_text(key) and not is_taken

    def press(self, key: str) -> None:
        if key == self.keymap.key_of(POWERS) and has_any(self):
            show_powers(self)
        elif action := self._action_on(key):
            begin(self, action)
        elif key == "enter" and self._has_just_answered:
            self.tell(_("Nothing is left to answer. Another Enter opens the command line."), "dim")
        elif key == "enter":
            self._opened_by_enter = CommandLine(self, self)
            self.enter(self._opened_by_enter)
        elif key == ":":
            self.edit("")
        elif key in CANCEL_KEYS:
            self._let_go()
        elif not self.board.table.cursor and key.isdigit() and (advice := digit_advice(self, key)):
            self.tell(advice, "dim")
            self.board.table.press(key, self.view)
        elif key.isdigit() and not any(who.at for who in self.view.lineup) and not self.board.table.cursor:
            self.tell(_("No roll is waiting for a number."), "dim")
        else:
            self.board.table.press(key, self.view)

    def paste(self, text: str) -> None:
        offer_paste(self, text)

    def perform(self, action: Callable[[], object]) -> None:
        super().perform(action)
        self._has_just_answered = False
        put_next_question(self)

    def commands(self) -> Iterable[PaletteEntry]:
        return commands_of(self)

    def prompting(self, width: int) -> Prompting:
        shown, hints = super().prompting(width), list(hurrying_keys(self).items())
        return shown._replace(below=[*shown.below, *self.voice.hints(hints, width)]) if hints else shown

    def idle_lines(self, width: int) -> list[Line]:
        return self._key_bar.lines(width, self._shown_guide)

    def did(self, action: str) -> None:
        if self.guide:
            self.guide.saw(action)
            self.guide = None if self.guide.is_over else self.guide

    def before_showing(self) -> None:
        self.board.table.actor = next(iter(self.acting), None)

    def unsettled(self) -> Sequence[Entry]:
        """What has happened so far in the command whose question is being put, or else in all that wait."""
        if self.as_players:
            return ()
        prompts = open_prompts(self)
        return self.seat_view.so_far(prompts[0].pending) if prompts else self.seat_view.unsettled()

    def changed(self) -> None:
        """It may be called from another viewer's task, so it touches no widget, and only asks for a frame."""
        self.revision += 1
        if self.bound_to != (self.runner.vocabulary, self.seat.role):
            self.rebind()
        self._follow_the_turn()
        self._pass_on_notices()
        put_next_question(self)
        self._ring_for_players()
        self._ring_for_talk()
        self.host.redraw()

    def _action_on(self, key: str) -> KeyedAction | None:
        return self.keymap.by_key.get(key) or self.keymap.by_key.get(_SAME_AS.get(key, ""))

    def _let_go(self) -> None:
        """Escape undoes whatever was being looked at, and puts off a test or offers to end the guide."""
        was_due = dismiss_reminders(self) or put_off(self)
        guide = self._shown_guide
        if guide and not (was_due or self.acting or self.as_players or self.board.has_strayed):
            self.enter(guide.offer_to_end(self._drop_guide))
        self.acting, self.as_players = [], False
        self.board.let_go()

    @property
    def _shown_guide(self) -> Guide | None:
        """Its lessons are about a fight, so it waits once that is over."""
        return None if self.view.state.phase == "ended" else self.guide

    def _drop_guide(self) -> None:
        self.guide = None

    def _poll(self) -> None:
        """Another writer may take the save over, or add to the one that this screen follows."""
        if self in self.host.controllers:
            self.host.later(_POLL_SECONDS, self._poll, redraw=False)
            self.runner.refresh()

    def _follow_the_turn(self) -> None:
        """What was chosen for one turn does not outlast it."""
        state = self.runner.state
        if (turn := (state.turns, state.active)) == self._turn:
            return
        self._turn, self.acting, self.board.focus = turn, [], None
        self.targets.turn_passed()
        if not self.seat.narrates and self.seat_view.in_turn():
            self.host.ring()

    def _pass_on_notices(self) -> None:
        notices = self.runner.save.notices
        if notices and self.seat.narrates:
            self.tell(joined(*notices, by=" "), "warning")
            notices.clear()
        if words := self.seat_view.take_notice():
            self.tell(words, "warning")

    def _ring_for_talk(self) -> None:
        """For a whisper to this seat, and for the narrator when a player makes a request."""
        before, now = self._heard, self.runner.state
        self._heard = now
        if now.step != before.step + 1:
            return
        step = self.runner.save.timeline.steps[now.step - 1]
        listener = "" if self.seat.narrates else self.seat.name
        is_request = self.seat.narrates and any(each not in requests(before) for each in requests(now))
        if step.by != self.seat.name and (is_request or is_whisper_to(listener, step)):
            self.host.ring()

    def _ring_for_players(self) -> None:
        """The narrator hears of it, once, when a player's command comes to wait on them."""
        seat_view = self.seat_view
        theirs = (
            each for each in seat_view.waiting() if not (each.seat.narrates or seat_view.awaited_player(each))
        )
        pending = next(theirs, None) if self.seat.narrates else None
        if pending and pending.question is not self._rung_for:
            self._rung_for = pending.question
            self.host.ring()

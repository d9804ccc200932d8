"""The encounter screen: one seat's keys and lines on their way to the runner."""

from collections.abc import Callable
from functools import partial

from ultenor_tui.commands.tokens import tokenise
from ultenor_tui.core.errors import Illegal
from ultenor_tui.core.rules.command import naming
from ultenor_tui.core.rules.questions import Answer
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.views.panels import Button, Inputs, Page, Panel
from ultenor_tui.core.views.view import View
from ultenor_tui.runner.pending import Pending
from ultenor_tui.runner.runner import NARRATOR, Done, Runner
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.drawing.lines import Line
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.encounter.actions import ACTION_FOR, panels_for, vocabulary_for
from ultenor_tui.ui.encounter.asking import asking
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.encounter.gestures import ask_for_parameters
from ultenor_tui.ui.encounter.guide import Guide
from ultenor_tui.ui.encounter.keymap import Keymap
from ultenor_tui.ui.encounter.lookout import Lookout
from ultenor_tui.ui.encounter.pasting import offer_paste
from ultenor_tui.ui.encounter.questioner import Questioner
from ultenor_tui.ui.encounter.status import IdleFooter, badge
from ultenor_tui.ui.encounter.targets import Targets
from ultenor_tui.ui.modes.panel import PanelMode
from ultenor_tui.ui.panes.board import Board
from ultenor_tui.ui.screen import CANCEL_KEYS, Screen
from ultenor_tui.ui.shell import Shell

_RECALLED_STEPS = 50
_SAME_AS = {"f1": "?", "f2": "."}
"""No action may need a punctuation key, which some keyboards hide behind AltGr."""


class EncounterScreen(Screen):
    def __init__(self, shell: Shell, runner: Runner, seat: Seat = NARRATOR, guided: bool = False) -> None:
        """A screen without a guest's seat owns the runner, and closes its save."""
        super().__init__(shell)
        self.runner, self.seat, self.seat_view = runner, seat, SeatView(runner, seat)
        self.board, self.targets = Board(shell), Targets()
        self.as_players = False
        """The narrator is previewing what the players see."""
        self.acting: list[int] = []
        """Those chosen to act in place of whoever has the turn."""
        self.forceable = ""
        """The line that the rules last refused."""
        self.on_close: list[Callable[[], object]] = []
        recent = runner.save.timeline.steps[-_RECALLED_STEPS:] if seat.narrates else []
        self.history = list(dict.fromkeys(step.line for step in recent))
        self._lookout, self._questioner, self._idle_footer = Lookout(self), Questioner(self), IdleFooter(self)
        self.rebind()
        self.guide = Guide(self) if guided and shell.settings.guide else None

    @property
    def view(self) -> View:
        return self.runner.view("players") if self.as_players else self.seat_view.view

    def context(self) -> Context:
        return self.runner.context(self.seat)

    def panels(self) -> list[Panel]:
        return panels_for(self.runner.game, self.seat)

    def rebind(self) -> None:
        """Reads the verbs and keys again, after a change of game, role or settings."""
        self.shell.learn(self.runner.game)
        self._bound_to = (self.runner.vocabulary, self.seat.role)
        self.vocabulary = vocabulary_for(self.runner, self.seat)
        self.keymap = Keymap(self)

    def opened(self) -> None:
        self.on_close.append(self.runner.listen(self.changed))
        self.changed()
        if not self.seat.name:
            self._lookout.poll()

    def closed(self) -> None:
        for finish in self.on_close:
            finish()
        if not self.seat.name:
            self.runner.save.close()

    def receive(self, key: str) -> None:
        if self.forceable and self.notice and key == self.keymap.key_of("force"):
            self.notice = None
            self.guarded(partial(self.run, "force"))
        else:
            super().receive(key)
        self._questioner.put_next()

    def press(self, key: str) -> None:
        if binding := self.keymap.by_key.get(key) or self.keymap.by_key.get(_SAME_AS.get(key, "")):
            binding.press()
        elif key in (":", "enter"):
            self.edit("")
        elif key in CANCEL_KEYS:
            self._let_go()
        else:
            self.board.press(key, self.view)

    def paste(self, text: str) -> None:
        offer_paste(self, text)

    def draw(self, surface: Surface) -> None:
        cover = self.covering()
        self.board.table.actor = next(iter(self.acting), None)
        self.board.draw(
            surface,
            self.view,
            badge(self),
            self.footer(surface.width - 2),
            cover.draw if cover else None,
            self._questioner.unsettled(),
            cover_is_tall=isinstance(cover, PanelMode) and cover.is_tall,
        )

    def footer(self, width: int) -> list[Line]:
        """A notice does not hide what is pressing, such as who acts or the guide's next lesson."""
        lines = super().footer(width)
        return [*lines[:-1], *self.idle_footer(width)] if self.notice and not self.modes else lines

    def idle_footer(self, width: int) -> list[Line]:
        return self._idle_footer.lines(width)

    def begin(self, verb: Verb) -> None:
        """What the verb's key does."""
        action = ACTION_FOR.get(verb.name)
        if action and action.pressed:
            action.pressed(self)
        else:
            ask_for_parameters(self, verb)

    def edit(self, text: str) -> None:
        self.enter(CommandLine(self, text))

    def run(self, line: str) -> None:
        """Carries out a command line, the screen's own or the runner's. Raises `Refusal`."""
        # A verb that is not this seat's goes to the runner all the same, whose refusal says why.
        name, own = _first_word(line), self.vocabulary
        verb = own.find(name) or self.runner.vocabulary.find(name) or own.verb_of(line)
        action = ACTION_FOR.get(verb.name)
        if action and action.typed and verb is action.verb:
            action.typed(self, self.vocabulary.parse(line, self.context()).args)
            self._teach(verb.name)
        else:
            line = self.with_actors(line)
            self._settle(line, partial(self.seat_view.submit, line))

    def answer(self, pending: Pending, answer: Answer | None) -> None:
        self._settle(pending.line, partial(self.seat_view.answer, pending, answer))

    def ask(self, pending: Pending) -> None:
        self.enter(asking(self, pending))

    def actors(self, as_group: bool = False) -> list[Combatant]:
        state = self.view.state
        if chosen := [state.combatants[id_] for id_ in self.acting if id_ in state.combatants]:
            return chosen
        if state.current is None:
            return []
        able = [who for who in state.group_of(state.current) if self.runner.game.can_act(who)]
        return able if as_group and able else [state.current]

    def with_actors(self, line: str, as_group: bool = False) -> str:
        """The line with `by=` for those chosen to act; by key, for the whole group whose turn it is."""
        verb, actors = self.vocabulary.find(_first_word(line)), self.actors(as_group)
        if not (verb and verb.acts) or not (self.acting or len(actors) > 1):
            return line
        return line if any(token.key == "by" for token in tokenise(line)) else f"{line} by={naming(*actors)}"

    def show_panel(self, panel: Panel) -> PanelMode:
        name = f"screen-{panel.id}"
        self._teach(name)
        key = self.keymap.key_of(name)
        return self.show_page(
            panel.title, lambda inputs: panel.build(self.view, inputs), panel.searchable, key
        )

    def show_page(
        self, title: Words, build: Callable[[Inputs], Page], searchable: bool = False, closing_key: str = ""
    ) -> PanelMode:
        mode = PanelMode(self, title, build, self._push, searchable, closing_key)
        self.enter(mode)
        return mode

    def _push(self, button: Button) -> None:
        if button.edits:
            self.edit(button.line)
        else:
            self.run(button.line)

    def _settle(self, line: str, attempt: Callable[[], Done | Pending]) -> None:
        self.forceable = ""
        try:
            result = attempt()
        except Illegal as illegal:
            if not self.seat.narrates:
                raise
            self.forceable = line
            advice = _("{key} does it anyway.", key=self.voice.key(self.keymap.key_of("force")))
            raise Illegal(joined(illegal.reason, advice, by=" ")) from None
        if isinstance(result, Done):
            self.board.log_back = 0
            self._teach(self.runner.vocabulary.verb_of(line).name)
            if result.notice:
                self.tell(result.notice)

    def _teach(self, action: str) -> None:
        if self.guide:
            self.guide.saw(action)

    def _let_go(self) -> None:
        """Escape undoes whatever was being looked at, and with nothing of that sort ends the guide."""
        if self.guide and not (self.acting or self.as_players or self.board.has_strayed):
            self.guide.dismiss()
        self.acting, self.as_players = [], False
        self.board.let_go()

    def changed(self) -> None:
        """It may be called from another viewer's task, so it only takes note and asks for a frame."""
        self.revision += 1
        if self._bound_to != (self.runner.vocabulary, self.seat.role):
            self.rebind()
        self._lookout.follow_the_turn()
        self._lookout.pass_on_notices()
        self._questioner.put_next()
        self._questioner.ring_for_players()
        self.shell.host.redraw()


def _first_word(line: str) -> str:
    return next(iter(line.split()), "")

"""One seat's hold on an encounter: all that a gesture or an action may use."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.commands.tokens import tokenise
from ultenor_tui.core.errors import Illegal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.questions import Answer
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Text, Words, _, joined
from ultenor_tui.core.views.panels import Button, Inputs, Page, Panel
from ultenor_tui.core.views.view import View
from ultenor_tui.runner.deliberation import Deliberation, SetAside
from ultenor_tui.runner.pending import Pending
from ultenor_tui.runner.runner import Done, Runner
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.runner.seats import Seat
from ultenor_tui.store.save import Save
from ultenor_tui.ui.board import Board
from ultenor_tui.ui.controller import Controller, Host
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.encounter.forms.form import Form
from ultenor_tui.ui.encounter.forms.power import WRITING_VERBS, PowerForm
from ultenor_tui.ui.encounter.keymap import Keymap
from ultenor_tui.ui.encounter.targets import Targets

_RECALLED_STEPS = 50


class Action(NamedTuple):
    """Something that can be done on the encounter screen, by its key or by typing its verb."""

    verb: Verb
    typed: Callable[[Encounter, Any], object] | None = None
    """What the screen does with the verb, given its `arguments`. None when it is the runner's."""
    pressed: Callable[[Encounter], object] | None = None
    """What its key does. None asks for the verb's parameters."""
    obstacle: Callable[[Encounter], Text | None] | None = None
    """Why it cannot be done now, where the runner could not say."""
    is_local: bool = False
    """It acts on the machine that runs the app, so no guest is offered it."""


T = TypeVar("T")


class Encounter(Controller):
    def __init__(
        self, host: Host, runner: Runner, seat: Seat, actions: Iterable[Action], panels: Iterable[Panel]
    ) -> None:
        """`actions` and `panels` are those that every game has."""
        super().__init__(host)
        self.runner, self.seat, self.seat_view = runner, seat, SeatView(runner, seat)
        self.actions, self._shared_panels = {each.verb.name: each for each in actions}, tuple(panels)
        self.board, self.targets = Board(), Targets()
        self.as_players = False
        """The narrator is previewing what the players see."""
        self.acting: list[int] = []
        """Those chosen to act in place of whoever has the turn."""
        self.acts_once = False
        """They were picked out of turn, so after one action the keys go back to whoever has it."""
        self.put_off: set[tuple[int, int]] = set()
        """The owed tests that are not to be announced, each as a round and its id."""
        self.noted: tuple[int, list[Text]] | None = None
        """The reminders that Escape took off the screen, and their step."""
        self.forceable = ""
        """The line that the rules last refused."""
        self.on_close: list[Callable[[], object]] = []
        recent = runner.save.timeline.steps[-_RECALLED_STEPS:] if seat.narrates else []
        self.history = list(dict.fromkeys(step.line for step in recent))
        self.rebind()

    @property
    def view(self) -> View:
        return self.runner.view("players") if self.as_players else self.seat_view.view

    def another(self, runner: Runner) -> Encounter:
        """The narrator's hold on another save."""
        raise NotImplementedError

    def switch_to(self, path: Path) -> None:
        """Takes the table, with its guests, to that save."""
        old, new = self.runner.save, Save.read(path)
        new.claim()
        self.runner.switch_to(new)
        old.close()

    def context(self) -> Context:
        return self.runner.context(self.seat)

    def panels(self) -> list[Panel]:
        everything = (*self._shared_panels, *self.runner.game.panels)
        return [each for each in everything if self.seat.narrates or each.for_players]

    def rebind(self) -> None:
        """Reads the verbs and keys again, after a change of game, role or settings."""
        self.viewer.learn(self.runner.game)
        self.bound_to = (self.runner.vocabulary, self.seat.role)
        own = (each.verb for each in self.actions.values() if each.typed)
        self.vocabulary = Vocabulary(
            [
                *filter(self.seat.may_use, self.runner.vocabulary.verbs),
                *(verb for verb in own if self.seat.narrates or verb.for_players),
            ]
        )
        self.keymap = Keymap(self.vocabulary.verbs, self.panels(), self.viewer.settings.keys)

    def edit(self, text: str) -> None:
        self.enter(CommandLine(self, self, text))

    def ask(self, line: str) -> None:
        """Opens the form of the line's verb, filled in as far as the line goes."""
        verb = self.vocabulary.find(_first_word(line))
        if verb and (verb.params or verb.fields):
            self.enter((PowerForm if verb.name in WRITING_VERBS else Form)(self, self, verb, line))
        else:
            self.edit(line)

    def run(self, line: str) -> None:
        """Carries out a command line, the screen's own or the runner's. Raises `Refusal`."""
        # A verb that is not this seat's goes to the runner all the same, whose refusal says why.
        name, own = _first_word(line), self.vocabulary
        verb = own.find(name) or self.runner.vocabulary.find(name) or own.verb_of(line)
        action = self.actions.get(verb.name)
        if action and action.typed and verb is action.verb:
            action.typed(self, self.vocabulary.parse(line, self.context()).arguments)
            self.did(verb.name)
        else:
            line = self.with_actors(line)
            self._settle(line, partial(self.seat_view.submit, line, making_way=True))

    def answer(self, pending: Pending, answer: Answer | None) -> None:
        self._settle(pending.line, partial(self.seat_view.answer, pending, answer, making_way=True))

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
        return line if any(token.key == "by" for token in tokenise(line)) else Command(line, by=actors).line

    def show_panel(self, panel: Panel) -> PanelDialog:
        name = f"screen-{panel.id}"
        self.did(name)
        key = self.keymap.key_of(name)
        return self.show_page(
            panel.title, lambda inputs: panel.build(self.view, inputs), panel.searchable, key
        )

    def show_page(
        self, title: Words, build: Callable[[Inputs], Page], searchable: bool = False, closing_key: str = ""
    ) -> PanelDialog:
        panel = PanelDialog(self, title, build, self.push, searchable, closing_key)
        self.enter(panel)
        return panel

    def push(self, button: Button) -> None:
        if button.edits:
            self.ask(button.line)
        elif button.unasked:
            self._settle(button.line, partial(self.runner.submit, button.line, self.seat, making_way=True))
        else:
            self.run(button.line)

    def work_out(self, search: Callable[[], T], then: Callable[[T], object]) -> None:
        """A search within this seat's budget. If it would keep guests waiting, only this seat's keys wait."""

        def work() -> T:
            with self.seat.working():
                return search()

        deliberation = Deliberation(self.runner.state, work) if self.runner.seats else None
        if deliberation and not deliberation.ends_quickly():
            self._wait_for(deliberation.wait, lambda: then(deliberation.result()))
        else:
            then(deliberation.result() if deliberation else work())

    def _wait_for(self, wait: Callable[[], None], go_on: Callable[[], object]) -> None:
        self.tell(_("Working it out…"), "dim")
        self.host.in_background(wait, lambda _none: self.perform(go_on), holding_keys=True)

    def _settle(self, line: str, attempt: Callable[[], Done | Pending]) -> None:
        self.forceable = ""
        try:
            result = attempt()
        except SetAside as aside:
            self._wait_for(aside.wait, partial(self._settle, line, aside.resume))
            return
        except Illegal as illegal:
            if not self.seat.narrates:
                raise
            self.forceable = line
            advice = _("{key} does it anyway.", key=self.voice.key(self.keymap.key_of("force")))
            raise Illegal(joined(illegal.reason, advice, by=" ")) from None
        if isinstance(result, Done):
            self.board.log_back = 0
            verb = self.runner.vocabulary.verb_of(line)
            if verb.acts and self.acts_once:
                self.acting = []
            self.did(verb.name)
            if result.notice:
                self.tell(result.notice)

    def did(self, action: str) -> None:
        """Called with the name of each action that is carried out."""


def _first_word(line: str) -> str:
    return next(iter(line.split()), "")

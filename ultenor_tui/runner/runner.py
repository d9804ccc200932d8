"""The one writer. The keyboard, scripts and guests all give their commands here."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from ultenor_tui.commands.parse import rebind
from ultenor_tui.commands.verbs.shared import vocabulary_of
from ultenor_tui.core.answers import Answers, Overtaken
from ultenor_tui.core.decide import Decision, decide
from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.events import Event, Said, Step
from ultenor_tui.core.fields import REAL_DICE
from ultenor_tui.core.log import entries
from ultenor_tui.core.questions import Answer, Question, Roll
from ultenor_tui.core.secrecy import Audience, known_to_players
from ultenor_tui.core.state import State
from ultenor_tui.core.text import Phrase, Text, _
from ultenor_tui.core.verbs import Call, Context
from ultenor_tui.core.view import View
from ultenor_tui.runner.chores import UNDOING, Chore
from ultenor_tui.runner.keeping import KEEPING
from ultenor_tui.runner.pending import Pending, parties_to
from ultenor_tui.runner.seats import Seat, require_permission, require_verb
from ultenor_tui.runner.shelf import Shelf
from ultenor_tui.store.save import Save
from ultenor_tui.systems import game_or_stand_in

NARRATOR = Seat()
CANCELLED = Phrase("cancelled", "The narrator cancels a command whose dice had fallen")


class Done(Struct, frozen=True):
    step: Step | None = None
    notice: Text | None = None


class Runner:
    def __init__(self, save: Save) -> None:
        self.seats: list[Seat] = []
        """The guests who are connected."""
        self.players_locked = False
        self._listeners: list[Callable[[], None]] = []
        self._chores = {chore.verb.name: chore for chore in (*UNDOING, *KEEPING)}
        self.switch_to(save)

    def switch_to(self, save: Save) -> None:
        """Goes on with another save. Whoever is listening comes along."""
        self.save, self.game = save, game_or_stand_in(save.timeline.state.system)
        self.pending: list[Pending] = []
        self._views: dict[Audience, tuple[State, View]] = {}
        self._opened = (0, 0)
        self.add_chores(())
        self.announce()

    def add_chores(self, chores: Iterable[Chore]) -> None:
        self._chores |= {chore.verb.name: chore for chore in chores}
        self.vocabulary = vocabulary_of(self.game, *(chore.verb for chore in self._chores.values()))

    @property
    def state(self) -> State:
        return self.save.timeline.state

    def view(self, audience: Audience = "narrator") -> View:
        """The same object for as long as nothing changes."""
        state, cached = self.state, self._views.get(audience)
        if cached is None or cached[0] is not state:
            cached = self._views[audience] = state, View(self.game, state, audience, self.save.timeline.steps)
        return cached[1]

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Calls the listener after any change, until what is given back is called."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def announce(self) -> None:
        for listener in list(self._listeners):
            listener()

    def refresh(self) -> None:
        """Takes in what another writer has done to the save."""
        if self.save.refresh():
            self.announce()

    def context(self, seat: Seat) -> Context:
        return Context(self.game, self.view(seat.audience).state, Shelf(self.game, self.save, not seat.name))

    def submit(self, line: str, seat: Seat = NARRATOR, asking: bool = False) -> Done | Pending:
        """Without `asking`, every question takes the app's dice or its default. Raises `Refusal`."""
        call = self.understand(line, seat)
        if chore := self._chores.get(call.verb.name):
            notice = chore.run(self, call, seat)
            self.announce()
            return Done(notice=notice)
        answers = Answers(call.args, self._dice(), self._needs_a_person if asking else lambda question: False)
        return self._go_on(Pending(call.line, seat, answers, parties_to(self.state, call)), call)

    def answer(self, pending: Pending, answer: Answer | None) -> Done | Pending:
        """None leaves it to the app's dice or the default. If this is refused, the command is dropped."""
        if pending not in self.pending or pending.question is None:
            raise Overtaken
        self.pending.remove(pending)
        try:
            call = self.understand(pending.line, pending.seat)
            if parties_to(self.state, call) != pending.parties:
                raise Overtaken
            pending.answers.give(pending.question, answer)
            return self._go_on(pending, call)
        except Refusal:
            self.announce()
            raise

    def cancel(self, pending: Pending, seat: Seat = NARRATOR) -> None:
        if pending.has_thrown and not seat.narrates:
            raise Refusal(_("The dice have fallen, so only the narrator can cancel this."))
        if pending in self.pending:
            self.pending.remove(pending)
            if entries(pending.events, "narrator") and pending.has_thrown and self.save.writable:
                unseen = not entries(pending.events, "players")
                self.save.append(Step("cancel", (Said(CANCELLED(), "warning", unseen),), unseen, seat.name))
            self.announce()

    def preview(self, line: str, seat: Seat = NARRATOR) -> Decision | None:
        """How far the line gets before any die falls. Nothing is kept. Raises `Refusal` as it would."""
        call = self.understand(line, seat)
        if call.verb.rule is None:
            return None
        blind = {key: value for key, value in call.args.items() if key not in ("dice", "total", "result")}
        return decide(self.game, self.state, call, Answers(blind, SeededDice(0, 0), lambda question: True))

    def perform(self, title: str, calls: Iterable[Callable[[Context], Call]]) -> Step:
        """Several calls as one step. Each is made from the state that those before it leave."""
        state, dice, shelf = self.state, self._dice(), self.context(NARRATOR).shelf
        events: list[Event] = []
        for make_call in calls:
            call = make_call(Context(self.game, state, shelf))
            if call.verb.rule is None:
                raise Refusal(_("“{verb}” cannot be used here.", verb=call.verb.name))
            decision = decide(self.game, state, call, Answers(call.args, dice))
            state = decision.state
            events += decision.events
        return self._commit(title, Decision(tuple(events), state), NARRATOR)

    def understand(self, line: str, seat: Seat) -> Call:
        require_verb(seat, self.vocabulary.verb_of(line))
        if self.players_locked and not seat.narrates:
            raise Refusal(_("The narrator has paused the players' input."))
        context = self.context(seat)
        call = self.vocabulary.parse(line, context)
        require_permission(seat, context.state, call)
        if seat.narrates:
            return call
        # Names were matched among those whom a player can see, but the rules need the real combatants.
        return rebind(call, self.state)

    def player_of(self, question: Question) -> Seat | None:
        return next((seat for seat in self.seats if question.who and seat.owns(question.who.name)), None)

    def _needs_a_person(self, question: Question) -> bool:
        if not isinstance(question, Roll):
            return True
        if question.by_app or (question.odds and question.odds.chance in (0, 1)):
            return False
        roller = self.state.combatants.get(question.who.id) if question.who else None
        side = "heroes" if roller and roller.is_hero else "foes"
        player = self.player_of(question)
        return REAL_DICE.of(self.state) in (side, "all") if player is None else player.trusted

    def _dice(self) -> SeededDice:
        """No two commands share dice, even those that are given between the same two records."""
        number = self.save.next_number
        self._opened = (number, self._opened[1] + 1 if self._opened[0] == number else 0)
        return SeededDice(self.save.seed, "{}.{}".format(*self._opened))

    def _go_on(self, pending: Pending, call: Call) -> Done | Pending:
        decision = decide(self.game, self.state, call, pending.answers)
        if decision.question is None:
            return Done(self._commit(call.line, decision, pending.seat))
        pending.question, pending.events = decision.question, decision.events
        self.pending.append(pending)
        self.announce()
        return pending

    def _commit(self, line: str, decision: Decision, seat: Seat) -> Step:
        seen = bool(entries(decision.events, "players"))
        seen = seen or known_to_players(self.game, decision.state) != self.view("players").state
        step = Step(line, decision.events, not seen, seat.name)
        try:
            self.save.append(step)
        finally:
            self.announce()
        return step

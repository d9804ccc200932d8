"""The one writer. The keyboard, scripts and guests all give their commands here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ultenor_tui.commands.parse import rebind
from ultenor_tui.commands.verbs.requests import bringing
from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.decide import Decision
from ultenor_tui.core.rules.questions import Answer, Answers, Overtaken
from ultenor_tui.core.rules.secret_stamps import has_secret_effects
from ultenor_tui.core.rules.verbs import Call, Context
from ultenor_tui.core.state.events import Event, Said, Step
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.work import GLANCE, TooMuchWork, limited_to
from ultenor_tui.core.text.words import Name, Text, _, joined
from ultenor_tui.core.views.log import CANCELLED, CANCELLED_RESULT, entries
from ultenor_tui.core.views.players_past import PlayersPast
from ultenor_tui.core.views.secrecy import Audience, known_to_players
from ultenor_tui.core.views.view import GuestView, View
from ultenor_tui.exchange.games.finding import game_to_show
from ultenor_tui.runner.bringing import character_in
from ultenor_tui.runner.deliberation import Deliberation, SetAside
from ultenor_tui.runner.pending import Pending, SeatAnswers, parties_to, shared_out, tells_too_much
from ultenor_tui.runner.permissions import (
    CHAT_VERBS,
    SIGNED_VERBS,
    TYPED_DICE,
    as_told_to,
    decide_discreetly,
    discreetly,
    permitted,
    require_verb,
)
from ultenor_tui.runner.resuming import WaitingFile, parties_text, seats_in, share_of
from ultenor_tui.runner.save_verbs import SAVE_VERBS
from ultenor_tui.runner.seats import Seat
from ultenor_tui.runner.seen_odds import with_seen_odds, without_secrets
from ultenor_tui.runner.sources import Sources
from ultenor_tui.store.invitations import read_book
from ultenor_tui.store.save import Save
from ultenor_tui.store.waiting_commands import Waiting

NARRATOR = Seat()
_MOST_ASIDES = 5
"""A slow command that others' steps overtake so often is then decided while they wait."""
Decided: TypeAlias = tuple[Decision, Decision]
"""As it is, and with the odds that players may see."""
_BRINGING_COUNTS_AS = 1000
"""Characters of a command line, against a player's pace."""


class Done(Struct, frozen=True):
    step: Step | None = None
    notice: Text | None = None


class Runner:
    def __init__(self, save: Save, language: str = "en") -> None:
        self.language = language
        """The narrator's, for prepared files that give their words in several."""
        self.seats: list[Seat] = []
        """The guests who are connected."""
        self.away: list[Seat] = []
        """Those whose line has dropped, and who are expected back."""
        self.players_locked = False
        self.notices: dict[Seat, Text] = {}
        """What became of a seat's command while it waited. Whoever shows one removes it."""
        self._listeners: list[Callable[[], None]] = []
        self.switch_to(save)

    def switch_to(self, save: Save) -> None:
        """Goes on with another save. Whoever is listening comes along."""
        self.save = save
        self.pending: list[Pending] = []
        self.expected: dict[str, Seat] = {}
        """By name, the guests whose commands or questions were waiting when the save was last left."""
        self._waiting_file = WaitingFile(save)
        self._answers_aside: list[SetAside[Done | Pending]] = []
        """Whoever answered may lose their line before they resume, and the command must not go with it."""
        self._opened = (0, 0)
        self._unspent: dict[tuple[Seat, str], str] = {}
        self._take_up_game()
        if self.state.pack and save.path and save.writable:
            from ultenor_tui.runner.reloading import news_of_an_edit

            save.notices += news_of_an_edit(self.state)
        self.announce()

    def _take_up_game(self) -> None:
        """A step may bring in an edited pack, and an undo the one before. Whatever waits is then stale."""
        self.game, self._pack = game_to_show(self.state), self.state.pack
        self.vocabulary = vocabulary_of(self.game, *(each.verb for each in SAVE_VERBS.values()))
        self._views: dict[Audience, tuple[State, View]] = {}
        self._guest_views: dict[str, tuple[tuple[str, ...], GuestView]] = {}
        while self.pending:
            self._tell_dropped(self.pending.pop(), Overtaken())

    @property
    def state(self) -> State:
        return self.save.timeline.state

    def view(self, audience: Audience = "narrator") -> View:
        """The same object for as long as nothing changes."""
        state, cached = self.state, self._views.get(audience)
        if cached is None or cached[0] is not state:
            timeline = self.save.timeline
            view = View(self.game, state, audience, timeline.steps, PlayersPast(self.game, timeline))
            cached = self._views[audience] = state, view
        return cached[1]

    def view_of(self, seat: Seat) -> View:
        """Its audience's, with whatever is for that guest alone."""
        shared = self.view(seat.audience)
        if seat.narrates:
            return shared
        plays, view = self._guest_views.get(seat.name, ((), None))
        if view is None or view.shared is not shared or plays != seat.plays:
            view = GuestView(shared, seat.name, seat.owns)
            self._guest_views[seat.name] = seat.plays, view
        return view

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Calls the listener after any change, until what is given back is called."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def announce(self) -> None:
        """Brings every waiting command up to the present, then tells the listeners."""
        if self.state.pack != self._pack:
            self._take_up_game()
        if waiting := self._waiting_file.recall():
            self._resume(waiting)
        while stale := next((each for each in self.pending if each.basis is not self.state), None):
            self._catch_up(stale)
        self._waiting_file.note(self.pending, self._opened)
        for listener in list(self._listeners):
            listener()

    def suspend(self) -> None:
        """Leaves the waiting commands to the save's next writer, before the guests are seen off."""
        self._waiting_file.close()
        self.pending.clear()
        self._answers_aside.clear()

    def refresh(self) -> None:
        """Takes in what another writer has done to the save, and any slow answer that nobody has resumed."""
        if self.save.refresh():
            self.announce()
        for aside in [each for each in self._answers_aside if each.deliberation.is_over]:
            self._answers_aside.remove(aside)
            with suppress(Refusal, SetAside):
                aside.resume()

    def context(self, seat: Seat) -> Context:
        state, sources = self.view_of(seat).state, Sources(self.game, self.save, not seat.name)
        guests = partial(self._guests_known_to, seat)
        return Context(self.game, state, sources, from_player=not seat.narrates, guests=guests)

    def understand(self, line: str, seat: Seat) -> Call:
        require_verb(seat, self.vocabulary.verb_of(line))
        self.require_unlocked(seat)
        context = self.context(seat)
        call = self.vocabulary.parse(line, context)
        return call if seat.narrates else permitted(self.game, seat, call, context.state, self.state)

    def require_unlocked(self, seat: Seat) -> None:
        if self.players_locked and not seat.narrates:
            raise Refusal(_("The narrator has paused the players' input."))

    def submit(
        self, line: str, seat: Seat = NARRATOR, asking: bool = False, making_way: bool = False
    ) -> Done | Pending:
        """Without `asking`, a narrator's questions take the app's dice or defaults. Raises `Refusal`.

        With `making_way`, one that would keep guests waiting raises `SetAside`.
        """
        call = self.understand(line, seat)
        if save_verb := SAVE_VERBS.get(call.verb.name):
            outcome = save_verb.run(self, call, seat)
            if not isinstance(outcome, Call):
                self.announce()
                return Done(notice=outcome)
            call = outcome
        self._require_patience(call, seat)
        calls = shared_out(call, self.state, self.player_of) if asking else [call]
        for share in calls[1:]:
            self._rehearse(share, seat, seat.most_work)
        asides = self._asides(making_way and len(calls) == 1)
        asking = asking or not seat.narrates
        with self._announcing(seat):
            results = [self._go_on(self._open(each, seat, asking), asides) for each in calls]
        return results[0]

    def bring(self, text: str, seat: Seat) -> Done:
        """Offers the narrator the character that the text describes. Raises `Refusal`."""
        if seat.role != "player":
            raise Refusal(_("Only a player brings a character."))
        self.require_unlocked(seat)
        if seat.pace:
            seat.pace.count(text[:_BRINGING_COUNTS_AS])
        character, remarks = character_in(self.game, seat.name, text)
        done = self._go_on(self._open(bringing(character), seat, asking=False))
        assert isinstance(done, Done)
        self.announce()
        return Done(done.step, joined(*remarks, by=" ") if remarks else None)

    def answer(
        self, pending: Pending, answer: Answer | None, seat: Seat = NARRATOR, making_way: bool = False
    ) -> Done | Pending:
        """None leaves it to the app's dice or the default. If it is then refused, the command is dropped."""
        if pending not in self.pending or pending.question is None:
            raise Overtaken
        pending.answers.give(pending.question, answer)
        return self._answered(pending, seat, partial(self._go_on, pending, self._asides(making_way)))

    def _answered(self, pending: Pending, seat: Seat, go_on: Callable[[], Done | Pending]) -> Done | Pending:
        try:
            return go_on()
        except SetAside as aside:
            self._answers_aside.append(
                SetAside(aside.deliberation, partial(self._answered, pending, seat, aside.resume))
            )
            raise self._answers_aside[-1] from None
        except Refusal as refusal:
            if seat is pending.seat:
                raise as_told_to(seat, refusal, self.state) from None
            self._tell_dropped(pending, refusal)
            raise (refusal if seat.narrates else Refusal(_("That command has been dropped."))) from None
        finally:
            self.announce()

    def cancel(self, pending: Pending, seat: Seat = NARRATOR) -> None:
        if not seat.narrates and pending.seat is not seat:
            raise Refusal(_("The table is waiting for your answer."))
        if not seat.narrates and pending.has_thrown:
            raise Refusal(_("The dice have fallen, so only the narrator can cancel this."))
        if pending not in self.pending:
            return
        if (
            pending.has_thrown
            and self.save.writable
            and (pending.seat.name or entries(pending.events, "narrator"))
        ):
            unseen = pending.seat.narrates and not entries(pending.events, "players")
            news = CANCELLED() if pending.has_numbers else CANCELLED_RESULT()
            self.save.append(Step("cancel", (Said(news, "warning", unseen),), unseen, seat.name))
        self.pending.remove(pending)
        if seat is not pending.seat:
            self._tell_dropped(pending, Refusal(_("The narrator cancelled it.")))
        self.announce()

    def reconsider_all(self) -> None:
        """After a change outside the encounter that may answer a question, as a standing answer does."""
        for pending in list(self.pending):
            self._reconsider(pending)
        self.announce()

    def preview(self, line: str, seat: Seat = NARRATOR) -> Decision | None:
        """How far the line gets before any die falls. Nothing is kept. Raises `Refusal` as it would.

        None for a line that searches too long to be tried at every key.
        """
        call = self.understand(line, seat)
        with discreetly(seat, self.state), suppress(TooMuchWork):
            return self._rehearse(call, seat, GLANCE) if call.verb.rule else None
        return None

    def player_of(self, who: Combatant | Name | None) -> Seat | None:
        """While players' input is paused, everyone is the narrator's."""
        if who is None or self.players_locked:
            return None
        return next((seat for seat in (*self.seats, *self.away) if seat.owns(who.name)), None)

    def awaited_player(self, pending: Pending) -> Seat | None:
        """None when the question is the narrator's."""
        who, asked = pending.question.who if pending.question else None, pending.player
        if who is None or pending.is_secret:
            return None
        return asked if asked and asked.owns(who.name) else self.player_of(who)

    def _guests_known_to(self, seat: Seat) -> list[str]:
        """A narrator may also leave a whisper for one who is invited and has not come."""
        invited = [guest.name for guest in read_book().guests] if seat.narrates else []
        here = [each.name for each in (*self.seats, *self.away)]
        return [name for name in dict.fromkeys([*here, *invited]) if name != seat.name]

    def _require_patience(self, call: Call, seat: Seat) -> None:
        for pending in self.pending:
            if pending.seat is seat and not seat.narrates and call.verb.name not in CHAT_VERBS:
                raise Refusal(_("Your last command is still waiting for an answer."))
            if (
                pending.seat is seat
                and pending.line == call.line
                and (player := self.awaited_player(pending))
            ):
                raise Refusal(_("That is already waiting for {name}.", name=player.name))
        if seat.pace and not seat.narrates:
            seat.pace.count(call.line)

    def _rehearse(self, call: Call, seat: Seat, most_work: float) -> Decision:
        blind = {key: value for key, value in call.args.items() if key not in TYPED_DICE}
        answers = Answers(blind, SeededDice(0, 0), lambda question: True)
        with limited_to(most_work):
            decision = decide_discreetly(self.game, self.state, call, answers)
            if seat.narrates or not has_secret_effects(self.state):
                return decision
            return without_secrets(self.game, self.state, call, answers)

    def _open(self, call: Call, seat: Seat, asking: bool) -> Pending:
        dice = self._unspent.pop((seat, call.verb.name), None) or self._fresh_dice()
        answers = SeatAnswers(self, call, seat, SeededDice(self.save.seed, dice), asking)
        return Pending(call, seat, parties_to(self.state, call, seat), dice, answers, self.state)

    def _resume(self, waiting: Waiting) -> None:
        self.pending, self._opened, self.expected = [], waiting.opened, seats_in(waiting)
        self.expected |= {seat.name: seat for seat in (*self.seats, *self.away)}
        for command in waiting.commands:
            seat = self.expected[command.giver.name] if command.giver else NARRATOR
            try:
                call = share_of(self.understand(command.line, seat), command)
                answers = SeatAnswers(self, call, seat, SeededDice(self.save.seed, command.dice), True)
                answers.resume(command.answers, command.open_question)
                pending = Pending(
                    call, seat, parties_to(self.state, call, seat), command.dice, answers, self.state
                )
                if parties_text(pending) != command.parties:
                    raise Overtaken
                pending.player = self.expected[command.asked.name] if command.asked else None
                pending.is_public = command.is_public
                self._go_on(pending)
            except Refusal as refusal:
                self.save.notices.append(_not_done(command.line, refusal))
                if seat is not NARRATOR:
                    self.notices[seat] = _not_done(command.line, Overtaken())

    def _fresh_dice(self) -> str:
        """No two commands share dice, even those that are given between the same two records."""
        number = self.save.next_number
        self._opened = (number, self._opened[1] + 1 if self._opened[0] == number else 0)
        return "{}.{}".format(*self._opened)

    @contextmanager
    def _announcing(self, seat: Seat) -> Iterator[None]:
        waiting, state = len(self.pending), self.state
        try:
            with discreetly(seat, state):
                yield
        finally:
            if len(self.pending) != waiting or self.state is not state or not self.save.writable:
                self.announce()

    def _asides(self, making_way: bool) -> int:
        return _MOST_ASIDES if making_way and self.seats else 0

    def _decided(self, pending: Pending, asides: int, begun: Deliberation[Decided] | None) -> Decided:
        """`asides` is how often it may still be set aside. `begun` counts only if nothing has changed."""
        game, state, save, call, seat = self.game, self.state, self.save, pending.call, pending.seat

        def work() -> Decided:
            with seat.working(counted=pending.question is None and begun is None) as budget:
                decision = decide_discreetly(game, state, rebind(call, state), pending.answers)
                pending.work = max(pending.work, budget.spent)
                return decision, with_seen_odds(game, state, call, pending.answers, decision)

        def resume() -> Done | Pending:
            if pending.question is None:
                self.require_unlocked(seat)
            if self.save is not save or self.game is not game:
                raise Overtaken
            with self._announcing(seat):
                return self._go_on(pending, asides - 1, deliberation)

        if begun and begun.basis is state:
            return begun.result()
        if not asides:
            return work()
        if not (deliberation := Deliberation(state, work)).ends_quickly():
            raise SetAside(deliberation, resume)
        return deliberation.result()

    def _go_on(
        self, pending: Pending, asides: int = 0, begun: Deliberation[Decided] | None = None
    ) -> Done | Pending:
        """Decides it on the present state. Unless that ends in a question, it waits no longer."""
        place = self.pending.index(pending) if pending in self.pending else len(self.pending)
        del self.pending[place : place + 1]
        state, call, seat = self.state, pending.call, pending.seat
        try:
            if parties_to(state, call, seat) != pending.parties:
                raise Overtaken
            decision, seen = self._decided(pending, asides, begun)
            if decision.question is None:
                return Done(self._commit(call.line, _signed(seen.events, call, seat), decision.state, seat))
        except Refusal:
            # Its dice come up again in the next such command, so a player gains nothing by a refusal.
            if not seat.narrates:
                self._unspent[seat, call.verb.name] = pending.dice
            raise
        pending.basis, pending.events, pending.seen_question = state, seen.events, seen.question
        pending.is_secret = bool(call.args.get("secret")) or tells_too_much(decision.state, decision.question)
        # The same question stays the same object, by which a screen knows that its prompt still holds.
        if pending.answers.put != (put := (len(pending.answers.given), decision.question)):
            pending.answers.put, pending.question = put, decision.question
        pending.player = self.awaited_player(pending)
        pending.is_public = pending.is_public or pending.player is not None or not seat.narrates
        self.pending.insert(place, pending)
        return pending

    def _catch_up(self, pending: Pending) -> None:
        """One that would search at length after every step keeps its question until that is answered."""
        if pending.work > GLANCE and parties_to(self.state, pending.call, pending.seat) == pending.parties:
            pending.basis = self.state
        else:
            self._reconsider(pending)

    def _reconsider(self, pending: Pending) -> None:
        try:
            self._go_on(pending)
        except Refusal as refusal:
            self._tell_dropped(pending, refusal)

    def _tell_dropped(self, pending: Pending, refusal: Refusal) -> None:
        self.notices[pending.seat] = _not_done(pending.line, as_told_to(pending.seat, refusal, self.state))

    def _commit(self, line: str, events: tuple[Event, ...], after: State, seat: Seat) -> Step:
        seen = bool(entries(events, "players"))
        seen = seen or known_to_players(self.game, after) != self.view("players").state
        step = Step(line, events, not seen, seat.name)
        self.save.append(step)
        return step


def _not_done(line: str, refusal: Refusal) -> Text:
    return joined(_("“{line}” was not done.", line=line), refusal.reason, by=" ")


def _signed(events: tuple[Event, ...], call: Call, seat: Seat) -> tuple[Event, ...]:
    """A player's own words and loose rolls carry their name, so that none passes for the narrator's."""
    if seat.narrates or call.verb.name not in SIGNED_VERBS:
        return events
    return tuple(
        replace(event, text=joined(seat.name, event.text, by=": ")) if isinstance(event, Said) else event
        for event in events
    )

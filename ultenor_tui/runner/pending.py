"""A command that waits for an answer, and whose question it is. It is only data, so any number can wait."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol
from zlib import crc32

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from ultenor_tui.commands.params import CommonArgs
from ultenor_tui.commands.verbs.combat import TEST
from ultenor_tui.commands.verbs.owed_tests import DUE, SETTLE, DueArgs
from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.rules.owed_tests import owed_rolls
from ultenor_tui.core.rules.questions import Answer, Answers, Choose, Overtaken, Question, Roll, Throw
from ultenor_tui.core.rules.secret_stamps import names_unseen
from ultenor_tui.core.rules.verbs import Call, Verb
from ultenor_tui.core.state.events import Event
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Name, _
from ultenor_tui.core.values.fields import REAL_DICE, Field
from ultenor_tui.core.values.kinds import YES_NO
from ultenor_tui.runner.permissions import TYPED_DICE, is_bound_to_turn
from ultenor_tui.runner.seats import Seat

ROLL_FOR_ME = Field("roll", _("Roll without asking me"), YES_NO)


def standing_questions(verbs: Iterable[Verb]) -> list[Field]:
    """All to which a player may leave a standing answer."""
    params = {param.name: param for verb in verbs for param in verb.params if param.standing}
    return [
        *(Field(name, param.standing, param.kind, names=param.names) for name, param in params.items()),
        ROLL_FOR_ME,
    ]


class Players(Protocol):
    """What the answers need of the runner."""

    @property
    def state(self) -> State: ...

    def player_of(self, who: Name | None) -> Seat | None: ...


class SeatAnswers(Answers):
    """One command's answers, where each player speaks for their own combatants and for nobody else."""

    def __init__(self, runner: Players, call: Call, seat: Seat, dice: SeededDice, asking: bool) -> None:
        super().__init__(call.args, dice, lambda question: asking and self._needs_a_person(question))
        self._runner, self._giver, self._in_secret = runner, seat, bool(call.args.get("secret"))
        self._takes_defaults = call.verb is SETTLE
        self._asks_once = call.verb.asks_once
        self._left_to_the_app: set[Seat | None] = set()
        self.put: tuple[int, Question] | None = None
        """The question that is open, and how many were answered before it."""
        self._earlier: deque[tuple[str, Answer]] = deque()
        self._was_open: tuple[int, str] | None = None

    def resume(self, earlier: Iterable[tuple[str, Answer]], open_question: str) -> None:
        """With the answers given under the save's last writer, each by its question's fingerprint."""
        self._earlier = deque(earlier)
        self._was_open = len(self._earlier), open_question

    def to(self, question: Question) -> Answer | None:
        if self._earlier and self._next == len(self.given):
            asked, answer = self._earlier.popleft()
            if asked != fingerprint(question):
                raise Overtaken
            # Typed dice and the app's are used up as they were, so that the next to fall are the same.
            self._from_arguments(question)
            if isinstance(answer, Throw) and answer.by_app:
                self._unaided(question)
            self.give(question, answer)
        return super().to(question)

    def give(self, question: Question, answer: Answer | None) -> None:
        if self._asks_once and answer is None and isinstance(question, Roll) and self._was_put(question):
            self._left_to_the_app.add(self._runner.player_of(question.who))
        super().give(question, answer)

    def _from_arguments(self, question: Question) -> Answer | None:
        may_speak = self._giver.narrates or (question.who and self._giver.owns(question.who.name))
        answer = super()._from_arguments(question) if may_speak else None
        return (self._standing_choice(question) or self._held_choice(question)) if answer is None else answer

    def _held_choice(self, question: Question) -> str | None:
        """What the same person has already answered for the whole command."""
        if isinstance(question, Roll):
            return None
        player_of = self._runner.player_of
        held = (
            choice.id
            for asked, answer in self.given
            if isinstance(asked, Choose) and asked.key == question.key
            if player_of(asked.who) is player_of(question.who)
            for choice in asked.choices
            if choice.holds and choice.id == answer and any(each.id == answer for each in question.choices)
        )
        return next(held, None)

    def _standing_choice(self, question: Question) -> str | None:
        player = self._runner.player_of(question.who)
        wish = player.standing.get(question.key) if player else None
        return (
            wish if isinstance(question, Choose) and wish in [each.id for each in question.choices] else None
        )

    def _needs_a_person(self, question: Question) -> bool:
        if not isinstance(question, Roll):
            return not self._takes_defaults or question.grave or question.default is None
        if question.needs_nobody or self._takes_defaults:
            return False
        state, player = self.state or self._runner.state, self._runner.player_of(question.who)
        if player and ROLL_FOR_ME.kind.write(True) == player.standing.get(ROLL_FOR_ME.id):
            return False
        if self._was_put(question):
            return True
        if player in self._left_to_the_app:
            return False
        if player is None or self._in_secret or tells_too_much(state, question):
            roller = state.combatants.get(question.who.id) if question.who else None
            return REAL_DICE.of(state) in ("heroes" if roller and roller.is_hero else "foes", "all")
        # Throwing for a test is half the fun, but one key a command is enough.
        has_had_a_say = player is self._giver or any(
            asked.who == question.who for asked, _answer in self.given
        )
        return player.trusted or (question.odds is not None and not has_had_a_say)

    def _was_put(self, roll: Roll) -> bool:
        """A roll that somebody has been asked for stays theirs, whatever changes meanwhile."""
        if self.put is None:
            return self._was_open == (len(self.given), roll.key)
        place, asked = self.put
        return (place, asked.key, asked.who) == (len(self.given), roll.key, roll.who)


def fingerprint(question: Question) -> str:
    return f"{crc32(encode(question)):08x}"


def tells_too_much(state: State, question: Question) -> bool:
    """Whether it names someone whom the players cannot see."""
    if isinstance(question, Choose):
        words = (question.prompt, *question.details, *(choice.label for choice in question.choices))
    else:
        odds = question.odds
        words = (question.prompt, *((odds.title, odds.remark) if odds else ()))
    return names_unseen(state, (question.who, *words))


def shared_out(call: Call, state: State, player_of: Callable[[Combatant], Seat | None]) -> list[Call]:
    """A test asked of several becomes a command for each player, so that none waits for another."""
    whom = call.args.get("who") if call.verb.name in (TEST.name, DUE.name) else None
    if not isinstance(whom, list) or any(map(call.args.get, (*TYPED_DICE, "skip", "only", "secret"))):
        return [call]
    if call.verb.name == DUE.name:
        owing = {
            entry.who
            for owed in owed_rolls(state)
            if owed.ripe or not DueArgs(call.args).now
            for entry in owed.entries
        }
        whom = [who for who in whom if who.id in owing]
    shares: dict[Seat | None, list[Combatant]] = {}
    for who in whom:
        shares.setdefault(player_of(who), []).append(who)
    if len(shares) < 2:
        return [call]
    return [replace(call, args=call.args | {"who": share}) for share in shares.values()]


class Pending(Struct, eq=False):
    call: Call
    seat: Seat
    parties: tuple[object, ...]
    dice: str
    """What its dice derive from, with the save's seed."""
    answers: SeatAnswers
    basis: State
    """The state on which it was last decided."""
    question: Question | None = None
    seen_question: Question | None = None
    """The same, with the odds that players read."""
    events: tuple[Event, ...] = ()
    """What has come of it so far. None of it is in force yet."""
    is_secret: bool = False
    """Its question names someone whom the players cannot see."""
    player: Seat | None = None
    """To whom the question was put. It waits for them through a pause, and even if they leave."""
    is_public: bool = False
    """A player gave it or has been asked about it, so the players know that it is under way."""
    work: float = 0
    """The most searching that deciding it has taken."""

    @property
    def line(self) -> str:
        return self.call.line

    @property
    def has_thrown(self) -> bool:
        return any(isinstance(question, Roll) for question, _answer in self.answers.given)

    @property
    def has_numbers(self) -> bool:
        """Whether any roll was answered with more than a bare pass or fail."""
        throws = (answer for _question, answer in self.answers.given if isinstance(answer, Throw))
        return any(throw.faces or throw.total is not None for throw in throws)


def parties_to(state: State, call: Call, seat: Seat) -> tuple[object, ...]:
    """Its actor and all whom it names. If these change while it waits, it is no longer the same command."""

    def standing(id_: int | None) -> object:
        who = None if id_ is None else state.combatants.get(id_)
        return who and (who.id, bool(who.out), seat.narrates or who.visible)

    named = [standing(who.id) for who in _combatants(list(call.args.values()))]
    if is_bound_to_turn(call.verb):
        return (state.turns, standing(state.active), *named)
    if call.verb.acts and not (CommonArgs(call.args).by and seat.narrates):
        return (standing(state.active), *named)
    return tuple(named)


def _combatants(value: object) -> Iterator[Combatant]:
    if isinstance(value, Combatant):
        yield value
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from _combatants(item)

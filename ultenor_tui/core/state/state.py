"""An encounter at one moment. Nothing here is ever changed in place."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from ultenor_tui.core.table.terrain import Point, Table, blank_table
from ultenor_tui.core.text.words import GENDERS, Name, Record, Text, Words

Value: TypeAlias = Any
"""Plain JSON: lists rather than tuples, and text keys, so that it reads back as it was written."""
Values: TypeAlias = dict[str, Value]
Side: TypeAlias = Literal["heroes", "foes", "neutral"]
Phase: TypeAlias = Literal["setup", "stealth", "running", "ended"]
Edge: TypeAlias = Literal["start", "end"]
When: TypeAlias = Literal["now", "round", "fight"]


class TurnTimer(Record, frozen=True, tag="turn", tag_field="t"):
    """An edge of a combatant's turn in some round; of the round itself when `anchor` is None."""

    round: int
    edge: Edge
    anchor: int | None


class ClockTimer(Record, frozen=True, tag="clock", tag_field="t"):
    second: int


Timer: TypeAlias = TurnTimer | ClockTimer


class Effect(Record, frozen=True):
    id: int
    what: str
    """A condition's id, or the text as typed."""
    ends: Timer | None = None
    ticks: Timer | None = None
    every: int = 0
    """Rounds from one tick to the next."""
    secret: bool = False
    data: Values = {}


class Combatant(Record, frozen=True):
    id: int
    name: str
    label: str
    side: Side
    kind: str
    """The name without its number."""
    sheet: Values = {}
    marks: Values = {}
    """What the rules remember about it. Never shown to players."""
    effects: tuple[Effect, ...] = ()
    actions: dict[str, int] = {}
    """How many of each kind it has spent this round."""
    at: Point | None = None
    initiative: int | None = None
    group: int | None = None
    out: str = ""
    """Why it is out of the fight."""
    delay: Literal["", "waiting", "ready"] = ""
    hidden: bool = False
    fogged: bool = False
    """Out of every hero's sight while there is fog."""
    provisional: bool = False
    """Players have never seen it, so its label and number may yet change."""

    @property
    def mention(self) -> Name:
        gender = self.sheet.get("gender", "")
        return Name(self.id, self.name, gender if gender in GENDERS else "")

    @property
    def visible(self) -> bool:
        return not (self.hidden or self.fogged)

    @property
    def is_hero(self) -> bool:
        return self.side == "heroes"

    @property
    def actions_used(self) -> int:
        return sum(self.actions.values())

    def opposes(self, other: "Combatant") -> bool:
        return self.side != other.side and "neutral" not in (self.side, other.side)

    def effect(self, what: str, secret: bool | None = None) -> Effect | None:
        """It may be there both in public and in secret. Unless `secret` says which, the public one counts."""
        found = None
        for effect in self.effects:
            if effect.what == what and secret in (None, effect.secret):
                found = found if found and effect.secret else effect
        return found

    def has(self, what: str) -> bool:
        return self.effect(what) is not None

    def conceals(self, what: str) -> bool:
        """Whether it has the effect, and only in secret."""
        return self.has(what) and self.effect(what, secret=False) is None

    @property
    def effects_in_force(self) -> list[Effect]:
        """One that is there both in public and in secret counts once."""
        return [effect for effect in self.effects if effect is self.effect(effect.what)]


class OwedEntry(Record, frozen=True):
    """One cause for which someone owes a test."""

    id: int
    who: int
    test: str
    cause: Words
    when: When = "now"
    round: int = 0
    """The round in which it came to be owed."""
    merges: bool | str = False
    """Tests of one kind and time with the same true value here are one roll for a combatant or its group."""
    secret: bool = False
    data: Values = {}


class OwedRoll(Struct, frozen=True):
    """One roll that is owed: a single entry, or several that merge."""

    who: Combatant
    entries: tuple[OwedEntry, ...]
    ripe: bool
    """Its time has come."""

    @property
    def id(self) -> int:
        return self.entries[0].id

    @property
    def test(self) -> str:
        return self.entries[0].test

    @property
    def when(self) -> When:
        return self.entries[0].when

    @property
    def causes(self) -> list[Words]:
        causes = [entry.cause for entry in self.entries]
        return [cause for index, cause in enumerate(causes) if cause not in causes[:index]]


class Memo(Record, frozen=True):
    """A note that lasts from fight to fight."""

    id: int
    text: str
    secret: bool = False
    done: bool = False


class Term(Record, frozen=True):
    """One part of the number needed."""

    value: int
    label: Words = ""
    secret: bool = False


class Odds(Record, frozen=True):
    """A test before the dice fall. `needed` is what the dice must show; the terms add up to it."""

    title: Text
    needed: int | None
    chance: float | None
    terms: tuple[Term, ...] = ()
    compare: Literal[">=", "<="] = ">="
    remark: Words = ""


class Outcome(Record, frozen=True):
    """A test after the dice fell. `total` is None when only pass or fail was given."""

    who: Name
    odds: Odds
    success: bool
    total: int | None = None
    faces: tuple[int, ...] = ()
    verdict: Words = ""
    """Said in place of plain success or failure."""
    working: Words = ""
    """How every handful fell, where `faces`, which are those of the first, do not make the total."""


class State(Struct, frozen=True, gc=False):
    system: str
    title: str = ""
    house: Values = {}
    step: int = 0
    seen_step: int = 0
    """How many of the steps the players saw."""
    phase: Phase = "setup"
    round: int = 0
    turns: int = 0
    """How many turns have begun, which tells one turn from any other."""
    clock: int = 0
    active: int | None = None
    order: tuple[int, ...] = ()
    passed: frozenset[int] = frozenset()
    """Those whose place in the order this round has reached."""
    begun: frozenset[int] = frozenset()
    """Those whose start-of-turn rules have run this round."""
    combatants: dict[int, Combatant] = {}
    due: tuple[OwedEntry, ...] = ()
    options: Values = {}
    marks: Values = {}
    """What the rules remember about the encounter. Never shown to players."""
    table: Table = blank_table()
    remembered: Table | None = None
    """The table as the players last saw each part of it, while there is fog."""
    last_id: int = 0
    campaign: str = ""
    memos: tuple[Memo, ...] = ()
    """The open ones, the oldest first."""
    first_midnight: int | None = None
    """What the clock read as day 1 began, once the campaign has days and hours."""
    pack: str = ""
    """The rules themselves, when the game is a user's own pack."""

    @property
    def fighting(self) -> bool:
        return self.phase in ("stealth", "running")

    @property
    def current(self) -> Combatant | None:
        return None if self.active is None else self.combatants.get(self.active)

    def standing(self) -> list[Combatant]:
        return [who for who in self.combatants.values() if not who.out]

    def enemies(self, of: Combatant) -> list[Combatant]:
        return [who for who in self.combatants.values() if not who.out and who.opposes(of)]

    def companions(self, of: Combatant) -> list[Combatant]:
        """The others on its side, those who are out included."""
        return [who for who in self.combatants.values() if who.side == of.side and who.id != of.id]

    def group_of(self, member: Combatant) -> list[Combatant]:
        """All who share its turn, itself and those who are out included."""
        if member.group is None:
            return [self.combatants[member.id]]
        return [who for who in self.combatants.values() if who.group == member.group]

    def has_turn(self, who: Combatant) -> bool:
        current = self.current
        if current is None:
            return False
        return who.id == current.id or (who.group is not None and who.group == current.group)

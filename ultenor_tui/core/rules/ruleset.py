"""A game as its rules see it (`Ruleset`), and what each rule is handed (`Play`). Each refers to the other."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from pathlib import Path
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, cast

from msgspec import Struct
from msgspec.structs import force_setattr
from typing_extensions import TypeVar

from ultenor_tui.core.errors import Illegal, Refusal
from ultenor_tui.core.rules.conditions import Condition
from ultenor_tui.core.rules.questions import Question
from ultenor_tui.core.state.events import Event, Said
from ultenor_tui.core.state.state import Combatant, Effect, Odds, OwedRoll, Side, State, Value, Values
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.words import Cell, Phrase, Text, Tone, Words, _
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.values.fields import (
    GENDER,
    JOTTINGS,
    NOTES,
    SHARED_OPTIONS,
    SIZE,
    XP,
    Field,
    defaults_of,
    summed_changes,
    with_shared_fields,
)
from ultenor_tui.core.values.house import House

T = TypeVar("T")
Rule: TypeAlias = Generator[Event | Question, Any, T]
"""A rule yields events, which are applied at once, and questions, whose answers it is sent."""

MOST_TICKS_AT_ONCE = 1000
FORCED = Phrase("forced", "The narrator overrides the rules.")


Given = TypeVar("Given", bound=Arguments, default=Arguments, covariant=True)


class Play(Generic[Given]):
    """A rule annotated `Play[DamageArgs]` has those `args`, and gives its verb those parameters."""

    if not TYPE_CHECKING:  # Every rule subscripts it at every start, and `Generic`'s own way is slow.
        __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, game: Ruleset, state: State, args: Mapping[str, Any]) -> None:
        self.game, self.state = game, state
        self.args = cast("Given", args if isinstance(args, Arguments) else Arguments(args))
        self._overridden = False

    def now(self, who: Combatant) -> Combatant:
        """The combatant as it is at present. One that a rule holds is stale after any event."""
        return self.state.combatants[who.id]

    def new_id(self) -> int:
        """For a combatant, an effect or an owed test. It is taken once its event is yielded."""
        return self.state.last_id + 1

    @property
    def mod(self) -> int:
        return self.args.mod or 0

    def forbid(self, reason: Text) -> Rule[None]:
        """Refuses the command, unless the narrator forced it."""
        if not self.args.force:
            raise Illegal(reason)
        if not self._overridden:
            self._overridden = True
            yield Said(FORCED(), "warning")

    def actors(self) -> list[Combatant]:
        """Those named by `by=`, or else whoever has the turn."""
        if named := self.args.get("by"):
            return [self.now(who) for who in named]
        if self.state.current is None:
            raise Refusal(_("Nobody has the turn. Start the fight, or say who acts with by=NAME."))
        return [self.state.current]


def nothing() -> Rule[None]:
    """A rule that does nothing."""
    yield from ()


class Exit(Struct, frozen=True):
    """A reason for being out of the fight."""

    id: str
    label: Words
    tone: Tone = "rout"
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "names", aliases("exit", self.id, *self.names, stacklevel=2))


class OwedTest(Struct, frozen=True):
    """A test that may be owed: its odds, and the rule that rolls it."""

    id: str
    label: Words
    odds: Callable[[State, OwedRoll], Odds]
    roll: Callable[[Play, OwedRoll], Rule[None]]
    panel: str = ""
    """The panel that shows it in full."""


class Stride(Struct, frozen=True):
    """A way to move, and how many centimetres it goes."""

    verb: str
    label: Words
    length: float


class Ruleset:
    """All of a game that the engine asks about or calls. A plug-in subclasses `Game`, which adds the rest.

    Rules reach the state through `play`. The rest must be pure, and cheap enough to call at every key.
    """

    id = ""
    title = ""
    metres_per_cm = 0.0
    """For a game whose own distances are in metres."""
    fields: tuple[Field, ...] = (SIZE, NOTES, GENDER, XP, JOTTINGS)
    weapon_fields: tuple[Field, ...] = ()
    options: tuple[Field, ...] = SHARED_OPTIONS
    conditions: tuple[Condition, ...] = ()
    exits: tuple[Exit, ...] = ()
    owed_tests: tuple[OwedTest, ...] = ()
    house: House[Any] | None = None
    folder: Path | None = None
    """Holds `locales/`, and the shipped creatures in `creatures.toml`."""
    adds_shipped = False
    """Whether `add NAME` alone gives a shipped creature's sheet. Otherwise that takes `like=`."""
    demo = ""
    """A prepared encounter: a file in `folder`, or among the shipped examples."""
    usual_action = "standard"
    move_action = "standard"

    @property
    def shown_title(self) -> Words:
        """Its title on screen, where one that describes the game may be translated."""
        return self.title

    def __init_subclass__(cls, **options: Any) -> None:
        """Some fields belong to no rule, so a sheet has them however the game gives its own."""
        super().__init_subclass__(**options)
        if isinstance(cls.fields, (tuple, list)):
            cls.fields = with_shared_fields(cls.fields)
        if own := vars(cls).get("sheet_fields"):
            cls.sheet_fields = lambda self, state: with_shared_fields(own.__get__(self, cls)(state))  # type: ignore[method-assign]

    @property
    def locales(self) -> Path | None:
        return self.folder / "locales" if self.folder else None

    # The sheet

    def sheet_fields(self, state: State) -> Iterable[Field]:
        return with_shared_fields(self.fields)

    def overlay(self, creature: Values, typed: Values) -> Values:
        """A library creature's sheet with the fields typed beside its name."""
        return creature | typed

    def meant_fields(self, columns: Mapping[str, Sequence[str]]) -> Mapping[str, str]:
        """Given a roster's cells by field, the columns that hold another field than their heading names."""
        return {}

    def new_sheet(self, state: State, side: Side, given: Values) -> Values:
        """What a newcomer's sheet stores, so that later changes to defaults leave it alone."""
        return defaults_of(self.fields) | given

    def unhurt_sheet(self, who: Combatant) -> Values:
        """The sheet with what play has taken from its lasting fields given back, for the library."""
        return who.sheet

    def full_sheet(self, state: State, who: Combatant) -> Values:
        """The sheet with its defaults and derived values."""
        return defaults_of(self.fields) | who.sheet

    def changed_sheet(self, state: State, who: Combatant) -> Values:
        """The fields that its effects and items change, as they now count."""
        if not (changes := summed_changes(who)):
            return {}
        sheet = self.full_sheet(state, who)
        now = {each.id: each.plus(sheet.get(each.id), changes) for each in self.sheet_fields(state)}
        return {id_: value for id_, value in now.items() if value != sheet.get(id_)}

    def known_weapons(self, state: State) -> Mapping[str, Values]:
        """Weapons whose values need not be typed."""
        return {}

    def exit_for(self, who: Combatant) -> str:
        """The exit that its sheet and effects call for, if any. The core applies each change in it."""
        return ""

    def sheet_changed(self, play: Play, who: Combatant, key: str, was: Value) -> Rule[None]:
        return nothing()

    def take_damage(self, play: Play, who: Combatant, amount: int) -> Rule[None]:
        """Deals an effect's `harm`. A `Game` plays its own `damage` verb."""
        return nothing()

    def take_healing(self, play: Play, who: Combatant, amount: int) -> Rule[None]:
        """Gives a power's `heal`. A `Game` plays its own `heal` verb."""
        return nothing()

    # Turns and time

    def roll_initiative(self, play: Play, who: Combatant) -> Rule[int | None]:
        """Called once for a group. None where the game has no such number."""
        yield from ()
        return None

    def initiative_set(self, play: Play, who: Combatant) -> Rule[None]:
        """The narrator gave it an initiative by hand, with `init=`."""
        return nothing()

    def initiative_rank(self, state: State, who: Combatant) -> tuple[float, ...]:
        """Higher goes first. What is still tied goes in the order added."""
        return (who.initiative or 0,)

    def takes_turns(self, state: State, who: Combatant) -> bool:
        """Whether it belongs in the queue yet."""
        return True

    def round_began(self, play: Play) -> Rule[None]:
        return nothing()

    def round_ended(self, play: Play) -> Rule[None]:
        return nothing()

    def turn_began(self, play: Play, who: Combatant) -> Rule[None]:
        """Once a round for each who is not out, even if a condition skips the turn."""
        return nothing()

    def turn_ended(self, play: Play, who: Combatant) -> Rule[None]:
        return nothing()

    def fight_ended(self, play: Play) -> Rule[None]:
        return nothing()

    def time_passed(self, play: Play, seconds: int) -> Rule[None]:
        return nothing()

    def effect_ticked(self, play: Play, who: Combatant, effect: Effect) -> Rule[None]:
        return nothing()

    def effect_ticked_often(self, play: Play, who: Combatant, effect: Effect, times: int) -> Rule[None]:
        """Several ticks fell within one wait. A game may deal with them together instead of one by one."""
        for _tick in range(min(times, MOST_TICKS_AT_ONCE)):
            if present := play.now(who).effect(effect.what, effect.secret):
                yield from self.effect_ticked(play, play.now(who), present)

    def effect_expired(self, play: Play, who: Combatant, effect: Effect) -> Rule[None]:
        """Its time ran out, as opposed to its being cleared."""
        return nothing()

    def amended(self, play: Play, before: Combatant, wanted: Combatant) -> Rule[None]:
        """`retract` or `retarget` has moved its counters, with no call to `sheet_changed`.

        `before` is how it stood a moment ago, and `wanted` how the amended step would have left it then.
        """
        return nothing()

    def notice(self, play: Play, before: State) -> Rule[None]:
        """After every command: whatever follows from the state as it now is."""
        return nothing()

    # Acting and moving

    def pay(self, play: Play, who: Combatant, kind: str) -> Rule[None]:
        """Called just before an action is counted: forbid it, or say what it costs."""
        return nothing()

    def own_unit(self) -> tuple[str, float] | None:
        """The unit of its distances, and how many make a centimetre. None if it counts in centimetres."""
        return ("m", self.metres_per_cm) if self.metres_per_cm else None

    def strides(self, state: State, who: Combatant) -> tuple[Stride, ...]:
        """How far its next move could go, shortest first. The first is the shared `move`."""
        return ()

    def leaves_reach(self, play: Play, who: Combatant, enemies: list[Combatant]) -> Rule[None]:
        """Called before a move that takes it out of these enemies' reach."""
        return nothing()

    def attack_range(self, state: State, who: Combatant) -> float:
        """Centimetres between bases for its usual attack. 1 is melee."""
        return 1

    # What the screen shows

    def time_label(self, state: State) -> Words:
        return ""

    def action_pips(self, state: State, who: Combatant) -> Cell:
        """Its action counters in at most six columns. The sheet may be withheld."""
        return Cell(str(who.actions_used))

    def actions_left(self, state: State, who: Combatant) -> Words:
        """What its action counters mean, in two or three words."""
        return ""

    def status(self, state: State, who: Combatant) -> tuple[Cell, ...]:
        """A few short words for its row in the queue, the most telling first."""
        return ()

    def vitals(self, state: State, who: Combatant) -> tuple[tuple[Words, Cell], ...]:
        """Its row on the party board, in place of `status`: headings and cells, the most telling first.

        A narrow screen drops the last columns. A cell with no heading goes among the effects.
        """
        return ()

    def details(self, state: State, who: Combatant) -> tuple[tuple[Cell | Words, ...], ...]:
        """Lines of about 34 columns for the one in focus. Small screens show only the first two."""
        return ()

    def round_seconds(self, state: State) -> int:
        return 10

    def effect_label(self, effect: Effect) -> Words:
        condition = self.condition(effect.what)
        if condition is None and "phrase" in effect.data:
            return Text(effect.data["phrase"])
        return condition.label if condition else effect.what

    def condition(self, what: str) -> Condition | None:
        return next((condition for condition in self.conditions if condition.id == what), None)

    def can_act(self, who: Combatant) -> bool:
        return not who.out and not self.hindrances(who)

    def hindrances(self, who: Combatant) -> list[Effect]:
        """Its effects that skip its turn."""
        return [
            each
            for each in who.effects
            if "skips_turn" in each.data or ((known := self.condition(each.what)) and known.skips_turn)
        ]

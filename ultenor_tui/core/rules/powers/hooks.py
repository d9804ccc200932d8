"""All that the interpreter of powers asks of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from ultenor_tui.core.rules.effects import leave_effect
from ultenor_tui.core.rules.rolls.rolling import roll_expression, told_of
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset, nothing
from ultenor_tui.core.state.state import Combatant, Odds, State, Values
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Text, Words, _, joined
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.values.field_changes import Changes
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import Kind, Member, OneOf, Whole
from ultenor_tui.core.values.power import Difficulty, Power, dice_of, one_of_fields


class Use(NamedTuple):
    """One use of a power. Its combatants are as they stood before it was paid for."""

    who: Combatant
    power: Power
    targets: Sequence[Combatant] = ()
    at: Point | None = None
    """Where it is aimed, if at a place."""
    args: Arguments = Arguments()
    """Those of the command, such as `mod=`."""
    news: Words = ""
    """What the log opens with, for a verb that has words of its own."""
    creature: Values = {}
    """The sheet of what it summons. Empty for the default sheet."""


class Verdict(NamedTuple):
    """How a test or a save went for the one who rolled it."""

    success: bool
    critical: bool = False
    bonus: int = 0
    """What its degree of success adds to the damage."""


class Trial(NamedTuple):
    """A test or a save that is ready: its odds for screens and forecasts, and the rule that rolls it."""

    odds: Odds
    roll: Callable[[Play], Rule[Verdict]]


class Hit(NamedTuple):
    """The damage that reaches one target, before its armour and the like."""

    target: Combatant
    amount: int
    working: Words = ""
    critical: bool = False


class Health(NamedTuple):
    """How far someone is from falling, in the unit of `heal`."""

    left: float
    most: float
    spare: float = 0
    """What else damage must go through, which healing is not for."""

    @property
    def whole(self) -> float:
        return self.left + self.spare


class Way(NamedTuple):
    """One way to pay for a power, such as with a higher slot."""

    words: Words
    pairs: Mapping[str, int]
    """What it adds to the line of `use`."""


class PowerRules:
    """A game subclasses it, and names the subclass as its `power_rules`.

    As it stands, powers have no cost, test or save, and they harm and heal as `damage` and `heal` do.
    """

    points: Words = ""
    """What `cost` is counted in, such as Maná. With none, a power has no `cost`."""
    actions: Kind = Whole(0, 9)
    """How `actions` is typed: as a number of usual actions, or as the id of a kind of action."""
    own_fields: tuple[Field, ...] = ()
    """What else a power may hold. One with the id of a shared field takes its place."""

    def __init__(self, game: Ruleset) -> None:
        self.game = game

    # What can be written

    def saves(self, state: State) -> Iterable[Field]:
        """The fields that `save=` may name. With any, the game supplies `save`."""
        return ()

    def defences(self, state: State) -> Iterable[Field]:
        """The fields of a target that `vs=` may name. With any, the game supplies `test`."""
        return ()

    def fields(self, state: State) -> tuple[Field, ...]:
        """All that a power may hold in this game."""
        saves, defences = tuple(self.saves(state)), tuple(self.defences(state))
        kinds: dict[str, Kind] = {
            Power.actions.id: self.actions,
            Power.range.id: Whole(0, 9999, self.unit),
            Power.size.id: Whole(1, 999, self.unit),
            Power.vs.id: Difficulty(defences),
            Power.save.id: one_of_fields(saves),
            Power.change.id: Changes(self.game.sheet_fields(state)),
        }
        lacking = [] if saves else [Power.save, Power.dc, Power.saved]
        lacking += ([] if defences else [Power.vs]) + ([] if self.points else [Power.cost])
        *shared, notes = (
            replace(each, kind=kinds[each.id]) if each.id in kinds else each
            for each in Power.declared
            if each not in lacking
        )
        return tuple({each.id: each for each in (*shared, *self.own_fields, notes)}.values())

    def ready_made(self) -> Mapping[str, Values]:
        """Powers that anyone can be given by their name alone."""
        return {}

    def fault(self, state: State, power: Power) -> Text | None:
        """What is missing or contradictory among the game's own fields."""
        return None

    @property
    def unit(self) -> str:
        """That of `range` and `size`."""
        return "m" if self.game.metres_per_cm else "cm"

    def centimetres(self, length: int) -> float:
        """On the table, for a length in the game's unit."""
        return length / (self.game.metres_per_cm or 1)

    def amount(self, power: Power, field: Field) -> Words:
        """Its `damage` or its `heal` in the game's words, such as `2d6 DM`."""
        return str(power.stored[field.id])

    def remarks(self, power: Power) -> Iterable[Words]:
        """What the game's own fields add to the sentence that says what it does."""
        return ()

    # Paying

    def as_held(self, who: Combatant, power: Power) -> Power:
        """As it stands for its holder just now, for a power that is cheaper while it is under way."""
        return power

    def ways(self, state: State, who: Combatant, power: Power) -> Sequence[Way]:
        """Those among which keys choose while it is aimed, the usual one first."""
        return ()

    def as_used(self, state: State, use: Use) -> Use:
        """The use as it will be played, for a power that grows with its user or with what is paid."""
        return use

    def actions_of(self, power: Power) -> tuple[str, ...]:
        """The kinds of action that it spends, one after another."""
        actions = 1 if power.actions is None else power.actions
        return (self.game.usual_action,) * actions if isinstance(actions, int) else (actions,)

    def actions_in_words(self, power: Power) -> Words:
        """What it takes of the turn, where the game has better words than the usual ones."""
        return ""

    def price(self, power: Power) -> Words:
        """Its cost in a word or two, for a list."""
        return joined(power.cost, self.points, by=" ") if power.cost else ""

    def pay(self, play: Play, use: Use) -> Rule[Words]:
        """Forbids it or takes its `cost`, and says what is left. It must ask no question."""
        yield from ()
        return ""

    def strain(self, play: Play, use: Use) -> Rule[None]:
        """What else it costs its user, once any test against a difficulty is rolled, pass or fail."""
        return nothing()

    # Reaching its targets

    def is_hostile(self, power: Power) -> bool:
        """Whether it is meant for enemies, so that they are the first to be offered as its targets."""
        is_resisted = bool(power.save) or isinstance(power.vs, str)
        return power.heal is None and (is_resisted or power.damage is not None or power.harm is not None)

    def surrounds(self, power: Power) -> bool:
        """Whether its circle spreads from the edge of its user's base, and leaves its user out."""
        return False

    def can_be_healed(self, who: Combatant) -> bool:
        """False for the dead."""
        return True

    def is_tested(self, use: Use, target: Combatant) -> bool:
        """Whether a `vs` that names a field calls for a test against this target."""
        return target.id != use.who.id

    def test(self, state: State, use: Use, target: Combatant | None) -> Trial:
        """The user's: against the number in `vs` when there is no target, or else against that field."""
        raise NotImplementedError

    def save(self, state: State, use: Use, target: Combatant) -> Trial:
        """The target's test of the field in `save`, against `dc` or the game's own rule."""
        raise NotImplementedError

    # What it does

    def roll_damage(self, play: Play, use: Use, critical: bool) -> Rule[tuple[int, Words]]:
        """The total and its working. It is rolled once for all plain hits, and once for all criticals."""
        dice = dice_of(use.power.damage or 0)
        total, working = yield from roll_expression(use.who, dice, _("Damage"))
        return total, told_of(use.who, joined(str(dice), " (", working, ")", by="")) if dice.dice else ""

    def damage(self, play: Play, use: Use, hits: Sequence[Hit]) -> Rule[None]:
        for hit in hits:
            yield from self.game.take_damage(play, play.now(hit.target), hit.amount)

    def heal(self, play: Play, use: Use, who: Combatant, amount: int, working: Words) -> Rule[None]:
        return self.game.take_healing(play, who, amount)

    def leave_effect(self, play: Play, use: Use, who: Combatant, rounds: int) -> Rule[None]:
        """Puts its `effect` on one target. With 0 rounds it has no end."""
        power = use.power
        yield from leave_effect(
            play, who, self.effect_of(power), rounds, change=power.change, harm=power.harm
        )

    def effect_of(self, power: Power) -> str:
        """The id of the condition that it leaves, or else the text."""
        condition = self._conditions.find(power.effect or "")
        return condition.value if condition else power.effect or power.name

    @cached_property
    def _conditions(self) -> OneOf[str]:
        return OneOf(*(Member(each.id, each.label, each.names) for each in self.game.conditions))

    def conclude(self, play: Play, use: Use, struck: Sequence[Combatant]) -> Rule[None]:
        """Plays the game's own fields. `struck` are those whom it reached and who did not save."""
        return nothing()

    # Choosing, in a forecast

    def health(self, state: State, who: Combatant) -> Health:
        """As it stands, nobody seems to need healing."""
        return Health(inf, inf)

    def loss_from(self, state: State, who: Combatant, damage: float) -> float:
        """The health that it can expect to lose to that much `damage`."""
        return damage

    def is_immune(self, state: State, who: Combatant, power: Power, part: Field) -> bool:
        """Whether that part of the power, its `damage` or its `effect`, would do nothing to it."""
        return False

    def replaces_attack(self, power: Power) -> bool:
        """False for one that leaves its user free to attack too."""
        return bool(self.actions_of(power))

    def is_advisable(self, state: State, who: Combatant, power: Power) -> bool:
        """Whether a tactic may think of it now, supposing that it can be paid for."""
        return True

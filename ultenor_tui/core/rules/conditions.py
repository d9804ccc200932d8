"""The effects that a game's rules know, and what they do to its figures."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import force_setattr

from ultenor_tui.core.state.state import Combatant, Term
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.words import Words


class Condition(Struct, frozen=True):
    """An effect that the rules know. Its label goes into the log, so it is a term or a `Phrase`."""

    id: str
    label: Words
    summary: Words = ""
    names: tuple[str, ...] = ()
    skips_turn: bool = False
    lasting: bool = True
    """False for one that ends with the fight."""
    modifiers: Mapping[str, int] = {}
    """What it adds to each figure, by a name that the game chooses, such as `{"defence": -5}`."""
    change: Mapping[str, int] = {}
    """What it adds to fields of the sheet, by their ids, unless the effect gives its own `change`."""
    harm: str = ""
    """A number or dice, dealt as each of the bearer's turns starts."""

    def __post_init__(self) -> None:
        force_setattr(self, "names", aliases("condition", self.id, *self.names, stacklevel=2))

    def __hash__(self) -> int:
        return hash(self.id)


class Conditions(tuple[Condition, ...]):
    """A game's conditions. A rule asks them about a figure, and so need not know which of them change it."""

    def __new__(cls, *conditions: Condition) -> "Conditions":
        return super().__new__(cls, conditions)

    @cached_property
    def by_id(self) -> dict[str, Condition]:
        return {condition.id: condition for condition in self}

    def label(self, what: str) -> Words:
        """A condition's label, or else the text as it is."""
        return self.by_id[what].label if what in self.by_id else what

    def terms(self, who: Combatant, figure: str, imposed: Iterable[str] = (), sign: int = 1) -> list[Term]:
        """A term for each of its conditions that changes the figure. `imposed` are had without an effect."""
        if not (who.effects or imposed):
            return []
        present = map(
            self.by_id.get, dict.fromkeys([*(each.what for each in who.effects_in_force), *imposed])
        )
        return [
            Term(sign * each.modifiers[figure], each.label, who.conceals(each.id))
            for each in present
            if each and figure in each.modifiers
        ]

    def total(self, who: Combatant, figure: str, imposed: Iterable[str] = ()) -> int:
        """Those terms added up."""
        return sum(term.value for term in self.terms(who, figure, imposed))

    def holds(self, who: Combatant, figure: str) -> bool:
        """For a figure that is true or false, such as "cannot run": whether a condition gives it."""
        return bool(who.effects and self.total(who, figure))

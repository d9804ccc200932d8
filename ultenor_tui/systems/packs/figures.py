"""What the names in a formula stand for."""

from collections.abc import Callable, Mapping
from math import floor
from typing import Any, TypeVar

from ultenor_tui.api.dice import Expression, parse_dice
from ultenor_tui.api.formulas import FormulaError
from ultenor_tui.api.sheets import SIZE, Field, summed_changes
from ultenor_tui.api.state import Combatant, State, Value, Values
from ultenor_tui.api.table import MELEE, measured_bearing
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.format import Source
from ultenor_tui.systems.packs.rulebook import Rulebook, has_formula

Kept = TypeVar("Kept")
OF_ANY_SHEET = ("hero", "foe", "size")
OF_THE_FIGHT = ("round", "fighting", "side_size", "side_out")
_NOTHING: dict[str, Value] = {"number": 0, "flag": False, "dice": 0, "list": ()}


class Figures:
    """One combatant's, each worked out when it is first asked for. `facts` are those of the moment.

    The screen reads them too, so one that cannot be worked out, as after a division by zero, counts as 0.
    """

    def __init__(self, book: Rulebook, who: Combatant, state: State | None = None, **facts: Any) -> None:
        self.book, self.who, self.state, self.facts = book, who, state, facts
        self._known = facts.copy()
        self._of_sheet = _shared(book, who)

    def __getitem__(self, name: str) -> Any:
        if name in self._of_sheet:
            return self._of_sheet[name]
        if name not in self._known:
            self._known[name] = self._find(name)
        return self._known[name]

    def plus(self, **facts: Any) -> "Figures":
        return Figures(self.book, self.who, self.state, **self.facts | facts)

    def of(self, who: Combatant, state: State | None = None, **facts: Any) -> "Figures":
        """The same facts, with this combatant's sheet."""
        return Figures(self.book, who, state or self.state, **self.facts | facts)

    def number(self, source: Source) -> int:
        try:
            return self.book.formula(source).number(self) if isinstance(source, str) else int(source)
        except FormulaError:
            return 0

    def holds(self, source: Source) -> bool:
        return bool(self.value(source))

    def value(self, source: Source) -> Any:
        try:
            value = self.book.formula(source).value(self) if isinstance(source, str) else source
        except FormulaError:
            return 0
        return floor(value) if isinstance(value, float) else value

    def lasting(self, source: Source) -> Any:
        """The value of a formula that reads the sheet alone, which need not be worked out again."""
        return kept(self.book, self.who, f"={source}", lambda: self.value(source))

    def dice(self, source: Source) -> Expression:
        """Refused if it cannot be worked out, since only a command rolls dice."""
        return self.book.formula(source).dice(self)

    def _find(self, name: str) -> Any:
        pack = self.book.pack
        if name in pack.fields or name in pack.derived:
            value = self._on_sheet(name) if name in pack.fields else self.value(pack.derived[name])
            return self._of_sheet.setdefault(name, self._under_conditions(name, value))
        owner, dot, rest = name.partition(".")
        if not dot:
            return self._built_in(name)
        if owner in self.facts:
            return self.facts[owner][rest]
        return (lambda what: False) if rest == "has" else None

    def _on_sheet(self, name: str) -> Any:
        field, source = self.book.fields[name], self.book.pack.fields[name]
        value = self.who.sheet.get(name, field.default)
        if source.kind != "number":
            return _readable(source, value)
        if value is None and has_formula(source):
            value = self.number(source.default or 0)
        elif value is None:
            value = self[source.full] if source.full else 0
        return field.plus(value, summed_changes(self.who))

    def _under_conditions(self, name: str, value: Any) -> Any:
        if name in self.book.altered:
            for id_ in conditions_on(self.book, self.who):
                if (source := self.book.pack.conditions[id_].set.get(name)) is not None:
                    self._known[name] = value  # Its own formula reads what it was so far.
                    value = self.number(source)
        return value

    def _built_in(self, name: str) -> Any:
        who, state = self.who, self.state
        match name:
            case "hero":
                return who.is_hero
            case "foe":
                return who.side == "foes"
            case "size":
                return SIZE.on(who)
            case "has":
                present = conditions_on(self.book, who)
                return lambda what: what in present or who.has(what)
            case "round" if state:
                return state.round
            case "fighting" if state:
                return state.fighting
            case "helpers" if state and "target" in self.facts:
                return _helpers(self.book, state, who, self.facts["target"].who)
            case "side_size" if state:
                return sum(each.side == who.side for each in state.combatants.values())
            case "side_out" if state:
                return sum(each.side == who.side and bool(each.out) for each in state.combatants.values())
        return None


def _helpers(book: Rulebook, state: State, who: Combatant, target: Combatant) -> int:
    """Its allies who stand next to the target, and have not lost the usual action."""

    def is_able(ally: Combatant) -> bool:
        forbidden = (book.pack.conditions[id_].forbids for id_ in conditions_on(book, ally))
        return not (ally.out or any(book.usual_action in each for each in forbidden))

    allies = (each for each in state.companions(who) if is_able(each))
    bearings = (measured_bearing(state, each, target) for each in allies)
    return sum(found.distance <= MELEE for found in bearings if found)


def kept(book: Rulebook, who: Combatant, key: str, work_out: Callable[[], Kept]) -> Kept:
    """Something that follows from its sheet alone, under a key that no figure can have."""
    known = _shared(book, who)
    if key not in known:
        known[key] = work_out()
    return known[key]  # type: ignore[no-any-return]


def _shared(book: Rulebook, who: Combatant) -> dict[str, Any]:
    """Good for as long as the sheet and the effects stand. A change is compared with what came before it."""
    recent = book.worked_out.get(who.id, ())
    for was, known in recent:
        if was.sheet is who.sheet and was.effects is who.effects and was.side == who.side:
            return known
    book.worked_out[who.id] = ((who, known := {}), *recent[:1])
    return known


def conditions_on(book: Rulebook, who: Combatant) -> dict[str, str]:
    """Each condition in force, with the effect that brings it."""
    return {id_: each.what for each in who.effects for id_ in book.brought.get(each.what, ())}


def weapon_figures(book: Rulebook, values: Values) -> dict[str, Any]:
    """With no values, those of bare hands."""
    return readable(book.pack.weapon, book.weapon_fields, values)


def readable(
    sources: Mapping[str, declared.Field], fields: Mapping[str, Field], values: Values
) -> dict[str, Any]:
    """A weapon's or a power's values, as formulas read them."""
    return {id_: _readable(each, values.get(id_, fields[id_].default)) for id_, each in sources.items()}


def _readable(field: declared.Field, value: Value) -> Any:
    if value is None:
        return _NOTHING.get(field.kind, "")
    return parse_dice(str(value)) if field.kind == "dice" else value

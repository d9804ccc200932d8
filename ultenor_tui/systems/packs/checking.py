"""Mistakes of meaning: a name that stands for nothing, a formula that cannot be read, a circle."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from typing import TypeAlias, TypeVar

import msgspec

from ultenor_tui.api.formulas import Formula, FormulaError
from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.verbs import SHARED_VERBS
from ultenor_tui.api.words import Words, _, fold_key, joined, shorten
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.figures import OF_ANY_SHEET, OF_THE_FIGHT
from ultenor_tui.systems.packs.format import Source
from ultenor_tui.systems.packs.mistakes import Keys, Mistake, likely
from ultenor_tui.systems.packs.rulebook import (
    FUNCTIONS,
    Rulebook,
    has_formula,
    rows_named,
    scores_of,
    text_of,
)

T = TypeVar("T")
Mistakes: TypeAlias = Iterator[Mistake]
Names: TypeAlias = frozenset[str]

LONGEST_CHAIN = 12
_OF_AN_AIM = ("distance", "adjacent", "covered")
_OF_A_TEST = ("score", "difficulty", "mod", "advantage", *_OF_AN_AIM)
_OF_A_RESULT = ("natural", "total", "margin", "passed")
_OF_A_BLOW = ("amount", "type", "critical")
_OF_A_WEAPON = ("reach", "range", "melee", "per_action", "area", "power")
_PARAMETERS = (
    "who",
    "what",
    "target",
    "with",
    "by",
    "free",
    "force",
    "dice",
    "total",
    "result",
    "mod",
    "plus",
)
_TAKEN = (
    *OF_ANY_SHEET, *OF_THE_FIGHT, *_OF_A_TEST, *_OF_A_RESULT, *_OF_A_BLOW, *FUNCTIONS,
    "overflow", "damage", "cause", "target", "actor", "before", "lost", "weapon", "weapons", "power",
    "powers", "items", "notes", "gender", "name", "side", "hidden", "group", "join", "at", "init", "like",
    "count", "dice", "force", "and", "or", "not", "in", "if", "else", "true", "false",
)  # fmt: skip
_VERBS = {
    *(fold_key(name) for verb in SHARED_VERBS for name in (verb.name, *verb.names)),
    *("attack", "test", "damage", "heal", "rest", "consult"),
}
_SHARED_EXITS = ("out", "fled", "surrendered")
_HAS = re.compile(r"""\bhas\(\s*['"]([^'"]*)['"]""")


def mistakes_in(book: Rulebook) -> Mistakes:
    return _Checker(book).mistakes()


class _Checker:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.pack = book, book.pack
        pack = book.pack
        self.numbers = [id_ for id_, each in pack.fields.items() if each.kind == "number"]
        self.sheet = frozenset((*pack.fields, *pack.derived, *OF_ANY_SHEET))
        self.own = self.sheet.union(OF_THE_FIGHT)
        self.armed = self.own.union(_of("weapon", pack.weapon))
        powers = _of("power", pack.powers.fields)
        self.wounding = self.armed.union(_OF_A_BLOW, powers)
        self.testing = self.armed.union(_OF_A_TEST, _of("target", self.own), powers)

    def mistakes(self) -> Mistakes:
        return chain(
            self._sheet(), self._circles(), self._turns(), self._tests(), self._combat(), self._conditions(),
            self._commands(), self._powers(), self._tables(), self._display(),
        )  # fmt: skip

    # The parts of which sections are made

    def _formula(self, path: Keys, source: Source | None, names: Names, dice: bool = False) -> Mistakes:
        if not isinstance(source, str):
            return
        owners = {name.partition(".")[0] for name in names if name.endswith(".hero")}
        functions = {"has": 1, **{f"{owner}.has": 1 for owner in owners}}
        try:
            formula = Formula(source, names, functions | ({"showing": 1} if "natural" in names else {}))
        except FormulaError as error:
            yield Mistake(path, error.reason)
            return
        if formula.has_dice and not dice:
            yield Mistake(path, _("No dice are rolled here."), _("Use numbers and fields alone."))
        for what in _HAS.findall(source):
            yield from _named(path, what, self.pack.conditions)

    def _formulas(
        self, path: Keys, section: object, names: Names, *keys: str, dice: bool = False
    ) -> Mistakes:
        for key in keys:
            yield from self._formula((*path, key), getattr(section, key), names, dice)

    def _steps(self, path: Keys, steps: declared.Steps, names: Names) -> Mistakes:
        pack, names = self.pack, names.union(_of("actor", self.own))
        for at, step in _each(path, steps):
            yield from self._formulas(at, step, names, "when", "difficulty")
            yield from self._formulas(at, step, names, "damage", "heal", "row", dice=True)
            for key, source in step.set.items():
                flags = [id_ for id_, each in pack.fields.items() if each.kind == "flag"]
                yield from _named((*at, "set", key), key, self.numbers + flags)
                yield from self._formula((*at, "set", key), source, names, dice=True)
            yield from _keys(at, step, pack.conditions, "give", "clear")
            yield from _keys(at, step, self.book.testables, "test", "owe")
            yield from _keys(at, step, pack.tables, "table")
            yield from _keys(at, step, (*pack.exits, *_SHARED_EXITS), "out")
            yield from _keys(at, step, pack.damage.types if pack.damage else (), "type")
            if not pack.damage and (step.damage is not None or step.heal is not None):
                yield _needs(at, "[damage]")
            if step.who == "target" and "target.hero" not in names:
                yield Mistake((*at, "who"), _("There is no target here."), _("Leave this key out."))
            if step.table in pack.tables and step.row is None and pack.tables[step.table].roll is None:
                yield _needs(at, "row")

    def _modifier(self, path: Keys, modifier: declared.Modifier) -> Mistakes:
        rolls = dict.fromkeys(("attack", *self.pack.tests, *self.book.testables))
        yield from _keys(path, modifier, rolls, "on", "against")
        if not (modifier.on or modifier.against):
            yield _needs(path, "on")
        names = self.testing - {"mod", "advantage"}
        yield from self._formulas(path, modifier, names, "when")
        yield from self._formulas(path, modifier, names, "add", dice=True)
        yield from self._formulas(path, modifier, names | {"damage"}, "damage", dice=True)

    def _fields(self, path: Keys, fields: Mapping[str, declared.Field], on_sheet: bool = False) -> Mistakes:
        spelled: dict[str, str] = {}
        for at, field in _each(path, fields):
            id_ = str(at[-1])
            for name in (id_, *field.names):
                if spelled.setdefault(fold_key(name), id_) != id_:
                    yield _taken(at, name)
            if field.kind == "choice" and not field.choices:
                yield _needs(at, "choices")
            elif field.least > field.most:
                yield Mistake((*at, "least"), _("It is more than “most”."), _("Swap the two."))
            elif on_sheet and has_formula(field):
                yield from self._formula((*at, "default"), field.default, self.sheet)
            else:
                yield from self._value((*at, "default"), field, field.default)
            plain = [each for each in self.numbers if on_sheet and not fields[each].full]
            yield from _keys(at, field, plain if field.kind == "number" else (), "full")

    def _value(self, path: Keys, field: declared.Field, value: Source | None) -> Mistakes:
        try:
            if value is not None:
                self.book.kind_of(field).read(text_of(value))
        except Malformed as error:
            yield Mistake(path, error.reason)

    # The sections

    def _sheet(self) -> Mistakes:
        pack = self.pack
        yield from self._fields(("fields",), pack.fields, on_sheet=True)
        yield from (_taken(("fields", id_), id_) for id_ in pack.fields if id_ in _TAKEN)
        for id_, source in pack.derived.items():
            if id_ in _TAKEN or id_ in pack.fields:
                yield _taken(("derived", id_), id_)
            yield from self._formula(("derived", id_), source, self.sheet)
        yield from _keys(
            (), pack, [id_ for id_, each in pack.fields.items() if each.kind == "list"], "immunities"
        )
        yield from self._fields(("weapon",), pack.weapon)
        for at, values in _each(("weapons",), pack.weapons):
            for key, value in values.items():
                known = pack.weapon.get(key)
                yield from (
                    self._value((*at, key), known, value) if known else _named((*at, key), key, pack.weapon)
                )

    def _circles(self) -> Mistakes:
        """A value is worked out from others whenever it is read, so the chain must end, and soon."""
        pack = self.pack
        reads = {id_: self._read_by(source) for id_, source in pack.derived.items()}
        for id_, field in pack.fields.items():
            reads[id_] = (self._read_by(field.default) if has_formula(field) else set()) | {field.full} - {""}
        for condition in pack.conditions.values():
            for id_, source in condition.set.items():
                reads.setdefault(id_, set()).update(self._read_by(source) - {id_})
        depths: dict[str, int] = {}
        try:
            for id_ in TopologicalSorter(reads).static_order():
                depths[id_] = 1 + max((depths[each] for each in reads.get(id_, ())), default=-1)
        except CycleError as error:
            circle = error.args[1][::-1]
            message = _("It depends on itself: {circle}.", circle=joined(*circle[:20], by=" → "))
            yield Mistake(self._place_of(circle[0]), message, _("Give one of them a plain number."))
        if deep := next((id_ for id_, depth in depths.items() if depth > LONGEST_CHAIN), None):
            message = _("It depends on a chain of more than {most} other values.", most=LONGEST_CHAIN)
            yield Mistake(self._place_of(deep), message, _("Give one of them a plain number."))

    def _read_by(self, source: Source | None) -> set[str]:
        try:
            return set(self.book.formula(source).names) if isinstance(source, str) else set()
        except FormulaError:
            return set()

    def _place_of(self, id_: str) -> Keys:
        return ("derived" if id_ in self.pack.derived else "fields", id_)

    def _turns(self) -> Mistakes:
        pack, turns, movement = self.pack, self.pack.turns, self.pack.movement
        yield from self._formulas(("turns",), turns, self.own, "initiative", dice=turns.order != "fixed")
        yield from self._formulas(("turns",), turns, self.own, "ties")
        yield from _keys(("turns",), turns, self.book.testables, "test")
        if turns.order == "rolled" and turns.initiative is None:
            yield _needs(("turns",), "initiative")
        if turns.test and turns.order != "sides":
            yield _needs(("turns",), 'order = "sides"')
        for at, action in _each(("actions",), pack.actions):
            yield from self._formulas(at, action, self.sheet, "count")
        yield from self._formulas(("movement",), movement, self.own, "speed", "provokes")
        yield from _keys(("movement",), movement, pack.actions, "costs", "reaction")
        if movement.by_distance and not movement.costs:
            yield _needs(("movement",), "costs")
        if movement.reaction and not pack.attack:
            yield _needs(("movement", "reaction"), "[attack]")

    def _tests(self) -> Mistakes:
        result = self.testing.union(_OF_A_RESULT)
        for at, test in _each(("tests",), self.pack.tests):
            yield from self._formulas(at, test, self.testing, "roll", dice=True)
            yield from self._formulas(at, test, self.testing, "needs")
            yield from self._formulas(at, test, self.own, "owed_while")
            for key, source in scores_of(test).items():
                spot = key if isinstance(test.scores, dict) else test.scores.index(key)
                yield from self._formula((*at, "scores", spot), source, self.own)
            yield from self._steps((*at, "passed"), test.passed, result)
            yield from self._steps((*at, "failed"), test.failed, result)
            for place, degree in _each((*at, "degrees"), test.degrees):
                yield from self._formulas(place, degree, result, "when")
                yield from self._steps((*place, "do"), degree.do, result)
                decides = any(each.passes is not None for each in test.degrees[int(place[-1]) :])
                if decides and "showing" in self._read_by(degree.when):
                    message = _("The chance could not be exact if “showing” decided the result.")
                    yield Mistake(
                        (*place, "when"), message, _("Put it after every degree that has “passes”.")
                    )
        for at, circumstance in _each(("circumstances",), self.pack.circumstances):
            yield from self._modifier(at, circumstance)
            yield from [_taken(at, str(at[-1]))] if at[-1] in (*_PARAMETERS, "vs", "difficulty") else ()

    def _combat(self) -> Mistakes:
        pack, attack, damage = self.pack, self.pack.attack, self.pack.damage
        if attack:
            yield from () if damage else [_needs(("attack",), "[damage]")]
            yield from _keys(("attack",), attack, self.book.testables, "test")
            yield from _keys(("attack",), attack, pack.actions, "costs")
            yield from self._formulas(("attack",), attack, self.armed, *_OF_A_WEAPON)
            names = self.testing.union(_OF_A_RESULT, ["critical"])
            yield from self._steps(("attack", "hit"), attack.hit, names)
            if isinstance(attack.damage, tuple):
                for at, part in _each(("attack", "damage"), attack.damage):
                    yield from self._formulas(at, part, names, "roll", dice=True)
                    yield from self._formulas(at, part, names, "type", "when")
            else:
                yield from self._formula(("attack", "damage"), attack.damage, names, dice=True)
        if damage:
            yield from () if damage.tracks else [_needs(("damage",), "tracks")]
            yield from _keys(("damage",), damage, self.numbers, "tracks", "heals")
            for at, stage in _each(("damage", "stages"), damage.stages):
                yield from self._formulas(at, stage, self.wounding, "when", "amount")

    def _conditions(self) -> Mistakes:
        pack = self.pack
        for at, condition in _each(("conditions",), pack.conditions):
            yield from self._formulas(at, condition, self.sheet, "when")
            yield from _keys(at, condition, pack.conditions, "includes")
            yield from _keys(at, condition, pack.actions, "forbids")
            for key, source in condition.set.items():
                yield from _named((*at, "set", key), key, [*self.numbers, *pack.derived])
                yield from self._formula((*at, "set", key), source, self.sheet)
            for place, modifier in _each((*at, "rolls"), condition.rolls):
                yield from self._modifier(place, modifier)
        for at, exit_ in _each(("exits",), pack.exits):
            yield from [_taken(at, str(at[-1]))] if at[-1] in _SHARED_EXITS else ()
            yield from self._formulas(at, exit_, self.sheet, "when")
        for at, trigger in _each(("triggers",), pack.triggers):
            yield from self._trigger(at, trigger)

    def _trigger(self, path: Keys, trigger: declared.Trigger) -> Mistakes:
        pack, names = self.pack, self.own
        named = {"change": [*pack.fields], "gain": [*pack.conditions], "loss": [*pack.conditions]}
        subjects = named.get(trigger.on)
        if subjects is None and trigger.of:
            yield Mistake((*path, "of"), _("There is no such key here."), _("Leave this key out."))
        elif subjects is not None:
            yield from _keys(path, trigger, subjects, "of") if trigger.of else [_needs(path, "of")]
        if trigger.on == "damage":
            names = self.wounding.union(["overflow"], _of("lost", self.numbers))
        if trigger.on in ("damage", "change", "out"):
            names = names.union(_of("before", self.own))
        yield from self._formulas(path, trigger, names, "when")
        yield from self._steps((*path, "do"), trigger.do, names)

    def _commands(self) -> Mistakes:
        for at, verb in _each(("verbs",), self.pack.verbs):
            names = self.own.union([*_of("target", self.own), *_OF_AN_AIM] if verb.target else ())
            yield from [_taken(at, str(at[-1]))] if fold_key(str(at[-1])) in _VERBS else ()
            yield from self._formulas(at, verb, names, "when", "count")
            yield from _keys(at, verb, self.pack.actions, "costs")
            yield from self._steps((*at, "do"), verb.do, names)
        for at, rest in _each(("rests",), self.pack.rests):
            yield from self._formulas(at, rest, self.own, "when")
            yield from self._steps((*at, "do"), rest.do, self.own)

    def _powers(self) -> Mistakes:
        powers, at = self.pack.powers, ("powers",)
        yield from self._fields((*at, "fields"), powers.fields)
        yield from _keys(at, powers, self.numbers, "points", "slots")
        yield from _keys(at, powers, [*self.numbers, *self.pack.derived], "defences")
        yield from _keys(at, powers, self.book.testables, "test")
        yield from _keys(at, powers, [id_ for id_, each in self.pack.tests.items() if each.scores], "save")
        yield from _keys(at, powers, self.pack.conditions, "sustained")
        yield from self._formulas(at, powers, self.own.union(_of("power", powers.fields)), "dc")

    def _tables(self) -> Mistakes:
        for at, table in _each(("tables",), self.pack.tables):
            yield from self._formulas(at, table, frozenset(), "roll", dice=True)
            yield from () if table.rows else [_needs(at, "rows")]
            earlier: list[range] = []
            for key in table.rows:
                row = rows_named(key)
                if not row or any(row.start < each.stop and each.start < row.stop for each in earlier):
                    message = _("“{text}” cannot stand here.", text=shorten(key))
                    fix = _("Give a number, or a range such as 3-5, that no other row has.")
                    yield Mistake((*at, "rows", key), message, fix)
                earlier.append(row)

    def _display(self) -> Mistakes:
        pack, figures = self.pack, [*self.pack.fields, *self.pack.derived]
        yield from _keys(("display",), pack.display, figures, "queue", "board")
        yield from _keys(("display",), pack.display, pack.weapon, "weapon")
        for at, line in _each(("display", "details"), pack.display.details):
            for place, name in _each(at, line):
                yield from _named(place, name, figures)
        said = set(_texts(msgspec.to_builtins(msgspec.structs.replace(pack, words={})))) if pack.words else ()
        for language, words in pack.words.items():
            at = ("words", language)
            for text in words:
                if text not in said:
                    yield Mistake((*at, text), _("Nothing in the game is called that."), likely(text, said))


def _each(path: Keys, entries: Mapping[str, T] | tuple[T, ...]) -> Iterator[tuple[Keys, T]]:
    pairs: Iterable[tuple[str | int, T]]
    pairs = entries.items() if isinstance(entries, Mapping) else enumerate(entries)
    return (((*path, key), value) for key, value in pairs)


def _of(owner: str, names: Iterable[str]) -> list[str]:
    return [f"{owner}.{name}" for name in names]


def _keys(path: Keys, section: object, known: Collection[str], *keys: str) -> Mistakes:
    """Each of these keys is empty, or names one of those known, or lists several."""
    for key in keys:
        value = getattr(section, key)
        for at, name in _each((*path, key), value) if isinstance(value, tuple) else [((*path, key), value)]:
            if name or isinstance(value, tuple):
                yield from _named(at, name, known)


def _named(path: Keys, name: str, known: Collection[str]) -> Mistakes:
    if name not in known:
        yield Mistake(
            path, _("“{text}” names nothing that fits here.", text=shorten(name)), likely(name, known)
        )


def _needs(path: Keys, what: Words) -> Mistake:
    return Mistake(path, _("This cannot work without {what}.", what=what), _("Add it."))


def _taken(path: Keys, name: str) -> Mistake:
    fix = _("Choose another name, such as “{name}”.", name=f"own_{name}")
    return Mistake(path, _("“{name}” already means something else.", name=name), fix)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from (value, value.replace("_", " "))
    elif isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list | tuple):
        yield from chain.from_iterable(map(_texts, value))

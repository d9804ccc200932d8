"""Mistakes in the parts of which sections are made: formulas, steps, modifiers, fields and names."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypeAlias, TypeVar

from ultenor_tui.api.formulas import Formula, FormulaError
from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import Words, _, fold_key, shorten
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.figures import OF_ANY_SHEET, OF_THE_FIGHT
from ultenor_tui.systems.packs.format import Source
from ultenor_tui.systems.packs.mistakes import BadPack, Keys, Mistake, likely
from ultenor_tui.systems.packs.rulebook import (
    Rulebook,
    has_formula,
    text_of,
)

T = TypeVar("T")
Mistakes: TypeAlias = Iterator[Mistake]
Names: TypeAlias = frozenset[str]

OF_AN_AIM = ("distance", "adjacent", "covered")
OF_A_TEST = ("score", "difficulty", "mod", "advantage", "helpers", *OF_AN_AIM)
OF_A_RESULT = ("natural", "total", "margin", "passed")
OF_A_BLOW = ("amount", "type", "critical")
SHARED_EXITS = ("out", "fled", "surrendered")
MOST_IN_FORMULAS = 40_000
_HAS = re.compile(r"""\bhas\(\s*['"]([^'"]*)['"]""")
_BARE_HAS = re.compile(r"\bhas\(\s*(\w+)")


class PartChecker:
    """It holds the names that a formula may use in each kind of place."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self.pack = book, book.pack
        pack, self._written = book.pack, 0
        self.numbers = [id_ for id_, each in pack.fields.items() if each.kind == "number"]
        self.settable = [id_ for id_, each in pack.fields.items() if each.kind in ("number", "flag")]
        self.sheet = frozenset((*pack.fields, *pack.derived, *OF_ANY_SHEET))
        self.own = self.sheet.union(OF_THE_FIGHT)
        self.armed = self.own.union(dotted("weapon", pack.weapon))
        powers = dotted("power", pack.powers.fields)
        self.wounding = self.armed.union(OF_A_BLOW, powers)
        self.testing = self.armed.union(OF_A_TEST, dotted("target", self.own), powers)

    def formula(self, path: Keys, source: Source | None, names: Names, dice: bool = False) -> Mistakes:
        if not isinstance(source, str):
            return
        self._written += len(source)
        if self._written > MOST_IN_FORMULAS:
            message = _("A game's formulas hold at most {most} characters in all.", most=MOST_IN_FORMULAS)
            raise BadPack([Mistake(path, message)])
        owners = [each for each in ("target", "actor", "before") if f"{each}.hero" in names]
        functions = {"has": 1, **{f"{owner}.has": 1 for owner in owners}}
        try:
            formula = Formula(source, names, functions | ({"showing": 1} if "natural" in names else {}))
        except FormulaError as error:
            bare = next((each for each in _BARE_HAS.findall(source) if each in self.pack.conditions), None)
            fix = _("Write it as {shape}.", shape=f"has('{bare}')") if bare else ""
            yield Mistake(path, error.reason, fix)
            return
        if formula.has_dice and not dice:
            yield Mistake(path, _("No dice are rolled here."), _("Use numbers and fields alone."))
        for what in _HAS.findall(source):
            yield from unknown(path, what, self.pack.conditions)

    def formulas(self, path: Keys, section: object, names: Names, *keys: str, dice: bool = False) -> Mistakes:
        for key in keys:
            yield from self.formula((*path, key), getattr(section, key), names, dice)

    def steps(self, path: Keys, steps: declared.Steps, names: Names) -> Mistakes:
        pack, names = self.pack, names.union(dotted("actor", self.own))
        for at, step in entries(path, steps):
            yield from self.formulas(at, step, names, "when", "difficulty")
            yield from self.formulas(at, step, names, "damage", "heal", "row", dice=True)
            for key, source in step.set.items():
                yield from unknown((*at, "set", key), key, self.settable)
                yield from self.formula((*at, "set", key), source, names, dice=True)
            yield from references(at, step, pack.conditions, "give", "clear")
            yield from references(at, step, self.book.testables, "test", "owe")
            yield from references(at, step, pack.tables, "table")
            yield from references(at, step, (*pack.exits, *SHARED_EXITS), "out")
            yield from references(at, step, pack.damage.types if pack.damage else (), "type")
            yield from references(at, step, self.numbers, "track")
            if not pack.damage and (step.damage is not None or step.heal is not None):
                yield lacking(at, "[damage]")
            if step.who == "target" and "target.hero" not in names:
                yield Mistake((*at, "who"), _("There is no target here."), _("Leave this key out."))
            if step.table in pack.tables and step.row is None and pack.tables[step.table].roll is None:
                yield lacking(at, "row")

    def modifier(self, path: Keys, modifier: declared.Modifier) -> Mistakes:
        rolls = dict.fromkeys(("attack", *self.pack.tests, *self.book.testables))
        yield from references(path, modifier, rolls, "on", "against")
        if not (modifier.on or modifier.against):
            yield lacking(path, "on")
        names = self.testing - {"mod", "advantage"}
        yield from self.formulas(path, modifier, names, "when")
        yield from self.formulas(path, modifier, names, "add", dice=True)
        yield from self.formulas(path, modifier, names | {"damage"}, "damage", dice=True)

    def fields(self, path: Keys, fields: Mapping[str, declared.Field], on_sheet: bool = False) -> Mistakes:
        spelled: dict[str, str] = {}
        for at, field in entries(path, fields):
            id_ = str(at[-1])
            for name in (id_, *field.names):
                if spelled.setdefault(fold_key(name), id_) != id_:
                    yield taken(at, name)
            if field.kind == "choice" and not field.choices:
                yield lacking(at, "choices")
            elif field.least > field.most:
                yield Mistake((*at, "least"), _("It is more than “most”."), _("Swap the two."))
            elif on_sheet and has_formula(field):
                yield from self.formula((*at, "default"), field.default, self.sheet)
            else:
                yield from self.value((*at, "default"), field, field.default)
            plain = [each for each in self.numbers if on_sheet and not fields[each].full]
            yield from references(at, field, plain if field.kind == "number" else (), "full")

    def value(self, path: Keys, field: declared.Field, value: Source | None) -> Mistakes:
        try:
            if value is not None:
                self.book.kind_of(field).read(text_of(value))
        except Malformed as error:
            yield Mistake(path, error.reason)


def entries(path: Keys, held: Mapping[str, T] | tuple[T, ...]) -> Iterator[tuple[Keys, T]]:
    pairs: Iterable[tuple[str | int, T]]
    pairs = held.items() if isinstance(held, Mapping) else enumerate(held)
    return (((*path, key), value) for key, value in pairs)


def dotted(owner: str, names: Iterable[str]) -> list[str]:
    return [f"{owner}.{name}" for name in names]


def references(path: Keys, section: object, known: Collection[str], *keys: str) -> Mistakes:
    """Each of these keys is empty, or names one of those known, or lists several."""
    for key in keys:
        value = getattr(section, key)
        for at, name in entries((*path, key), value) if isinstance(value, tuple) else [((*path, key), value)]:
            if name or isinstance(value, tuple):
                yield from unknown(at, name, known)


def unknown(path: Keys, name: str, known: Collection[str]) -> Mistakes:
    if name not in known:
        yield Mistake(
            path, _("“{text}” names nothing that fits here.", text=shorten(name)), likely(name, known)
        )


def lacking(path: Keys, what: Words) -> Mistake:
    return Mistake(path, _("This cannot work without {what}.", what=what), _("Add it."))


def taken(path: Keys, name: str) -> Mistake:
    fix = _("Choose another name, such as “{name}”.", name=f"own_{name}")
    return Mistake(path, _("“{name}” already means something else.", name=name), fix)

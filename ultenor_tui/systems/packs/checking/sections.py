"""Mistakes of meaning: a name that stands for nothing, a formula that cannot be read, a circle."""

from graphlib import CycleError, TopologicalSorter
from itertools import chain

from ultenor_tui.api.formulas import FormulaError
from ultenor_tui.api.verbs import SHARED_VERBS
from ultenor_tui.api.words import _, fold_key, joined, shorten
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.checking.parts import (
    OF_A_BLOW,
    OF_A_RESULT,
    OF_A_TEST,
    OF_AN_AIM,
    SHARED_EXITS,
    Mistakes,
    PartChecker,
    dotted,
    entries,
    lacking,
    references,
    taken,
    unknown,
)
from ultenor_tui.systems.packs.figures import OF_ANY_SHEET, OF_THE_FIGHT
from ultenor_tui.systems.packs.format import Source
from ultenor_tui.systems.packs.mistakes import Keys, Mistake
from ultenor_tui.systems.packs.rulebook import (
    FUNCTIONS,
    Rulebook,
    has_formula,
    rows_named,
    scores_of,
)

LONGEST_CHAIN = 12
MOST_SCORES = 300
MOST_INCLUDED = 200
_OF_A_WEAPON = ("reach", "range", "melee", "per_action", "area", "power")
_PARAMETERS = (
    "who", "what", "target", "with", "by", "free", "force", "dice", "total", "result", "mod", "plus", "vs",
    "difficulty", "answer",
)  # fmt: skip
_TAKEN = (
    *OF_ANY_SHEET, *OF_THE_FIGHT, *OF_A_TEST, *OF_A_RESULT, *OF_A_BLOW, *FUNCTIONS,
    "overflow", "damage", "cause", "target", "actor", "before", "lost", "weapon", "weapons", "power",
    "powers", "items", "notes", "gender", "name", "side", "hidden", "group", "join", "at", "init", "like",
    "count", "dice", "force", "and", "or", "not", "in", "if", "else", "true", "false",
)  # fmt: skip
_VERBS = {
    *(fold_key(name) for verb in SHARED_VERBS for name in (verb.name, *verb.names)),
    *("attack", "test", "damage", "heal", "rest", "consult"),
}


def mistakes_in(book: Rulebook) -> Mistakes:
    return iter(list(_too_many(book.pack)) or _Checker(book).mistakes())


def _too_many(pack: declared.Pack) -> Mistakes:
    """These multiply the work of every command."""
    if sum(len(each.scores) for each in pack.tests.values()) > MOST_SCORES:
        yield Mistake(("tests",), _("The tests have at most {most} scores in all.", most=MOST_SCORES))
    if sum(len(each.includes) for each in pack.conditions.values()) > MOST_INCLUDED:
        message = _("Conditions include at most {most} others in all.", most=MOST_INCLUDED)
        yield Mistake(("conditions",), message)


class _Checker(PartChecker):
    def mistakes(self) -> Mistakes:
        return chain(
            self._sheet(), self._circles(), self._turns(), self._tests(), self._combat(), self._conditions(),
            self._commands(), self._powers(), self._tables(), self._display(),
        )  # fmt: skip

    def _sheet(self) -> Mistakes:
        pack = self.pack
        yield from self.fields(("fields",), pack.fields, on_sheet=True)
        yield from (taken(("fields", id_), id_) for id_ in pack.fields if id_ in _TAKEN)
        for id_, source in pack.derived.items():
            if id_ in _TAKEN or id_ in pack.fields:
                yield taken(("derived", id_), id_)
            yield from self.formula(("derived", id_), source, self.sheet)
        yield from references(
            (), pack, [id_ for id_, each in pack.fields.items() if each.kind == "list"], "immunities"
        )
        yield from self.fields(("weapon",), pack.weapon)
        for at, values in entries(("weapons",), pack.weapons):
            for key, value in values.items():
                known = pack.weapon.get(key)
                yield from (
                    self.value((*at, key), known, value) if known else unknown((*at, key), key, pack.weapon)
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
        yield from self.formulas(("turns",), turns, self.own, "initiative", dice=turns.order != "fixed")
        yield from self.formulas(("turns",), turns, self.own, "ties")
        yield from references(("turns",), turns, self.book.testables, "test")
        if turns.order == "rolled" and turns.initiative is None:
            yield lacking(("turns",), "initiative")
        if turns.test and turns.order != "sides":
            yield lacking(("turns",), 'order = "sides"')
        for at, action in entries(("actions",), pack.actions):
            yield from self.formulas(at, action, self.sheet, "count")
        yield from self.formulas(("movement",), movement, self.own, "speed", "provokes")
        yield from references(("movement",), movement, pack.actions, "costs", "reaction")
        if movement.by_distance and not movement.costs:
            yield lacking(("movement",), "costs")
        if movement.reaction and not pack.attack:
            yield lacking(("movement", "reaction"), "[attack]")

    def _tests(self) -> Mistakes:
        result = self.testing.union(OF_A_RESULT)
        for at, test in entries(("tests",), self.pack.tests):
            yield from self.formulas(at, test, self.testing, "roll", "opposed", dice=True)
            yield from self.formulas(at, test, self.testing, "needs")
            yield from self.formulas(at, test, self.own, "owed_while")
            for key, source in scores_of(test).items():
                spot = key if isinstance(test.scores, dict) else test.scores.index(key)
                yield from self.formula((*at, "scores", spot), source, self.own)
            yield from self.steps((*at, "passed"), test.passed, result)
            yield from self.steps((*at, "failed"), test.failed, result)
            for place, degree in entries((*at, "degrees"), test.degrees):
                yield from self.formulas(place, degree, result, "when")
                yield from self.steps((*place, "do"), degree.do, result)
                decides = any(each.passes is not None for each in test.degrees[int(place[-1]) :])
                if decides and "showing" in self._read_by(degree.when):
                    message = _("The chance could not be exact if “showing” decided the result.")
                    yield Mistake(
                        (*place, "when"), message, _("Put it after every degree that has “passes”.")
                    )
        for at, circumstance in entries(("circumstances",), self.pack.circumstances):
            yield from self.modifier(at, circumstance)
            yield from [taken(at, str(at[-1]))] if at[-1] in _PARAMETERS else ()

    def _combat(self) -> Mistakes:
        pack, attack, damage = self.pack, self.pack.attack, self.pack.damage
        if attack:
            yield from () if damage else [lacking(("attack",), "[damage]")]
            yield from references(("attack",), attack, self.book.testables, "test")
            yield from references(("attack",), attack, pack.actions, "costs")
            yield from self.formulas(("attack",), attack, self.armed, *_OF_A_WEAPON)
            names = self.testing.union(OF_A_RESULT, ["critical"])
            yield from self.steps(("attack", "hit"), attack.hit, names)
            if isinstance(attack.damage, tuple):
                for at, part in entries(("attack", "damage"), attack.damage):
                    yield from self.formulas(at, part, names, "roll", dice=True)
                    yield from self.formulas(at, part, names, "type", "when")
            else:
                yield from self.formula(("attack", "damage"), attack.damage, names, dice=True)
        if damage:
            yield from () if damage.tracks else [lacking(("damage",), "tracks")]
            yield from references(("damage",), damage, self.numbers, "tracks", "heals")
            for at, stage in entries(("damage", "stages"), damage.stages):
                yield from self.formulas(at, stage, self.wounding, "when", "amount")

    def _conditions(self) -> Mistakes:
        pack = self.pack
        for at, condition in entries(("conditions",), pack.conditions):
            yield from self.formulas(at, condition, self.sheet, "when")
            yield from references(at, condition, pack.conditions, "includes")
            yield from references(at, condition, pack.actions, "forbids")
            for key, source in condition.set.items():
                yield from unknown((*at, "set", key), key, [*self.numbers, *pack.derived])
                yield from self.formula((*at, "set", key), source, self.sheet)
            for place, modifier in entries((*at, "rolls"), condition.rolls):
                yield from self.modifier(place, modifier)
        for at, exit_ in entries(("exits",), pack.exits):
            yield from [taken(at, str(at[-1]))] if at[-1] in SHARED_EXITS else ()
            yield from self.formulas(at, exit_, self.sheet, "when")
        for at, trigger in entries(("triggers",), pack.triggers):
            yield from self._trigger(at, trigger)

    def _trigger(self, path: Keys, trigger: declared.Trigger) -> Mistakes:
        pack, names = self.pack, self.own
        named = {"change": [*pack.fields], "gain": [*pack.conditions], "loss": [*pack.conditions]}
        subjects = named.get(trigger.on)
        if subjects is None and trigger.of:
            yield Mistake((*path, "of"), _("There is no such key here."), _("Leave this key out."))
        elif subjects is not None:
            yield from references(path, trigger, subjects, "of") if trigger.of else [lacking(path, "of")]
        if trigger.on == "damage":
            names = self.wounding.union(["overflow"], dotted("lost", self.numbers))
        if trigger.on in ("damage", "change", "out"):
            names = names.union(dotted("before", self.own))
        yield from self.formulas(path, trigger, names, "when")
        yield from self.steps((*path, "do"), trigger.do, names)

    def _commands(self) -> Mistakes:
        for at, verb in entries(("verbs",), self.pack.verbs):
            names = self.own.union([*dotted("target", self.own), *OF_AN_AIM] if verb.target else ())
            yield from [taken(at, str(at[-1]))] if fold_key(str(at[-1])) in _VERBS else ()
            yield from self.formulas(at, verb, names, "when", "count")
            yield from references(at, verb, self.pack.actions, "costs")
            yield from self.steps((*at, "do"), verb.do, names)
        for at, rest in entries(("rests",), self.pack.rests):
            yield from self.formulas(at, rest, self.own, "when")
            yield from self.steps((*at, "do"), rest.do, self.own)

    def _powers(self) -> Mistakes:
        powers, at = self.pack.powers, ("powers",)
        yield from self.fields((*at, "fields"), powers.fields)
        yield from references(at, powers, self.numbers, "points", "slots")
        yield from references(at, powers, [*self.numbers, *self.pack.derived], "defences")
        yield from references(at, powers, self.book.testables, "test")
        yield from references(
            at, powers, [id_ for id_, each in self.pack.tests.items() if each.scores], "save"
        )
        yield from references(at, powers, self.pack.conditions, "sustained")
        yield from self.formulas(at, powers, self.own.union(dotted("power", powers.fields)), "dc")
        paying = self.own.union(dotted("power", powers.fields), ("cost", "slot"))
        yield from self.formulas(at, powers, paying, "boosts", "bonus")

    def _tables(self) -> Mistakes:
        for at, table in entries(("tables",), self.pack.tables):
            yield from self.formulas(at, table, frozenset(), "roll", dice=True)
            yield from () if table.rows else [lacking(at, "rows")]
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
        yield from references(("display",), pack.display, figures, "queue", "board")
        yield from references(("display",), pack.display, pack.weapon, "weapon")
        yield from references(("display",), pack.display, pack.powers.fields, "power")
        for key in ("above", "details"):
            for at, line in entries(("display", key), getattr(pack.display, key)):
                for place, name in entries(at, line):
                    yield from unknown(place, name, figures)

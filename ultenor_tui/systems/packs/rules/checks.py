"""A test before and as its dice fall: what changes it, the number needed, the exact chance, the result."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from ultenor_tui.api.dice import (
    NARRATOR_TERM,
    Expression,
    Odds,
    Result,
    Term,
    Throw,
    record,
    roll_dice,
    roll_test,
    term,
)
from ultenor_tui.api.effects import end_effect, terms_of
from ultenor_tui.api.formulas import Formula, FormulaError
from ultenor_tui.api.powers import Power
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, Text, Words, _, joined, private, told_of
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.figures import Figures, conditions_on
from ultenor_tui.systems.packs.rulebook import Testable
from ultenor_tui.systems.packs.rules.answers import answer_to_hit, answer_to_save, play_answer

ROLLS = Phrase("pack.rolls", "{who} rolls {what}")
OF_SCORE = Phrase("pack.of-score", "{score} {test}")
CRITICAL = Phrase("pack.critical", "critical")
DIFFICULTY = Phrase("pack.difficulty", "difficulty")
OPPOSED = Phrase("pack.opposed", "{own} against {theirs}")
_GIVES = {
    "advantage": Phrase("pack.advantage", "advantage"),
    "disadvantage": Phrase("pack.disadvantage", "disadvantage"),
    "failure": Phrase("pack.doomed", "cannot succeed"),
    "critical": Phrase("pack.sure-critical", "any success is critical"),
}
_OF_THE_DICE = {"natural", "total", "margin", "showing"}
_NEGATED = Formula("-dice")
_MOST_CASES = 20_000
_MOST_REMEMBERED = 10_000


class Applied(NamedTuple):
    """A modifier that holds, under the name of what brings it."""

    modifier: declared.Modifier
    label: Words
    secret: bool = False
    source: tuple[Combatant, str] | None = None
    """The bearer and the name of the effect that brings it."""


class Verdict(NamedTuple):
    passed: bool
    critical: bool
    steps: declared.Steps
    """What follows from it."""
    figures: Figures
    """The roller's, with the facts of the result."""


def modifiers(figures: Figures, rolls: Collection[str], typed: Collection[str] = ()) -> list[Applied]:
    """For a roll known by these names: the circumstances, the roller's conditions and the target's."""
    book, found = figures.book, []
    rolls = set(rolls)
    for id_, each in book.pack.circumstances.items():
        if not rolls.isdisjoint(each.on + each.against) and (id_ in typed or figures.holds(each.when)):
            found.append(Applied(each, book.label(id_, each.label)))
    target = figures.facts.get("target")
    for bearer, is_own in ((figures.who, True), *([(target.who, False)] if target else [])):
        for id_, effect in conditions_on(book, bearer).items():
            found += (
                Applied(modifier, book.condition_label(effect), bearer.conceals(effect), (bearer, effect))
                for modifier in book.pack.conditions[id_].rolls
                if not rolls.isdisjoint(modifier.on if is_own else modifier.against)
                and figures.holds(modifier.when)
            )
    return found


def title_of(who: Combatant, testable: Testable) -> Text:
    return ROLLS(who=who, what=name_of(testable))


def name_of(testable: Testable) -> Words:
    return OF_SCORE(score=testable.score_label, test=testable.label) if testable.score else testable.label


class Check:
    """One test, ready to roll. Only the dice are rolled: all else is folded into the number needed."""

    def __init__(
        self,
        figures: Figures,
        testable: Testable,
        title: Text | None = None,
        difficulty: int | None = None,
        *,
        mod: int = 0,
        typed: Collection[str] = (),
        plus: Testable | None = None,
        is_attack: bool = False,
        is_grave: bool = False,
    ) -> None:
        """`is_grave` is for a save against a lasting effect."""
        self.is_attack, self.is_grave = is_attack, is_grave
        self.book, self.testable, self.test, self.plus = figures.book, testable, testable.test, plus
        self.title = title or title_of(figures.who, testable)
        self.sign = 1 if self.test.succeeds == "over" else -1
        difficulty = self.test.difficulty if difficulty is None else difficulty
        figures = figures.plus(difficulty=difficulty, score=self._score(figures))
        rolls = (testable.id, testable.name, *["attack"] * is_attack)
        self.applied = modifiers(figures, rolls, typed)
        self.gives = {each.modifier.gives for each in self.applied}
        self.figures, self.dice, self.flat = figures, Expression(), 0
        self.opposing = Expression()
        """The target's dice, which count against the roller's."""
        self.fault: FormulaError | None = None
        try:
            self.odds = self._work_out(mod)
        except FormulaError as error:
            self.odds, self.fault = Odds(self.title, None, None), error

    def roll(self, play: Play, key: str = "test") -> Rule[Verdict]:
        if self.fault:
            raise self.fault
        who, needed = self.figures.who, self.odds.needed or 0
        result = Result(0, joined(0), 0, Throw(total=0))
        if self.dice.dice:
            result = yield from roll_test(who, self.dice, self.odds, key, graded=bool(self.test.degrees))
        throw, natural = result.throw, result.natural or 0
        is_told = throw.total is None
        working: Words = result.working if result.handfuls > 1 else ""
        if self.opposing.dice and not is_told:
            theirs = yield from self._oppose(result.total)
            throw = replace(throw, total=result.total - self.sign * theirs.total)
            working = OPPOSED(
                own=self._shown(result, who, self.test.roll),
                theirs=self._shown(theirs, self._target, self.test.opposed),
            )
        passed = throw.meets(self.odds) and (is_told or "failure" not in self.gives)
        facts = self._facts(natural, throw.total or 0, needed) | {"showing": throw.faces.count}
        figures = self.figures.plus(**facts | {"passed": passed})
        degree = next((each for each in self._degrees(is_told) if figures.holds(each.when)), None)
        if degree and degree.passes is not None and not is_told:
            passed = degree.passes
        is_by_margin = not (is_told or (degree and degree.passes is not None))
        answer = yield from self._answer(play, passed, figures["margin"] if is_by_margin else None)
        if answer:
            passed, degree = not passed, None
        critical = passed and ("critical" in self.gives or bool(degree and degree.critical))
        verdict = self.book.words(degree.label) if degree else CRITICAL() if critical else ""
        working = private(working) if self._has_secret_dice else working
        if throw.faces and not self.opposing.dice and self._is_foes_pool(who, self.test.roll):
            throw, working = replace(throw, faces=()), private(result.working)
        yield from record(who, self.odds, throw, passed, verdict, working)
        if answer:
            yield from play_answer(play, who if passed else self.figures.facts["target"].who, answer)
        for source in (each.source for each in self.applied if each.modifier.once and each.source):
            yield from end_effect(play, *source, quietly=True)
        steps = (degree and degree.do) or (self.test.passed if passed else self.test.failed)
        return Verdict(passed, critical, steps, figures.plus(passed=passed, critical=critical))

    def _answer(self, play: Play, passed: bool, margin: int | None) -> Rule[Power | None]:
        """The power that turns the result. A hit can be turned only if its margin decided it."""
        if self.testable.id == self.book.pack.powers.save and not passed:
            return (yield from answer_to_save(play, play.now(self.figures.who), self.is_grave))
        if self.is_attack and passed and margin is not None:
            return (yield from answer_to_hit(play, self.figures, margin))
        return None

    @property
    def _target(self) -> Combatant | None:
        target: Figures | None = self.figures.facts.get("target")
        return target.who if target else None

    @property
    def _has_secret_dice(self) -> bool:
        added = (each.modifier.add for each in self.applied if each.secret)
        return any(self.figures.dice(each).dice for each in added if each is not None)

    def _is_foes_pool(self, who: Combatant | None, source: declared.Source) -> bool:
        """Whether to count the dice would tell players a figure of its sheet."""
        parts = self.book.formula(source).terms
        return bool(who and not who.is_hero and any(each.has_dice and each.names for each in parts))

    def _shown(self, result: Result, who: Combatant | None, source: declared.Source) -> Words:
        is_secret = result.faces and self._is_foes_pool(who, source)
        return joined(result.total, private(result.working), by=" ") if is_secret else result.working

    def _oppose(self, own: int) -> Rule[Result]:
        """Nobody is asked for dice when the roll has failed whatever they show."""
        at_best = Throw(total=own - self.sign * self.opposing.least)
        is_moot = not (self.test.degrees or at_best.meets(self.odds))
        prompt = joined(self.title if self.figures.who.visible else "", _("the opposing roll"), by=": ")
        return roll_dice(self._target, self.opposing, prompt, by_app=is_moot)

    def _degrees(self, is_told: bool) -> Iterator[declared.Degree]:
        """When only the result was given, nothing can be said of the dice."""
        for degree in () if "failure" in self.gives else self.test.degrees:
            if not (is_told and self.book.formula(degree.when).names & _OF_THE_DICE):
                yield degree

    def _facts(self, natural: int, shown: int, needed: int) -> dict[str, Any]:
        margin = self.sign * (shown - needed)
        return {"natural": natural, "total": shown + self.flat, "margin": margin, "passed": margin >= 0}

    def _score(self, figures: Figures) -> int:
        return figures.number(self.testable.score) + (figures.number(self.plus.score) if self.plus else 0)

    def _work_out(self, mod: int) -> Odds:
        roll, needs = self.book.formula(self.test.roll), self.book.formula(self.test.needs)
        opposed = self.book.formula(self.test.opposed)
        extra_dice, bonuses = self._additions(mod)
        bonus = sum(each.value for each in bonuses)
        edge = ("advantage" in self.gives) - ("disadvantage" in self.gives)
        self.figures = self.figures.plus(mod=bonus, advantage=edge)
        # A formula that names one of these has its own use for it, as a pool of dice does.
        names = roll.names | needs.names
        whole = roll.dice(self.figures)
        self.dice = Expression(whole.dice).with_advantage(0 if "advantage" in names else self.sign * edge)
        self.dice = self.dice.plus(extra_dice)
        applied = [] if "mod" in names else [replace(each, value=-self.sign * each.value) for each in bonuses]
        theirs = opposed.dice(self.figures)
        self.opposing = Expression(theirs.dice)
        self.flat = whole.bonus - self.sign * theirs.bonus - sum(each.value for each in applied)
        needed = needs.number(self.figures) - self.flat
        terms = [*self._terms(needs, 1), *self._terms(roll, -1), *applied]
        terms += self._terms(opposed, self.sign) if self.test.opposed else ()
        terms += [Term(needed - sum(each.value for each in terms), secret=not self.figures.who.is_hero)]
        terms = [each for each in terms if each.value or (each.secret and each.label)]
        chance = 0.0 if "failure" in self.gives else self._chance(needed)
        compare: Any = ">=" if self.sign > 0 else "<="
        return Odds(
            self.title,
            needed,
            chance,
            tuple(terms),
            compare,
            self._remark(Expression(whole.dice), "mod" in names),
        )

    def _additions(self, mod: int) -> tuple[Expression, list[Term]]:
        dice, bonuses = Expression(), [Term(mod, NARRATOR_TERM())] if mod else []
        for modifier, label, secret, _source in self.applied:
            if modifier.add is not None:
                added = self.figures.dice(modifier.add)
                bonuses += [Term(added.bonus, label, secret)] if added.bonus else []
                dice = dice.plus(_signed(self.sign, Expression(added.dice)))
        return dice, bonuses

    def _remark(self, dice: Expression, with_numbers: bool) -> Words:
        """What the terms do not show."""
        remarks = []
        for modifier, label, secret, _source in self.applied:
            added = None if modifier.add is None else self.figures.dice(modifier.add)
            what: Words = _GIVES[modifier.gives]() if modifier.gives else ""
            if added and (added.dice or with_numbers):
                what = joined(what, f"+{added}".replace("+-", "−"), by=" ")
            is_its_name = self.book.words(modifier.gives) == label
            if what:
                words = label if is_its_name else joined(label, what, by=": ")
                remarks.append(private(words) if secret else words)
        pools = self._pools(dice)
        return joined(pools, *remarks, by=", ") if pools or remarks else ""

    def _pools(self, dice: Expression) -> Words:
        """Players read no dice whose figures come from a foe's sheet."""
        who, target = self.figures.who, self._target
        if not self.opposing.dice and len(dice.dice) == 1 and dice.is_plain:
            return ""
        pools = OPPOSED(own=str(dice), theirs=str(self.opposing)) if self.opposing.dice else str(dice)
        parts = (each for each in self.book.formula(self.test.roll).terms if each.has_dice)
        is_aimed = self.opposing.dice or any(_reads_target(each) for each in parts)
        return private(pools) if target and is_aimed and not target.is_hero else told_of(who, pools)

    def _terms(self, formula: Formula, sign: int) -> Iterator[Term]:
        for part in formula.terms:
            value = part.dice(self.figures)
            if value.dice:
                continue
            target = self.figures.facts.get("target")
            of_target = target is not None and _reads_target(part)
            if part.names <= {"difficulty", "mod"}:
                label = DIFFICULTY() if part.label == "difficulty" else part.label
                yield Term(sign * value.bonus, label, "power" in self.figures.facts and bool(part.names))
                continue
            bearer = target.who if target and of_target else self.figures.who
            name = self._name_of(part, value.bonus)
            label = self.testable.score_label if name == "score" else self.book.figure_label(name)
            if bearer.effects or "items" in bearer.sheet:
                figure: Callable[[Combatant], int] = partial(self._worth, part, of_target)
                yield from terms_of(bearer, figure, label, sign)
            else:
                yield term(sign * value.bonus, label, bearer)

    def _name_of(self, part: Formula, value: int) -> str:
        """A term that chooses between a power's figure and its user's goes by the one that it took."""
        if part.label in part.names or not any(name.startswith("power.") for name in part.names):
            return part.label
        return next((name for name in sorted(part.names) if self.figures[name] == value), part.label)

    def _worth(self, part: Formula, of_target: bool, bearer: Combatant) -> int:
        """A term, were the roller or the target like this."""
        state = self.figures.state
        if of_target:
            return part.dice(
                self.figures.of(self.figures.who, target=Figures(self.book, bearer, state))
            ).bonus
        figures = self.figures.of(bearer)
        return part.dice(figures.plus(score=self._score(figures))).bonus

    @cached_property
    def _deciding(self) -> tuple[declared.Degree, ...]:
        """The degrees up to the last that may overrule the total."""
        degrees = self.test.degrees
        return degrees[
            : max((place + 1 for place, each in enumerate(degrees) if each.passes is not None), default=0)
        ]

    def _chance(self, needed: int) -> float | None:
        named = {name for each in self._deciding for name in self.book.formula(each.when).names}
        others = [self.figures[name] for name in sorted(named - _OF_THE_DICE - {"passed"})]
        key = (
            self.testable.id,
            self.dice,
            self.opposing,
            needed,
            "total" in named and self.flat,
            repr(others),
        )
        known = self.book.chances
        if key not in known or any(map(callable, others)):
            if len(known) > _MOST_REMEMBERED:
                known.clear()
            try:
                known[key] = self._counted(needed)
            except FormulaError:  # Too many dice to count, though not to roll.
                known[key] = None
        return known[key]

    def _counted(self, needed: int) -> float | None:
        against = _signed(-self.sign, self.opposing)
        if not self._deciding:
            spread = self.dice.plus(against).odds()
            return spread.at_least(needed) if self.sign > 0 else spread.at_most(needed)
        parts = (self.dice.dice[:1], self.dice.dice[1:] + against.dice)
        first, rest = (Expression(part).odds().chances for part in parts)
        if len(first) * len(rest) > _MOST_CASES:
            return None
        chance = 0.0
        for natural, one in first.items():
            for more, other in rest.items():
                facts = self._facts(natural, natural + more, needed)
                figures = self.figures.plus(**facts)
                degree = next((each for each in self._deciding if figures.holds(each.when)), None)
                if facts["passed"] if degree is None or degree.passes is None else degree.passes:
                    chance += one * other
        return round(chance, 12)


def _signed(sign: int, dice: Expression) -> Expression:
    return _NEGATED.dice({"dice": dice}) if sign < 0 and dice.dice else dice


def _reads_target(formula: Formula) -> bool:
    return any(name.startswith("target.") for name in formula.names)

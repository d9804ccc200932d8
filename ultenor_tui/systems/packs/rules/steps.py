"""Plays a pack's steps. Tests and damage lead to more steps, so whatever has consequences is here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from ultenor_tui.api.dice import roll_expression
from ultenor_tui.api.effects import Timer, after_rounds, at_next, end_effect, give_effect, owe
from ultenor_tui.api.rules import FaultyRules, Play, Refusal, Rule, Said, put_out
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, Words, _, joined, told_of
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.format import Source
from ultenor_tui.systems.packs.rulebook import book_of, rows_named
from ultenor_tui.systems.packs.rules.checks import Check, Verdict
from ultenor_tui.systems.packs.rules.damage import Wound, gauge, regain, take

BECOMES = Phrase("pack.becomes", "{who}: {what}")
NOW_HAS = Phrase("pack.now-has", "{who}: {values}")
REMARK = Phrase("pack.remark", "{who} {words}")
READS = Phrase("pack.reads", "{table} {row}: {text}")
YES, NO = Phrase("pack.yes", "yes"), Phrase("pack.no", "no")
_OF_AN_AIM = ("target", "distance", "adjacent", "covered")
DEEPEST = 16
MOST_STEPS = 20_000


class _Effort:
    """What one command has cost so far. Rules that set each other off must not run for ever."""

    depth = steps = 0


_EFFORTS: WeakKeyDictionary[Play, _Effort] = WeakKeyDictionary()


def fire(play: Play, on: str, who: Combatant, of: str = "", **facts: Any) -> Rule[None]:
    """Plays the triggers of that moment."""
    book = book_of(play.game)
    for trigger in book.triggers.get((on, of), ()):
        figures = Figures(book, play.now(who), play.state, cause=book.words(trigger.label), **facts)
        if figures.holds(trigger.when):
            yield from run(play, trigger.do, figures)


def resolve(play: Play, check: Check, key: str = "test") -> Rule[Verdict]:
    """Rolls a test, and plays what follows from it."""
    verdict = yield from check.roll(play, key)
    yield from run(play, verdict.steps, verdict.figures)
    return verdict


def harm(play: Play, who: Combatant, wound: Wound) -> Rule[None]:
    facts = yield from take(play, who, wound)
    if facts["amount"]:
        yield from fire(play, "damage", who, **facts)


def run(play: Play, steps: declared.Steps, origin: Figures) -> Rule[None]:
    for step in steps:
        for who in _not_owing_yet(play, step, _subjects(play, step, origin)):
            actor = origin.of(play.now(origin.who), play.state)
            figures = origin.of(play.now(who), play.state, actor=actor)
            if target := origin.facts.get("target"):
                figures = figures.plus(target=target.of(play.now(target.who), play.state))
            with _counted(play):
                if figures.holds(step.when):
                    yield from _change(play, step, figures)
                    yield from _follow_up(play, step, figures)


def read_table(play: Play, id_: str, row: int | None, who: Combatant | None = None) -> Rule[None]:
    """Past either end, it reads the nearest row. Players hear it only when it is read for a hero."""
    book = book_of(play.game)
    table = book.pack.tables[id_]
    label = book.label(id_, table.label)
    if row is None:
        if table.roll is None:
            raise Refusal(_("This table has no dice. Say which row to read."))
        row, _working = yield from roll_expression(who, book.formula(table.roll).dice({}), label)
    wanted = row
    key = min(table.rows, key=lambda key: max(rows_named(key)[0] - wanted, wanted - rows_named(key)[-1]))
    line = READS(table=label, row=row, text=book.words(table.rows[key]))
    yield Said(joined(who, line, by=": "), "note", secret=not (who and who.is_hero))


def rolled(figures: Figures, source: Source, prompt: Words) -> Rule[tuple[int, Words]]:
    """A formula's total, and its working if it has dice."""
    dice = figures.dice(source)
    if not dice.dice:
        return dice.bonus, ""
    total, working = yield from roll_expression(figures.who, dice, prompt)
    return total, told_of(figures.who, joined(str(dice), " (", working, ")", by=""))


@contextmanager
def _counted(play: Play) -> Iterator[None]:
    effort = _EFFORTS.setdefault(play, _Effort())
    effort.depth, effort.steps = effort.depth + 1, effort.steps + 1
    if effort.depth > DEEPEST or effort.steps > MOST_STEPS:
        raise FaultyRules(
            _("This game's rules set each other off without end. Check its triggers and tests.")
        )
    yield
    effort.depth -= 1


def _subjects(play: Play, step: declared.Step, origin: Figures) -> list[Combatant]:
    match step.who:
        case "target":
            return [origin.facts["target"].who] if "target" in origin.facts else []
        case "allies":
            return [each for each in play.state.companions(origin.who) if not each.out]
        case "enemies":
            return play.state.enemies(origin.who)
    return [origin.who]


def _not_owing_yet(play: Play, step: declared.Step, whom: list[Combatant]) -> list[Combatant]:
    """Each of a hundred who fall at once may call on all the rest for a test that they owe only once."""
    if not step.owe or step != declared.Step(
        who=step.who, when=step.when, owe=step.owe, difficulty=step.difficulty
    ):
        return whom
    testable = book_of(play.game).testables[step.owe]
    owing = {each.who for each in play.state.due if each.test == testable.name and testable.test.together}
    return [who for who in whom if who.id not in owing]


def _change(play: Play, step: declared.Step, figures: Figures) -> Rule[None]:
    book, who = figures.book, figures.who
    if step.say:
        yield Said(REMARK(who=who, words=book.words(step.say)))
    if step.set:
        yield from _set(play, step.set, figures)
    if step.damage is not None:
        amount, working = yield from rolled(figures, step.damage, _("Damage"))
        yield from harm(play, who, Wound([(amount, step.type)], working, track=step.track))
    if step.heal is not None:
        yield from regain(play, who, *(yield from rolled(figures, step.heal, _("Healing"))), step.track)
    if step.clear:
        yield from end_effect(play, who, step.clear)
    if step.give:
        before = play.now(who)
        yield from give_effect(play, who, step.give, _timer(play, step, who))
        # One that puts them out has been told of already.
        if not before.effect(step.give, secret=False) and play.now(who).out == before.out:
            yield Said(BECOMES(who=who, what=book.condition_label(step.give)))


def _follow_up(play: Play, step: declared.Step, figures: Figures) -> Rule[None]:
    book, who = figures.book, play.now(figures.who)
    difficulty = None if step.difficulty is None else figures.number(step.difficulty)
    if step.test:
        aimed = {key: fact for key, fact in figures.facts.items() if key in _OF_AN_AIM}
        check = Check(Figures(book, who, play.state, **aimed), book.testables[step.test], None, difficulty)
        yield from resolve(play, check, step.test)
    if step.owe:
        testable = book.testables[step.owe]
        data = {} if difficulty is None else {"difficulty": difficulty}
        is_owed = any((each.who, each.test) == (who.id, testable.name) for each in play.state.due)
        if not (is_owed and testable.test.together):
            cause = figures.facts.get("cause") or testable.label
            yield from owe(play, who, testable.name, cause, "now", testable.test.together, **data)
    if step.table:
        row = None if step.row is None else (yield from rolled(figures, step.row, book.label(step.table)))[0]
        yield from read_table(play, step.table, row, who)
    if step.out:
        yield from put_out(play, who, step.out)


def _set(play: Play, values: dict[str, Source], figures: Figures) -> Rule[None]:
    """All are worked out before any is changed."""
    book, changes = figures.book, dict[str, int | bool]()
    for id_, source in values.items():
        field = book.pack.fields[id_]
        value, _working = yield from rolled(figures, source, book.figure_label(id_))
        value = bool(value) if field.kind == "flag" else max(field.least, min(value, field.most))
        if value != figures[id_]:
            changes[id_] = value
    told = [
        joined(book.figure_label(id_), _shown(figures, id_, value), by=" ") for id_, value in changes.items()
    ]
    if told:
        yield Said(NOW_HAS(who=figures.who, values=joined(*told, by=", ")), secret=not figures.who.is_hero)
    for id_, value in changes.items():
        yield from set_field(play, figures.who, id_, value)


def _shown(figures: Figures, id_: str, value: int) -> Words:
    return (YES() if value else NO()) if isinstance(value, bool) else gauge(figures, id_, value)


def _timer(play: Play, step: declared.Step, who: Combatant) -> Timer | None:
    if isinstance(step.lasts, int):
        return after_rounds(play, step.lasts) if step.lasts else None
    if not play.state.fighting:
        return after_rounds(play, 1)
    return at_next(play.state, "end" if step.lasts == "turn" else "start", who)

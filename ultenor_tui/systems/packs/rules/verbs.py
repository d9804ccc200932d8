"""The verbs of a pack: the shared ones as it plays them, its rests and tables, and its own."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ultenor_tui.api.dice import Odds
from ultenor_tui.api.effects import OwedRoll, OwedTest, end_effect, pass_time
from ultenor_tui.api.kinds import Context, Lookup, Member, OneOf, Suggestion, Who, Whole
from ultenor_tui.api.powers import USE, refill
from ultenor_tui.api.rules import Play, Refusal, Rule, Said
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import (
    ACT,
    ATTACK,
    DAMAGE,
    HEAL,
    MOVE,
    NEXT,
    TEST,
    ActArgs,
    AmountArgs,
    Arguments,
    Param,
    StandingArgs,
    Verb,
    WhomArgs,
    act,
)
from ultenor_tui.api.words import Phrase, Words, _, joined, spelled_time
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.rulebook import Rulebook, Testable, book_of
from ultenor_tui.systems.packs.rules.actions import spend_some
from ultenor_tui.systems.packs.rules.answers import AnswerArgs
from ultenor_tui.systems.packs.rules.attack import attack, facing, typed_in
from ultenor_tui.systems.packs.rules.checks import ROLLS, Check, name_of
from ultenor_tui.systems.packs.rules.damage import Wound, is_down, regain
from ultenor_tui.systems.packs.rules.movement import ProvokingArgs, move
from ultenor_tui.systems.packs.rules.steps import harm, read_table, resolve, run
from ultenor_tui.systems.packs.rules.turns import hand_on

DOES = Phrase("pack.does", "{who}: {what}")
RESTS = Phrase("pack.rests", "{who}: {rest}, {time}")


def verbs_of(book: Rulebook) -> Iterator[Verb]:
    pack = book.pack
    yield MOVE.played_by(move, *ProvokingArgs.declared if pack.movement.reaction else ())
    slot = Param("slot", Whole(0, len(pack.powers.slots)), "pair", label=_("Slot"))
    yield USE.taking(
        *[slot] * bool(pack.powers.slots and not pack.powers.points), *_flags(book), *_answer(book)
    )
    if len(pack.actions) > 1:
        kinds = _one_of(book, {id_: each.label for id_, each in pack.actions.items()})
        yield ACT.played_by(_act, Param("cost", kinds, "pair", label=_("Actions")))
    if pack.turns.order == "chosen":
        yield NEXT.played_by(hand_on)
    if pack.attack:
        yield ATTACK.played_by(attack, *_flags(book, "attack"), *_answer(book))
    if pack.tests:
        yield _test_verb(book)
    if pack.damage:
        yield from _health_verbs(book, pack.damage)
    if pack.rests:
        rests = _one_of(book, {id_: each.label for id_, each in pack.rests.items()})
        kind = Param("kind", rests, optional=True, default=next(iter(pack.rests)), label=_("Rest"))
        params = (*WhomArgs.declared, kind)
        summary = _("Rest, and recover what the game allows")
        yield Verb("rest", summary, _rest, params, example="rest heroes", has_form=len(pack.rests) > 1)
    if pack.tables:
        table = Param(
            "table",
            _one_of(book, {id_: each.label for id_, each in pack.tables.items()}),
            label=_("Which table"),
        )
        row = Param("row", Whole(-999_999, 999_999), shown="N", optional=True, label=_("Row"))
        yield Verb(
            "consult", _("Roll on one of the game's tables, or read a row of it"), _consult, (table, row)
        )
    names = book.names({id_: each.label for id_, each in pack.verbs.items()})
    for id_, verb in pack.verbs.items():
        target = (Param("target", Who(), shown=_("TARGET")),) * verb.target
        label, summary = book.label(id_, verb.label), joined(book.words(verb.summary))
        rule = partial(_own, verb, label)
        yield Verb(
            id_, summary, rule, target, names[id_], verb.key, label, acts=True, tests=True, for_players=True
        )


def owed_tests_of(book: Rulebook) -> Iterator[OwedTest]:
    for name, testable in book.testables.items():
        if name == testable.name:
            odds, roll = partial(_owed_odds, book, testable), partial(_roll_owed, testable)
            yield OwedTest(name, name_of(testable), odds, roll)


def take_rest(play: Play, whom: list[Combatant], rest: declared.Rest, seconds: int) -> Rule[None]:
    book, owing = book_of(play.game), {entry.who for entry in play.state.due}
    for who in whom:
        if who.id in owing and is_down(book, who):
            yield from play.forbid(_("{who} is down and still owes a test. Roll it first.", who=who))
    yield from pass_time(play, seconds)
    for who in whom:
        figures = Figures(book, play.now(who), play.state)
        exit_ = book.pack.exits.get(who.out)
        if figures.holds(rest.when) and not (exit_ and exit_.fatal):
            yield from run(play, rest.do, figures)


def _one_of(book: Rulebook, labels: dict[str, str]) -> OneOf[str]:
    return OneOf(
        *(Member(id_, book.label(id_, labels[id_]), names) for id_, names in book.names(labels).items())
    )


def _flags(book: Rulebook, roll: str = "") -> list[Param]:
    """The circumstances that may be typed: for that roll, or for any but an attack that has no test."""
    typed = {id_: each for id_, each in book.pack.circumstances.items() if each.typed}
    names = book.names({id_: each.label for id_, each in typed.items()})
    attack_test = book.testables.get(book.pack.attack.test) if book.pack.attack else None
    rolls = (
        {roll, *([attack_test.id, attack_test.name] if attack_test else [])}
        if roll
        else {*book.testables, *book.pack.tests}
    )
    return [
        Param(id_, form="flag", names=names[id_], label=book.label(id_, each.label))
        for id_, each in typed.items()
        if rolls.intersection(each.on + each.against)
    ]


def _answer(book: Rulebook) -> tuple[Param, ...]:
    return AnswerArgs.declared if book.pack.powers.save or book.pack.powers.defences else ()


def _act(play: Play[ActArgs]) -> Rule[None]:
    return act(play, play.args.get("cost") or "")


# Tests


def open_tests(book: Rulebook) -> dict[str, Testable]:
    """Those that need no target or power, each under its shortest name."""
    found: dict[str, tuple[str, Testable]] = {}
    for name, each in book.testables.items():
        names = book.formula(each.test.roll).names | book.formula(each.test.needs).names
        aims = any(step.who == "target" for step in each.test.passed + each.test.failed)
        if not aims and not any("." in used for used in names):
            found[each.name] = name, each
    return dict(found.values())


class _Difficulty(Lookup[int]):
    """Any number. Those that the pack names for the chosen test are offered."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book

    def look_up(self, text: str, context: Context) -> int:
        return Whole(-999, 999).read(text)

    def fits(self, text: str) -> bool:
        return Whole(-999, 999).fits(text)

    def offer(self, context: Context) -> Iterator[Suggestion]:
        if testable := self._book.testables.get(context.args.get("what") or ""):
            for label, at in testable.test.difficulties.items():
                yield Suggestion(str(at), joined(label, at, by=" "))


def _test_verb(book: Rulebook) -> Verb:
    tests = open_tests(book) or book.testables
    labels = {name: (book.pack.fields[name].label if name in book.pack.fields else "") for name in tests}
    others = book.names(
        {name: labels[name] or ("" if each.test.scores else each.test.label) for name, each in tests.items()}
    )
    what = OneOf(*(Member(name, name_of(each), (each.name, *others[name])) for name, each in tests.items()))
    params = [
        Param("what", what, shown=_("WHAT"), label=_("Test")),
        Param(
            "difficulty",
            _Difficulty(book),
            shown="N",
            optional=True,
            after=("vs",),
            label=_("Difficulty"),
            narrator_only=True,
        ),
        *[Param("plus", what, "pair", _("WHAT"), label=_("Second score"), narrator_only=True)]
        * any(each.test.scores for each in tests.values()),
    ]
    return TEST.played_by(
        _test,
        *params,
        *_flags(book),
        *_answer(book),
        example=f"test Ana {next(iter(tests))}",
        for_players=any(map(_changes_nothing, tests.values())),
    )


def _changes_nothing(testable: Testable) -> bool:
    """A player may roll only such a test at will, or they could roll death saves until they woke."""
    test = testable.test
    return not (test.passed or test.failed or any(each.do for each in test.degrees))


def _test(play: Play[StandingArgs]) -> Rule[None]:
    book, args = book_of(play.game), play.args
    testable, plus = book.testables[args["what"]], book.testables.get(args.get("plus") or "")
    what = joined(name_of(testable), plus.score_label if plus else "", by=" + ")
    if args.from_player and not _changes_nothing(testable):
        raise Refusal(_("Only the narrator calls for this test: {what}.", what=what))
    for who in args.who:
        check = Check(
            Figures(book, play.now(who), play.state), testable, ROLLS(who=who, what=what), args["difficulty"],
            mod=play.mod, typed=typed_in(book, args), plus=plus,
        )  # fmt: skip
        yield from resolve(play, check)


def _owed_check(book: Rulebook, testable: Testable, state: State, owed: OwedRoll, mod: int = 0) -> Check:
    data, figures = owed.entries[0].data, Figures(book, state.combatants[owed.who.id], state)
    return Check(figures, testable, None, data.get("difficulty"), mod=mod, is_grave="ends" in data)


def _owed_odds(book: Rulebook, testable: Testable, state: State, owed: OwedRoll) -> Odds:
    return _owed_check(book, testable, state, owed).odds


def _roll_owed(testable: Testable, play: Play, owed: OwedRoll) -> Rule[None]:
    """One that is no longer needed, after an earlier roll of the same command, is not rolled."""
    book = book_of(play.game)
    if not Figures(book, play.now(owed.who), play.state).holds(testable.test.owed_while):
        return
    verdict = yield from _owed_check(book, testable, play.state, owed, play.mod).roll(play)
    for id_ in dict.fromkeys(entry.who for entry in owed.entries):
        who = play.state.combatants[id_]
        if not who.out:
            yield from run(play, verdict.steps, verdict.figures.of(who))
        if verdict.passed and (what := owed.entries[0].data.get("ends")):
            yield from end_effect(play, who, what)


# Damage, rests, tables and the pack's own


def _health_verbs(book: Rulebook, damage: declared.Damage) -> Iterator[Verb]:
    tracks = {id_: each.label for id_, each in book.pack.fields.items() if each.full or id_ in damage.tracks}
    track = [Param("track", _one_of(book, tracks), "pair", _("FIELD"), label=_("Field"))] * (len(tracks) > 1)
    type_ = [Param("type", book.choices(damage.types), "pair", _("TYPE"), label=_("Type of damage"))] * bool(
        damage.types
    )
    yield replace(DAMAGE.played_by(_damage, *type_, *track), tests=True)
    yield HEAL.played_by(_heal, *track)


def _damage(play: Play[AmountArgs]) -> Rule[None]:
    type_, track = (play.args.get(key) or "" for key in ("type", "track"))
    for who in play.args.who:
        wound = Wound([(play.args.amount, type_)], book_of(play.game).words(type_), track=track)
        yield from harm(play, who, wound)


def _heal(play: Play[AmountArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from regain(play, who, play.args.amount, track=play.args.get("track") or "")


def _rest(play: Play[WhomArgs]) -> Rule[None]:
    book, id_ = book_of(play.game), play.args["kind"]
    rest, whom = book.pack.rests[id_], play.args.who
    if play.state.fighting:
        yield from play.forbid(_("A fight is running. End it first."))
    seen = [who for who in whom if who.visible] or whom
    yield Said(RESTS(who=seen, rest=book.label(id_, rest.label), time=spelled_time(rest.minutes * 60)))
    yield from take_rest(play, whom, rest, rest.minutes * 60)
    for who in whom if rest.night else ():
        yield from refill(play, who, "day")


def _consult(play: Play) -> Rule[None]:
    return read_table(play, play.args["table"], play.args["row"])


def _own(verb: declared.Verb, label: Words, play: Play[Arguments]) -> Rule[None]:
    for who in play.actors():
        figures = Figures(book_of(play.game), play.now(who), play.state)
        target = play.args.get("target")
        if target:
            figures = facing(figures, play.state, play.now(target), is_melee=True)
        if not figures.holds(verb.when):
            yield from play.forbid(_("{who} cannot do that now: {what}.", who=who, what=label))
        yield from spend_some(play, who, verb.costs, figures.number(verb.count))
        yield Said(DOES(who=who, what=joined(label, target, by=" → ")))
        yield from run(play, verb.do, figures)

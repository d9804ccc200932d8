"""The one rule behind every roll, that 2d6 must reach 6 + difficulty − attribute, and how it is typed."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from ultenor_tui.api.dice import NARRATOR_TERM, Odds, Outcome, Term, record, term
from ultenor_tui.api.kinds import (
    Ambiguous,
    Context,
    Kind,
    Lookup,
    Malformed,
    Member,
    OneOf,
    Suggestion,
    Who,
    Whole,
    find_one,
)
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Param
from ultenor_tui.api.words import Phrase, Text, Words, _, fold_key, joined, private, shorten, with_suggestion
from ultenor_tui.systems.ultenor.rules.turn import NTH_ACTION, penalty
from ultenor_tui.systems.ultenor.sheet import ranks
from ultenor_tui.systems.ultenor.sheet.fields import FATIGUE_LEVELS, INCAPACITATED, SAVES_RULING, WOUND_LEVELS
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.ranks import RANK, Rank
from ultenor_tui.systems.ultenor.sheet.sheet import score, traits
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, SAVES, TRAITS, Trait, one_of

BASE = 6
DAUNTING = 10
"""The chapter asks narrators to keep the number needed below this."""
FATIGUE_STEP = 2

DIFFICULTY = Phrase("ultenor.difficulty", "difficulty")
COMPLICATIONS = Phrase("ultenor.complications", "complications")
ADVANTAGES = Phrase("ultenor.advantages", "advantages")
RANKED = Phrase("ultenor.ranked", "{rank} rank")
STEEP = Phrase("ultenor.steep", "10+ should be rare")


class Check(NamedTuple):
    """A test that is ready to be rolled."""

    who: Combatant
    odds: Odds
    rank: Rank = Rank.NONE

    def roll(
        self,
        play: Play,
        key: str = "test",
        verdicts: tuple[Words, Words] = ("", ""),
        total_matters: bool = False,
        by_app: bool = False,
    ) -> Rule[Outcome]:
        """`verdicts` are the words for failure and for success."""
        thrown = yield from ranks.throw(
            play.state, self.who, self.odds, self.rank, key, total_matters, by_app
        )
        success = thrown.meets(self.odds)
        return (yield from record(self.who, self.odds, thrown, success, verdicts[success]))


def check(
    who: Combatant, title: Text, terms: Iterable[Term], rank: Rank = Rank.NONE, warns: bool = False
) -> Check:
    kept = (Term(BASE), *(each for each in terms if each.value))
    needed = sum(each.value for each in kept)
    remarks = [RANKED(rank=RANK.members[rank].label)] if rank else []
    if warns and needed >= DAUNTING:
        remarks.append(private(STEEP()))
    remark = joined(*remarks, by=", ") if remarks else ""
    return Check(who, Odds(title, needed, ranks.chance(rank, needed), kept, remark=remark), rank)


def own_term(who: Combatant, attribute: str) -> Term:
    return term(-score(who, attribute), TRAITS[attribute].label, who)


def opposing_term(other: Combatant, attribute: str) -> Term:
    return term(score(other, attribute), TRAITS[attribute].label, other)


def plain_save_terms(state: State, who: Combatant, attribute: str) -> list[Term]:
    """For fatigue, courage and Autocontrole, to which the chapter gives no difficulty."""
    return [] if SAVES_RULING.of(state) == "flat" else [Term(BASE, DIFFICULTY()), own_term(who, attribute)]


def burden_terms(state: State, who: Combatant, is_action: bool) -> list[Term]:
    """What weighs on all but saves. It is read before the action is counted."""
    fatigue, wounds = score(who, "fatigue"), min(score(who, "wounds"), INCAPACITATED - 1)
    terms = []
    if is_action and (extra := penalty(state, who)):
        terms.append(Term(extra, NTH_ACTION(number=who.actions_used + 1)))
    if fatigue:
        terms.append(term(FATIGUE_STEP * fatigue, FATIGUE_LEVELS[fatigue], who))
    if hurt := HOUSE.of(state).wounds.penalties[wounds]:
        terms.append(term(hurt, WOUND_LEVELS[wounds], who))
    return terms


def narrator_terms(args: Mapping[str, Any]) -> list[Term]:
    given = (("harder", 1, COMPLICATIONS), ("easier", -1, ADVANTAGES), ("mod", -1, NARRATOR_TERM))
    return [Term(sign * args[name], label()) for name, sign, label in given if args.get(name)]


def dice_shown(outcome: Outcome) -> int:
    """What a reaction is measured against. For a bare “hit”, the least that the dice can have shown."""
    return outcome.total if outcome.total is not None else max(2, outcome.odds.needed or 0)


Against: TypeAlias = int | tuple[Combatant, str]
"""A number, or someone's attribute; with no attribute, the one that usually opposes the test."""


class Grade(NamedTuple):
    value: int
    """The lower of its two numbers."""
    member: Member


GRADES = (
    Grade(1, Member("very-easy", _("Very easy"))),
    Grade(3, Member("easy", _("Easy"))),
    Grade(5, Member("moderate", _("Moderate"))),
    Grade(7, Member("hard", _("Hard"), ("difficult",))),
    Grade(9, Member("very-hard", _("Very hard"), ("very difficult",))),
    Grade(11, Member("heroic", _("Heroic"))),
)
EASY, MODERATE = GRADES[1].value, GRADES[2].value
KINDS_OF_COMPLICATION = ("CA", "CLA", "CFF", "CC")
KINDS_OF_ADVANTAGE = ("VC", "VTE", "VH", "VM")
AGAINST = Phrase("ultenor.against", "against {other}")
_GRADE = OneOf(*(grade.member for grade in GRADES), called="grade")
_NUMBER = Whole(0, 99)
_OPPOSED_BY = {
    "furtividade": "percepcao",
    "camuflagem": "percepcao",
    "procurar": "agilidade",
    "insight": "porte",
}


class TraitName(Lookup):
    """An attribute or a skill, or the start of one."""

    def look_up(self, text: str, context: Context) -> Trait:
        known = {trait.id: trait for trait in traits(context.state)}
        if member := one_of(*known.values()).find(text):
            return known[member.value]
        starting = [id_ for id_ in known if fold_key(text) and fold_key(id_).startswith(fold_key(text))]
        if len(starting) > 1:
            raise Ambiguous(_("“{text}” could be: {names}.", text=shorten(text), names=starting))
        if not starting:
            reason = _("“{text}” is neither an attribute nor a skill.", text=shorten(text))
            raise Malformed(with_suggestion(reason, text, known))
        return known[starting[0]]

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return (Suggestion(trait.id, trait.label) for trait in traits(context.state))


class Difficulty(Lookup):
    def look_up(self, text: str, context: Context) -> Against:
        if member := _GRADE.find(text):
            return next(grade.value for grade in GRADES if grade.member.value == member.value)
        if _NUMBER.fits(text):
            return _NUMBER.read(text)
        if Who().is_whole(text, context):
            return find_one(context.state, text), ""
        name, dot, attribute = text.rpartition(".")
        if dot:
            return find_one(context.state, name), one_of(*ATTRIBUTES, *SAVES).read(attribute)
        try:
            return find_one(context.state, text), ""
        except Malformed:
            reason = _("“{text}” is not a number, a level of difficulty or someone here.", text=shorten(text))
            raise Malformed(
                with_suggestion(reason, text, (each.text for each in self.offer(context)))
            ) from None

    def offer(self, context: Context) -> Iterable[Suggestion]:
        yield from (
            Suggestion(grade.member.value, joined(grade.member.label, grade.value)) for grade in GRADES
        )
        yield from Who().offer(context)


class Tally(Kind):
    """A number, or the kinds that make it up, as in `CA,CC`."""

    def __init__(self, kinds: tuple[str, ...]) -> None:
        self.kinds = OneOf(*kinds)

    def read(self, text: str) -> int:
        if not any(character.isalpha() for character in text):
            return _NUMBER.read(text)
        return len([self.kinds.read(part) for part in text.split(",")])

    def suggestions(self) -> Iterable[Suggestion]:
        return self.kinds.suggestions()


def opponent(against: Against | None) -> Combatant | None:
    return against[0] if isinstance(against, tuple) else None


def difficulty_term(against: Against, trait: Trait) -> Term:
    if isinstance(against, int):
        return Term(against, DIFFICULTY())
    return opposing_term(against[0], against[1] or usual_opposition(trait))


def usual_opposition(trait: Trait) -> str:
    if trait.is_save:
        return "intelecto"
    return _OPPOSED_BY.get(trait.id, "fibra" if trait.attribute == "porte" else trait.attribute)


WHAT = Param("what", TraitName(), shown=_("WHAT"), spills=True)
VERSUS = Param("against", Difficulty(), shown=_("DIFFICULTY"), spills=True, after=("vs",), narrator_only=True)
HARDER = Param("harder", Tally(KINDS_OF_COMPLICATION), "pair", "N", narrator_only=True)
EASIER = Param("easier", Tally(KINDS_OF_ADVANTAGE), "pair", "N", narrator_only=True)

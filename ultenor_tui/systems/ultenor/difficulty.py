"""How a test is typed: what is tested, against what, and with which complications."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from ultenor_tui.commands.names import Who, find_one
from ultenor_tui.core.errors import Ambiguous, Malformed
from ultenor_tui.core.kinds import Kind, Member, OneOf, Suggestion, Whole
from ultenor_tui.core.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.state import Combatant, Term
from ultenor_tui.core.text import Phrase, _, joined
from ultenor_tui.core.verbs import Context, Lookup, Param
from ultenor_tui.systems.ultenor.checks import DIFFICULTY, opposing_term
from ultenor_tui.systems.ultenor.sheet import traits
from ultenor_tui.systems.ultenor.traits import ATTRIBUTES, SAVES, Trait, one_of

Against: TypeAlias = int | tuple[Combatant, str]
"""A number, or someone's attribute; with no attribute, the one that usually opposes the test."""


class Grade(NamedTuple):
    value: int
    """The lower of its two numbers."""
    member: Member


GRADES = (
    Grade(1, Member("very-easy", _("Very easy"), ("muito fácil", "très facile"))),
    Grade(3, Member("easy", _("Easy"), ("fácil", "facile"))),
    Grade(5, Member("moderate", _("Moderate"), ("moderado", "moderada", "modéré"))),
    Grade(7, Member("hard", _("Hard"), ("difficult", "difícil", "difficile"))),
    Grade(9, Member("very-hard", _("Very hard"), ("very difficult", "muito difícil", "très difficile"))),
    Grade(11, Member("heroic", _("Heroic"), ("heroico", "heroica", "héroïque"))),
)
EASY, MODERATE = GRADES[1].value, GRADES[2].value
KINDS_OF_COMPLICATION = ("CA", "CLA", "CFF", "CC")
KINDS_OF_ADVANTAGE = ("VC", "VTE", "VH", "VM")
AGAINST = Phrase("ultenor.against", "against {other}")
_GRADE = OneOf(*(grade.member for grade in GRADES))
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
            return next(grade.value for grade in GRADES if grade.member is member)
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
VERSUS = Param(
    "against",
    Difficulty(),
    shown=_("DIFFICULTY"),
    spills=True,
    after=("vs", "contra", "contre"),
    narrator_only=True,
)
HARDER = Param(
    "harder",
    Tally(KINDS_OF_COMPLICATION),
    "pair",
    "N",
    names=("complicadores", "complications"),
    narrator_only=True,
)
EASIER = Param(
    "easier", Tally(KINDS_OF_ADVANTAGE), "pair", "N", names=("vantagens", "avantages"), narrator_only=True
)

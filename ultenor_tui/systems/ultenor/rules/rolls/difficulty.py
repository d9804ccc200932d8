"""What the narrator types for a test: what is tested, against what, and in which circumstances."""

from collections.abc import Iterable
from typing import TypeAlias

from ultenor_tui.api.dice import NARRATOR_TERM, Term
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
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Arguments, pair
from ultenor_tui.api.words import Phrase, PluralPhrase, Words, _, fold_key, joined, shorten, with_suggestion
from ultenor_tui.systems.ultenor.rules.rolls.checks import DIFFICULTY, opposing_terms
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.sheet import traits
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, Attribute, Trait, one_of

Against: TypeAlias = int | tuple[Combatant, Attribute | None]
"""A number, or someone's attribute; with no attribute, the one that usually opposes the test."""
GRADES = {
    1: Member("very-easy", _("Very easy")),
    3: Member("easy", _("Easy")),
    5: Member("moderate", _("Moderate")),
    7: Member("hard", _("Hard"), ("difficult",)),
    9: Member("very-hard", _("Very hard"), ("very difficult",)),
    11: Member("heroic", _("Heroic")),
}
"""By the lower of each one's two numbers."""
EASY, MODERATE = 3, 5
COMPLICATIONS = PluralPhrase("ultenor.complications", "complication", "complications")
ADVANTAGES = PluralPhrase("ultenor.advantages", "advantage", "advantages")
AGAINST = Phrase("ultenor.against", "against {other}")
_GRADE = OneOf(*GRADES.values(), called="grade")
_NUMBER = Whole(0, 99)
_OPPOSED_BY = {
    Sheet.furtividade.id: Sheet.percepcao,
    Sheet.camuflagem.id: Sheet.percepcao,
    Sheet.procurar.id: Sheet.agilidade,
    Sheet.insight.id: Sheet.porte,
}


class TraitName(Lookup[Trait]):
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


class Difficulty(Lookup[Against]):
    def look_up(self, text: str, context: Context) -> Against:
        if member := _GRADE.find(text):
            return next(number for number, grade in GRADES.items() if grade.value == member.value)
        if _NUMBER.fits(text):
            return _NUMBER.read(text)
        if Who().is_whole(text, context):
            return find_one(context.state, text), None
        name, dot, attribute = text.rpartition(".")
        if dot:
            return find_one(context.state, name), ATTRIBUTES[one_of(*ATTRIBUTES.values()).read(attribute)]
        try:
            return find_one(context.state, text), None
        except Malformed:
            reason = _("“{text}” is not a number, a level of difficulty or someone here.", text=shorten(text))
            raise Malformed(
                with_suggestion(reason, text, (each.text for each in self.offer(context)))
            ) from None

    def offer(self, context: Context) -> Iterable[Suggestion]:
        yield from (Suggestion(grade.value, joined(grade.label, n)) for n, grade in GRADES.items())
        yield from Who().offer(context)

    def in_own_words(self, text: str) -> Words:
        return _GRADE.in_own_words(text)


class Tally(Kind[int]):
    """A number, or the kinds that make it up, as in `CA,CC`."""

    def __init__(self, *kinds: str) -> None:
        self.kinds = OneOf(*kinds)

    def read(self, text: str) -> int:
        if not any(character.isalpha() for character in text):
            return _NUMBER.read(text)
        return len([self.kinds.read(part) for part in text.split(",")])

    def suggestions(self) -> Iterable[Suggestion]:
        return self.kinds.suggestions()


class CircumstanceArgs(Arguments):
    harder = pair(Tally("CA", "CLA", "CFF", "CC"), "N", narrator_only=True, label=_("Complications"))
    easier = pair(Tally("VC", "VTE", "VH", "VM"), "N", narrator_only=True, label=_("Advantages"))


def narrator_terms(given: Arguments) -> list[Term]:
    args = CircumstanceArgs(given)
    amounts = ((args.harder, 1, COMPLICATIONS), (args.easier, -1, ADVANTAGES), (args.mod, -1, NARRATOR_TERM))
    return [Term(sign * amount, label()) for amount, sign, label in amounts if amount]


def opponent(against: Against | None) -> Combatant | None:
    return against[0] if isinstance(against, tuple) else None


def difficulty_terms(against: Against, trait: Trait) -> list[Term]:
    if isinstance(against, int):
        return [Term(against, DIFFICULTY())]
    return opposing_terms(against[0], against[1] or _usual_opposition(trait))


def _usual_opposition(trait: Trait) -> Attribute:
    if trait.is_save:
        return Sheet.intelecto
    return _OPPOSED_BY.get(trait.id, Sheet.fibra if trait.attribute is Sheet.porte else trait.attribute)

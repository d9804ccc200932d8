"""A test in words: its target and how that adds up, the chance, and what the dice did."""

from msgspec.structs import replace

from ultenor_tui.core.state.state import Odds, Outcome
from ultenor_tui.core.text.words import (
    Text,
    Words,
    _,
    counted,
    gender_of,
    in_gender,
    is_private,
    joined,
    says_nothing,
    without_private,
)


def for_players(odds: Odds, withheld: bool) -> Odds:
    title = without_private(odds.title)
    # The number needed against a secret cause is one of the secret's own figures.
    if withheld or any(map(is_private, odds.title.args.values())):
        return Odds(title, None, None, compare=odds.compare)
    # With a term left out, the rest would give it away by subtraction.
    shown = () if any(term.secret for term in odds.terms) else odds.terms
    terms = tuple(replace(term, label=without_private(term.label)) for term in shown)
    return replace(odds, title=title, terms=terms, remark=without_private(odds.remark))


def number_needed(odds: Odds) -> Words:
    if odds.needed is None:
        return ""
    return joined(odds.needed, "+", by="") if odds.compare == ">=" else joined("≤", odds.needed, by="")


def brief_odds(odds: Odds) -> Words:
    """Such as `4+ 92%`."""
    return joined(number_needed(odds), percent(odds.chance), by=" ")


def percent(chance: float | None) -> str:
    """Never rounded to a certainty that it is not."""
    if chance is None:
        return ""
    rounded = round(chance * 100)
    if rounded in (0, 100) and 0 < chance < 1:
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def sum_of_terms(odds: Odds) -> Text:
    parts: list[object] = []
    for term in odds.terms:
        if not parts:
            parts += [term.value, counted(term.value, term.label)]
        elif term.value:
            parts += ["+" if term.value > 0 else "−", abs(term.value), counted(abs(term.value), term.label)]
    # A term does not say whose condition it is, so it agrees only where it could be nobody else's.
    return in_gender(gender_of(odds.title), joined(*parts, by=" "))


def describe_odds(odds: Odds, in_full: bool = True) -> Words:
    """Such as `needs 4+ (6 + 5 armour − 7 skill), 92%`."""
    if odds.needed is None:
        return joined(percent(odds.chance), odds.remark, by=", ") if odds.chance is not None else ""
    needs = _("needs {number}", number=number_needed(odds))
    if in_full and len(odds.terms) > 1:
        needs = joined(needs, " (", sum_of_terms(odds), ")", by="")
    return joined(needs, percent(odds.chance), odds.remark, by=", ")


def verdict_of(outcome: Outcome) -> Words:
    return outcome.verdict or (_("success") if outcome.success else _("failure"))


def describe_outcome(outcome: Outcome) -> Text:
    result = joined(describe_odds(outcome.odds), joined(_dice(outcome), verdict_of(outcome), by=", "))
    return joined(outcome.odds.title, result, by=": ")


def _dice(outcome: Outcome) -> Words:
    if not says_nothing(outcome.working):
        return joined(outcome.working, outcome.total, by=" → ")
    faces, total = list(map(str, outcome.faces)), outcome.total
    if not faces or outcome.faces == (total,) or (total is None and len(faces) == 1):
        return "" if total is None else str(total)
    if sum(outcome.faces) == total:
        return f"{'+'.join(faces)} = {total}"
    return f"{' '.join(faces)} → {total}"

"""One against another: naming the rival, and two rolls compared."""

from functools import lru_cache

from ultenor_tui.api.dice import Term, percent
from ultenor_tui.api.rules import Choice, Choose, Refusal, Rule, Said
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, Text, Words, _, private
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, Result, attempt

WINS = Phrase("jeitinho.contest.wins", "{who} beats {other}")
_DRAW = Phrase("jeitinho.contest.draw", "{who} and {other} are even")
_TO_WIN = Phrase("jeitinho.contest.odds", "{chance} to win")


def other_than(who: Combatant, rival: Combatant) -> Combatant:
    if rival.id == who.id:
        raise Refusal(_("{who} cannot be on both sides of this.", who=who))
    return rival


def standing(result: Result) -> tuple[int, int]:
    """The level of success decides a contest of d100s, and then the margin."""
    return result.grade, result.margin


def chance_to_win(first: Check, second: Check) -> float:
    return _chance_to_win(bare(first), bare(second))


def bare(check: Check) -> Check:
    """Only what its odds depend on, so that it can be a key in a cache."""
    return check._replace(title="", terms=(Term(check.value),))


def contest(who: Combatant, check: Check, rival: Combatant, against: Check) -> Rule[Combatant | None]:
    """Rolls both, and says who won. None is a draw."""
    first = yield from attempt(who, check, remark=_to_win(who, check, rival, against))
    second = yield from attempt(rival, against, "rival")
    if first.success == second.success and None in (first.face, second.face):
        winner: Combatant | None = yield from ask_who_won(who, rival, _("Who rolled better?"))
    elif standing(first) == standing(second):
        winner = None
    else:
        winner = who if standing(first) > standing(second) else rival
    if winner is None:
        yield Said(_DRAW(who=who, other=rival))
    else:
        yield Said(WINS(who=winner, other=rival if winner is who else who))
    return winner


def ask_who_won(who: Combatant, rival: Combatant, prompt: Text) -> Rule[Combatant]:
    """For real dice that were reported without their faces. The rival has the benefit of the doubt."""
    choices = (Choice("rival", rival.name), Choice("roller", who.name))
    chosen = yield Choose("winner", None, prompt, choices, "rival")
    return rival if chosen == "rival" else who


def _to_win(who: Combatant, check: Check, rival: Combatant, against: Check) -> Words:
    words = _TO_WIN(chance=percent(chance_to_win(check, against)))
    return words if who.is_hero and rival.is_hero else private(words)


@lru_cache(maxsize=256)
def _chance_to_win(first: Check, second: Check) -> float:
    theirs = [(standing(result), chance) for result, chance in second.results()]
    ours = [(standing(result), chance) for result, chance in first.results()]
    return sum(chance * other for mine, chance in ours for rival, other in theirs if mine > rival)

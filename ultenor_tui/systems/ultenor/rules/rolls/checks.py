"""The one rule behind every roll, that 2d6 must reach 6 + difficulty − attribute."""

from collections.abc import Iterable
from typing import NamedTuple

from ultenor_tui.api.dice import Odds, Outcome, Term, record, term
from ultenor_tui.api.effects import terms_of
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Text, Words, agreeing, joined, private
from ultenor_tui.systems.ultenor.rules.turn import NTH_ACTION, penalty
from ultenor_tui.systems.ultenor.sheet import ranks
from ultenor_tui.systems.ultenor.sheet.fields import FATIGUE_LEVELS, INCAPACITATED, WOUND_LEVELS, Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.options import Options
from ultenor_tui.systems.ultenor.sheet.ranks import RANK, Rank
from ultenor_tui.systems.ultenor.sheet.traits import Attribute

BASE = 6
DAUNTING = 10
"""The chapter asks narrators to keep the number needed below this."""
FATIGUE_STEP = 2

DIFFICULTY = Phrase("ultenor.difficulty", "difficulty")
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


def own_terms(who: Combatant, attribute: Attribute) -> list[Term]:
    return terms_of(who, attribute.on, attribute.label, -1)


def opposing_terms(other: Combatant, attribute: Attribute) -> list[Term]:
    return terms_of(other, attribute.on, attribute.label)


def plain_save_terms(state: State, who: Combatant, attribute: Attribute) -> list[Term]:
    """For fatigue, courage and Autocontrole, to which the chapter gives no difficulty."""
    return [] if Options(state).saves == "flat" else [Term(BASE, DIFFICULTY()), *own_terms(who, attribute)]


def burden_terms(state: State, who: Combatant, is_action: bool) -> list[Term]:
    """What weighs on all but saves. It is read before the action is counted."""
    sheet, terms = Sheet(who), []
    fatigue, wounds = sheet.fatigue, min(sheet.wounds, INCAPACITATED - 1)
    if is_action and (extra := penalty(state, who)):
        terms.append(Term(extra, NTH_ACTION(number=who.actions_used + 1)))
    if fatigue:
        terms.append(term(FATIGUE_STEP * fatigue, agreeing(who, FATIGUE_LEVELS[fatigue]), who))
    if hurt := HOUSE.of(state).wounds.penalties[wounds]:
        terms.append(term(hurt, agreeing(who, WOUND_LEVELS[wounds]), who))
    return terms


def dice_shown(outcome: Outcome) -> int:
    """What a reaction is measured against. For a bare “hit”, the least that the dice can have shown."""
    return outcome.total if outcome.total is not None else max(2, outcome.odds.needed or 0)

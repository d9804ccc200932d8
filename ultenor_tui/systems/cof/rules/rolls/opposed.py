"""Opposed tests: both roll, and the one who began must match the other's total."""

from ultenor_tui.api.dice import Odds, Term, record
from ultenor_tui.api.rules import Play, Rule, Said
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, joined, told_of
from ultenor_tui.systems.cof.rules.rolls.checks import Check, conclude, passes, spends_luck, throw_die

RESISTS = Phrase("cof.resists", "{who} rolls {face} in opposition")
IN_ALL = Phrase("cof.in-all", "{total} in all")
AGAINST_A_NATURAL = Phrase("cof.term.against-natural", "against a natural")()
OPPOSITION = Phrase("cof.term.opposition", "opposition")()


def wins(face: int, needed: int, rival_face: int) -> bool:
    """The tester's own natural 20 or 1 counts before the rival's."""
    if face in (1, 20) or rival_face not in (1, 20):
        return passes(face, needed)
    return rival_face == 1


def chance_to_win(mine: Check, theirs: Check) -> float:
    """Neither check has a difficulty, so what each needs is its bonus, negated."""
    gap = mine.needed - theirs.needed
    faces = range(1, theirs.sides + 1)
    return sum(theirs.chance_of(face) * _chance_against(mine, face + gap, face) for face in faces)


def _chance_against(mine: Check, needed: int, rival_face: int) -> float:
    winning = (face for face in range(1, mine.sides + 1) if wins(face, needed, rival_face))
    return round(sum(map(mine.chance_of, winning)), 12)


def roll_opposed(play: Play, who: Combatant, mine: Check, rival: Combatant, theirs: Check) -> Rule[None]:
    beforehand = Odds(mine.title, None, chance_to_win(mine, theirs), remark=mine.remark)
    throw = yield from throw_die(who, mine, beforehand)
    if throw.total is None:
        yield from record(who, beforehand, throw, bool(throw.success))
        return
    rival_face = (yield from throw_die(rival, theirs, None)).total or 0
    total = rival_face - theirs.needed
    yield Said(joined(RESISTS(who=rival, face=rival_face), told_of(rival, IN_ALL(total=total))))
    mine = mine._replace(terms=(Term(total, OPPOSITION, not rival.is_hero), *mine.terms))
    if rival_face not in (1, 20) and (yield from spends_luck(play, who, throw.total, mine.needed)):
        mine = mine.with_luck()
    odds = mine.odds()
    if rival_face in (1, 20):
        chance = _chance_against(mine, mine.needed, rival_face)
        odds = mine.needing(max(2, rival_face), chance, AGAINST_A_NATURAL)
    yield from conclude(who, mine, odds, throw, wins(throw.total, mine.needed, rival_face))

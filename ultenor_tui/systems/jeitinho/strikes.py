"""Strikes: after a hit, so many of a handful of dice must reach a number."""

from math import comb
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ultenor_tui.core.dice import parse_dice
from ultenor_tui.core.play import Rule
from ultenor_tui.core.questions import Roll, Throw
from ultenor_tui.core.rolling import record
from ultenor_tui.core.state import Combatant, Odds, Term
from ultenor_tui.core.text import Phrase, Words
from ultenor_tui.systems.jeitinho.weapons import Arm

_TRIES = Phrase("jeitinho.strike", "{who} tries {strike}")
_EACH_DIE = Phrase("jeitinho.strike.dice", "counting each of {dice} at {face}; the first must count")
_VERDICTS: dict[str, Words] = {
    "whole": "",
    "plain": Phrase("jeitinho.strike.plain", "only a plain blow")(),
    "least": Phrase("jeitinho.strike.least", "the first die fails")(),
}

Landing = Literal["whole", "plain", "least"]


class Strike(NamedTuple):
    dice: int
    sides: int
    need: int
    face: int
    under: bool

    def passes(self, face: int) -> bool:
        return face <= self.face if self.under else face >= self.face

    @property
    def chance(self) -> float:
        """That the first die passes, and enough of the rest."""
        one = sum(map(self.passes, range(1, self.sides + 1))) / self.sides
        rest = self.dice - 1
        return one * sum(
            comb(rest, passing) * one**passing * (1 - one) ** (rest - passing)
            for passing in range(self.need - 1, rest + 1)
        )


def strike_of(arm: Arm) -> Strike | None:
    """Left unsaid, most of the dice must show their best face."""
    if not arm.has("strike"):
        return None
    [(dice, sides)], under = parse_dice(arm.values["strike"]).dice, arm.has("under")
    face = arm.values.get("face") or (1 if under else sides)
    return Strike(dice, sides, arm.values.get("need") or dice // 2 + 1, face, under)


def try_strike(who: Combatant, name: str, strike: Strike) -> Rule[Landing]:
    """Its total is how many dice passed."""
    face = f"≤{strike.face}" if strike.under else f"{strike.face}+"
    remark = _EACH_DIE(dice=f"{strike.dice}d{strike.sides}", face=face)
    odds = Odds(_TRIES(who=who, strike=name), strike.need, strike.chance, (Term(strike.need),), ">=", remark)
    throw: Throw = yield Roll(
        "strike", who.mention, odds.title, strike.dice, strike.sides, odds, (0, strike.dice)
    )
    if throw.faces:
        throw = replace(throw, total=sum(map(strike.passes, throw.faces)))
    first_fails = not strike.passes(throw.faces[0]) if throw.faces else throw.total == 0
    landing: Landing = "least" if first_fails else "whole" if throw.meets(odds) else "plain"
    yield from record(who, odds, throw, landing == "whole", _VERDICTS[landing])
    return landing

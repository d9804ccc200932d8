"""What a blow that lands does: a strike's dice, the damage, a critical, the defence, armour, the fall."""

from math import comb
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ultenor_tui.api.dice import Expression, Odds, Roll, Term, Throw, parse_dice, record, roll_expression
from ultenor_tui.api.rules import Play, Rule, Said
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, Words, _, joined, told_of
from ultenor_tui.systems.jeitinho.rules import empathy, health
from ultenor_tui.systems.jeitinho.rules.attack_odds import Blow
from ultenor_tui.systems.jeitinho.rules.rolls.checks import CRITICAL, Result
from ultenor_tui.systems.jeitinho.rules.weapons import bare_damage
from ultenor_tui.systems.jeitinho.sheet import body
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed
from ultenor_tui.systems.jeitinho.sheet.weapon import WeaponSheet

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


def strike_of(weapon: WeaponSheet) -> Strike | None:
    """Left unsaid, most of the dice must show their best face."""
    if not weapon.strike:
        return None
    [(dice, sides)], under = parse_dice(weapon.strike).dice, bool(weapon.under)
    return Strike(dice, sides, weapon.need or dice // 2 + 1, weapon.face or (1 if under else sides), under)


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


_LEAST = Phrase("jeitinho.least", "{amount} at the least")
_DEFENDED = Phrase("jeitinho.defended", "÷ {divisor} defence")
_ARMOUR = Phrase("jeitinho.armour", "− {points} armour")
_BRAIN = Phrase("jeitinho.brain", "The bullet finds the unprotected head of {who}")


def land(play: Play, blow: Blow, attack: Result, defence: Result | None, struck: body.Part) -> Rule[None]:
    target = play.now(blow.target)
    armour = body.ARMOUR[struck.zone].on(target)
    if blow.arm.traits.firearm and struck.zone == "head" and not armour:
        yield Said(_BRAIN(who=target), "death")
        yield from health.slay(play, target)
        return
    amount, dice = yield from _rolled(play, blow)
    working = [dice]
    if attack.critical:
        multiplier = HOUSE.of(play.state).attack.critical_multiplier
        amount *= multiplier
        working.append(joined("×", multiplier, housed(CRITICAL), by=" "))
    if defence and defence.success:
        amount = amount // 2 if defence.critical else amount * 2 // 3
        working.append(_DEFENDED(divisor=2 if defence.critical else 1.5))
    if armour:
        amount = max(0, amount - armour)
        working.append(told_of(target, _ARMOUR(points=armour)))
    is_obvious = working == [str(amount)]
    told = "" if is_obvious else told_of(blow.attacker, joined(*working, by=" "))
    left = yield from health.PV.report_loss(play, target, amount, told)
    held_back = blow.nonlethal
    if amount and not left and not held_back and not empathy.cannot_be_held_back(blow.arm):
        held_back = yield from empathy.relents(play, blow.attacker, target)
    yield from health.lose(play, target, amount, held_back)


def least_of(dice: Expression) -> int:
    return max(0, dice.least)


def _rolled(play: Play, blow: Blow) -> Rule[tuple[int, Words]]:
    dice = parse_dice(blow.arm.damage)
    if strike := strike_of(blow.arm.traits):
        landing = yield from try_strike(blow.attacker, blow.arm.name, strike)
        if landing == "least":
            return least_of(dice), _LEAST(amount=least_of(dice))
        if landing == "plain":
            dice = parse_dice(bare_damage(play.state, blow.attacker))
    prompt = _("Damage to {who}", who=blow.target)
    amount, faces = yield from roll_expression(blow.attacker, dice, prompt)
    working = joined(str(dice), " (", faces, ")", by="") if dice.dice else str(amount)
    known = HOUSE.of(play.state).weapons.get(blow.arm.name)
    return max(0, amount), housed(working) if known and known.dm == str(dice) else working

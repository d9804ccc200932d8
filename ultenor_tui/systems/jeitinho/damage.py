"""What a blow that lands does: its dice, a critical, the defence, armour, and the fall."""

from ultenor_tui.core.dice import Expression, parse_dice
from ultenor_tui.core.events import Said
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.rolling import roll_expression, told_of
from ultenor_tui.core.text import Phrase, Words, _, joined
from ultenor_tui.systems.jeitinho import body, empathy, wounds
from ultenor_tui.systems.jeitinho.blows import Blow
from ultenor_tui.systems.jeitinho.checks import CRITICAL, Result
from ultenor_tui.systems.jeitinho.house import HOUSE, housed
from ultenor_tui.systems.jeitinho.strikes import strike_of, try_strike
from ultenor_tui.systems.jeitinho.weapons import bare_damage

_LEAST = Phrase("jeitinho.least", "{amount} at the least")
_DEFENDED = Phrase("jeitinho.defended", "÷ {divisor} defence")
_ARMOUR = Phrase("jeitinho.armour", "− {points} armour")
_BRAIN = Phrase("jeitinho.brain", "The bullet finds the unprotected head of {who}")


def land(play: Play, blow: Blow, attack: Result, defence: Result | None, struck: body.Part) -> Rule[None]:
    target = play.now(blow.target)
    armour = body.armour(target, struck)
    if blow.arm.has("firearm") and struck.zone == "head" and not armour:
        yield Said(_BRAIN(who=target), "death")
        yield from wounds.slay(play, target)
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
    yield from wounds.report(
        play, target, amount, "" if is_obvious else told_of(blow.attacker, joined(*working, by=" "))
    )
    held_back = blow.nonlethal
    if (
        not held_back
        and wounds.would_fell(play, target, amount)
        and not empathy.cannot_be_held_back(blow.arm)
    ):
        held_back = yield from empathy.relents(play, blow.attacker, target)
    yield from wounds.lose(play, target, amount, held_back)


def least_of(dice: Expression) -> int:
    return max(0, dice.bonus + sum(number if number > 0 else number * sides for number, sides in dice.dice))


def _rolled(play: Play, blow: Blow) -> Rule[tuple[int, Words]]:
    dice = parse_dice(blow.arm.damage)
    if strike := strike_of(blow.arm):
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

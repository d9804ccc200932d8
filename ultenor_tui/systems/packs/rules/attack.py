"""The attack: who strikes whom, the test to hit if the game has one, and the damage dice."""

from collections.abc import Collection
from math import ceil
from typing import Any

from ultenor_tui.api.dice import Dice, Expression, parse_dice, roll_expression
from ultenor_tui.api.game import Ruleset
from ultenor_tui.api.powers import AMMO, Use, play_power, powers_of, spend_ammo, why_no_ammo
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, costs_actions, require_able, set_mark, spend
from ultenor_tui.api.sheets import BARE_HANDS, WEAPONS, Weapon, weapon_of
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import MELEE, can_reach, measured_bearing, pair_off, require_range, target_for
from ultenor_tui.api.verbs import AttackArgs
from ultenor_tui.api.words import Phrase, Text, Words, _, fold_key, joined, private, told_of
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.figures import Figures, kept, weapon_figures
from ultenor_tui.systems.packs.rulebook import SQUARE, Rulebook, book_of, booked
from ultenor_tui.systems.packs.rules.actions import shortfall
from ultenor_tui.systems.packs.rules.checks import CRITICAL, Applied, Check, modifiers
from ultenor_tui.systems.packs.rules.damage import Wound
from ultenor_tui.systems.packs.rules.steps import harm, resolve, run

ATTACKS = Phrase("pack.attacks", "{who} attacks {target} ({weapon})")
JOINS_IN = Phrase("pack.joins-in", "with {others}")
PASSED_OVER = Phrase("pack.passed-over", "{who} does not attack")
FREE = "free"
"""The `actions` of a power that takes none."""
_SPARE = "spare_attacks"
"""The mark of those that its last action bought and it has not made: the turn, and how many."""


class Arm:
    """A weapon in someone's hands."""

    def __init__(self, game: Ruleset, state: State, who: Combatant, name: str | None = None) -> None:
        self.book = book = book_of(game)
        assert book.pack.attack is not None
        self.rules: declared.Attack = book.pack.attack

        def find() -> tuple[Weapon, dict[str, Any]]:
            is_bare = name is not None and name not in WEAPONS.on(who) and fold_key(name) in BARE_HANDS
            weapon = (None if is_bare else weapon_of(game, state, who, name)) or Weapon("", {})
            return weapon, weapon_figures(book, weapon.values)

        (self.name, self.values), figures = kept(book, who, f":weapon {name!r}", find)
        self.figures = Figures(book, who, state, weapon=figures)
        self.cost = self.rules.costs or book.usual_action

    @property
    def farthest(self) -> float:
        """Centimetres between bases. The first square of a reach is the one next to its own."""
        reach = self.book.centimetres(self.figures.number(self.rules.reach))
        return max(
            MELEE, reach - SQUARE + MELEE, self.book.centimetres(self.figures.number(self.rules.range))
        )

    @property
    def is_melee(self) -> bool:
        return self.figures.holds(self.rules.melee)


def facing(figures: Figures, state: State, target: Combatant, is_melee: bool) -> Figures:
    """With a target. Where the table cannot tell, a melee attack is taken to be from next to it."""
    book, found = figures.book, measured_bearing(state, figures.who, target)
    return figures.plus(
        target=Figures(book, target, state),
        distance=book.in_units(found.distance) if found else 0,
        adjacent=found.distance <= MELEE if found else is_melee,
        covered=bool(found and found.cover),
    )


def require_reach(play: Play, arm: Arm, target: Combatant) -> Rule[None]:
    """By hand it says how far is left to go, since the gap between bases is not the reach on the sheet."""
    who, book = arm.figures.who, arm.book
    found = measured_bearing(play.state, play.now(who), play.now(target))
    short = ceil(book.in_units(found.distance - arm.farthest) - 1e-6) if found else 0
    if short > 0 and not arm.figures.number(arm.rules.range):
        yield from play.forbid(
            _(
                "{target} is {length} {unit} beyond the reach of {who}.",
                target=target,
                length=short,
                unit=book.pack.movement.unit,
                who=who,
            )
        )
    yield from require_range(play, who, target, arm.farthest)


def typed_in(book: Rulebook, args: dict[str, Any]) -> list[str]:
    return [id_ for id_, each in book.pack.circumstances.items() if each.typed and args.get(id_)]


def spare_attacks(state: State, who: Combatant) -> int:
    turn, count = who.marks.get(_SPARE, (0, 0))
    return int(count) if turn == state.turns and state.fighting else 0


def attack(play: Play[AttackArgs]) -> Rule[None]:
    attackers = play.actors()
    pairs = [(who, target) for who, target in pair_off(attackers, play.args.target) if who.id != target.id]
    if not pairs:
        raise Refusal(_("{who} cannot be their own target.", who=attackers[0]))
    if len(attackers) == 1:
        yield from _attack_alone(play, attackers[0], [target for _who, target in pairs])
    else:
        yield from _attack_as_horde(play, pairs)


def strike(play: Play, arm: Arm, target: Combatant, typed: Collection[str] = (), mod: int = 0) -> Rule[None]:
    """One attack that is already paid for."""
    blow = _Blow(play, arm, target)
    if (yield from blow.aim(typed, mod)):
        yield from blow.land()


def prospect(state: State, arm: Arm, target: Combatant) -> tuple[list[Expression], float | None]:
    """The damage of a plain hit, part by part, and its chance."""
    figures, source = facing(arm.figures, state, target, arm.is_melee).plus(critical=False), arm.rules.damage
    parts = source if isinstance(source, tuple) else [declared.DamageRoll(roll=source)]
    dice = [figures.dice(part.roll) for part in parts if figures.holds(part.when)]
    if not arm.rules.test:
        return dice, 1
    return dice, Check(figures, arm.book.testables[arm.rules.test], None, is_attack=True).odds.chance


def with_critical(book: Rulebook, dice: Expression) -> Expression:
    match book.pack.attack.critical if book.pack.attack else "same":
        case "double dice":
            return dice.doubled()
        case "double":
            return book.formula("dice * 2").dice({"dice": dice})
        case "maximum":
            return Expression((), dice.most)
    return dice


def _arm(play: Play[AttackArgs], who: Combatant) -> Arm:
    return Arm(play.game, play.state, play.now(who), play.args.with_)


def _attack_alone(play: Play[AttackArgs], who: Combatant, targets: list[Combatant]) -> Rule[None]:
    arm = _arm(play, who)
    is_area = arm.figures.holds(arm.rules.area)
    for target in targets:
        if target is targets[0] or not is_area:
            yield from _pay(play, arm)
        yield from require_reach(play, arm, target)
        arm = arm if target is targets[0] else _arm(play, who)  # An earlier blow may have changed them.
        yield from strike(play, arm, target, typed_in(arm.book, play.args), play.mod)


def _attack_as_horde(play: Play[AttackArgs], pairs: list[tuple[Combatant, Combatant]]) -> Rule[None]:
    together: dict[int, list[_Blow]] = {}
    has_struck = False
    for who, meant in pairs:
        arm = _arm(play, who)
        standing = [each for each in map(play.now, play.args.target) if not each.out or meant.out]
        target = target_for(who, meant, standing, lambda each: _is_in_reach(play, arm, each))  # noqa: B023
        if target is None or (_hitch(play, arm) and not play.args.force):
            yield Said(PASSED_OVER(who=who))
            continue
        has_struck = True
        yield from _pay(play, arm)
        blow = _Blow(play, arm, target)
        if (yield from blow.aim(typed_in(arm.book, play.args), play.mod)):
            if arm.rules.several == "highest":
                together.setdefault(target.id, []).append(blow)
            else:
                yield from blow.land()
    for blows in together.values():
        best = max(blows, key=lambda blow: sum(amount for amount, _type in blow.wound.parts))
        yield from best.land([each for each in blows if each is not best])
    if not has_struck:
        who, target = pairs[0]
        yield from _attack_alone(play, who, [target])  # To be refused with the first one's reason.


def _is_in_reach(play: Play, arm: Arm, target: Combatant) -> bool:
    return play.args.force or can_reach(play.state, arm.figures.who, target, arm.farthest)


def _hitch(play: Play, arm: Arm) -> bool:
    who = arm.figures.who
    must_pay = costs_actions(play) and not spare_attacks(play.state, who)
    is_short = must_pay and shortfall(arm.book, who, arm.cost)
    return bool(is_short or not play.game.can_act(who) or why_no_ammo(who, arm.values.get(AMMO.id)))


def _pay(play: Play, arm: Arm) -> Rule[None]:
    who = play.now(arm.figures.who)
    spare = spare_attacks(play.state, who) if costs_actions(play) else 0
    if spare:
        yield from require_able(play, who)
    elif (yield from spend(play, who, arm.cost)):
        spare = arm.figures.number(arm.rules.per_action)
    if spare:
        yield from set_mark(play, who, _SPARE, [play.state.turns, spare - 1] if spare > 1 else None)


class _Blow:
    """Its dice are all rolled before it lands, since it may be one of several of which only one counts."""

    def __init__(self, play: Play, arm: Arm, target: Combatant) -> None:
        self.play, self.arm, self.book, self.rules = play, arm, arm.book, arm.rules
        self.who, self.target = arm.figures.who, play.now(target)
        self.figures = facing(arm.figures, play.state, self.target, arm.is_melee)
        self.title: Text = ATTACKS(who=self.who, target=target, weapon=arm.name)
        self.wound = Wound(())

    def aim(self, typed: Collection[str], mod: int) -> Rule[bool]:
        """Says whether it hits."""
        yield from spend_ammo(self.play, self.who, self.arm.values.get(AMMO.id))
        if not self.rules.test:
            applied = modifiers(self.figures, ["attack"], typed)
            critical = any(each.modifier.gives == "critical" for each in applied)
            yield from self._roll_damage(applied, critical, mod)
            return True
        testable = self.book.testables[self.rules.test]
        check = Check(self.figures, testable, self.title, mod=mod, typed=typed, is_attack=True)
        verdict = yield from resolve(self.play, check)
        self.figures = verdict.figures
        if verdict.passed:
            yield from self._roll_damage(check.applied, verdict.critical, 0)
        return verdict.passed

    def land(self, others: "Collection[_Blow]" = ()) -> Rule[None]:
        play, wound = self.play, self.wound
        if not self.rules.test:
            helpers = [each.who for each in others if each.who.visible]
            yield Said(joined(self.title, JOINS_IN(others=helpers) if helpers else "", by=" "))
        beaten = [private(joined(each.who, each.wound.working, by=" ")) for each in others]
        yield from harm(play, self.target, wound._replace(working=joined(wound.working, *beaten)))
        yield from run(play, self.rules.hit, self.figures)
        name = fold_key(str(self.figures.value(self.rules.power) or ""))
        rider = next((each for each in powers_of(play.now(self.who)) if fold_key(each.name) == name), None)
        is_due = not play.now(self.target).out and play.game.can_act(play.now(self.who))
        if rider and rider.uses_left != 0 and is_due:
            use = Use(play.now(self.who), rider.but(actions=FREE, attacks=None), [play.now(self.target)])
            yield from play_power(booked(play.game).powers, play, use)

    def _roll_damage(self, applied: list[Applied], critical: bool, bonus: int) -> Rule[None]:
        source, parts = self.rules.damage, list[tuple[int, str]]()
        figures = self.figures = self.figures.plus(critical=critical)
        working: list[Words] = [CRITICAL()] if critical else []
        for part in source if isinstance(source, tuple) else [declared.DamageRoll(roll=source)]:
            if not figures.holds(part.when):
                continue
            dice = figures.dice(part.roll)
            for modifier, label, secret, _source in () if parts else applied:
                if modifier.damage is not None:
                    dice = figures.plus(damage=dice).dice(modifier.damage)
                    working.append(private(label) if secret else label)
            dice = _highest_of(dice) if self.rules.keeps == "highest" else dice
            dice = (with_critical(self.book, dice) if critical else dice).plus(0 if parts else bonus)
            total, faces = yield from roll_expression(self.who, dice, _("Damage"))
            type_ = str(figures.value(part.type) or "")
            parts.append((total, type_))
            shown = joined(str(dice), " (", faces, ")", by="") if dice.dice else str(total)
            if dice.dice or type_ or isinstance(source, tuple):
                working.append(joined(told_of(self.who, shown), self.book.words(type_), by=" "))
        self.wound = Wound(parts, joined(*working, by=", "), critical, figures.facts["weapon"])


def _highest_of(dice: Expression) -> Expression:
    plain = [each for each in dice.dice if isinstance(each, Dice) and each.number > 0]
    if len(plain) != len(dice.dice) or sum(each.number for each in plain) < 2:
        return dice
    pools = [f"{number}d{sides}" + "kh1" * (number > 1) for number, sides in plain]
    return parse_dice(pools[0] if len(pools) == 1 else f"max({', '.join(pools)})").plus(dice.bonus)

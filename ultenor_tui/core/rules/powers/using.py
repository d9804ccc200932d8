"""The interpreter: one use of a power, from its price to its last effect. It knows no game."""

from collections.abc import Sequence

from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.changes import require_able, set_mark, spend
from ultenor_tui.core.rules.joining import JOINS, join, newcomer, require_room
from ultenor_tui.core.rules.placement import free_spot
from ultenor_tui.core.rules.powers.aiming import tests_each, why_out_of_aim
from ultenor_tui.core.rules.powers.hooks import Hit, PowerRules, Use, Verdict
from ultenor_tui.core.rules.powers.supplies import use_up, why_spent
from ultenor_tui.core.rules.questions import Choose, Roll
from ultenor_tui.core.rules.queue import queue_after
from ultenor_tui.core.rules.rolls.rolling import roll_expression, told_of
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.evolve import evolve
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Phrase, Text, Words, _, joined, private
from ultenor_tui.core.values.power import Power, dice_of

USES = Phrase("power.uses", "{who} uses {power}")
ON = Phrase("power.on", "on {target}")
HALVED = Phrase("power.halved", "halved")
IMPROVISED = "improvised"
SUMMONED_BY = "summoned_by"
_MOST_NAMED = 4


def use_power(rules: PowerRules, play: Play, use: Use) -> Rule[None]:
    """All that `use` does, once the power is found and `aimed`."""
    if use.power.summon:
        require_room(play, 1)
    if reason := why_out_of_aim(rules, play.state, use):
        yield from play.forbid(reason)
    yield from play_power(rules, play, use)


def play_power(rules: PowerRules, play: Play, use: Use) -> Rule[None]:
    """Pays for it and plays it, whatever the range: for a verb such as `cast`, which sees to its own aim."""
    use = rules.as_used(play.state, use)
    power = use.power
    price = yield from pay_for(rules, play, use)
    yield Said(joined(use.news or _news(use), told_of(use.who, price) if price else ""))
    verdict = Verdict(True)
    if power.vs is not None and not tests_each(power):
        verdict = yield from rules.test(play.state, use, None).roll(play)
    yield from rules.strain(play, use)
    if not verdict.success:
        return
    outcome = _Outcome(rules, play, use)
    yield from outcome.roll_healing()
    if tests_each(power):
        for target in use.targets:
            yield from outcome.attack(play.now(target))
    else:
        yield from outcome.reach(use.targets, verdict)
    if power.summon:
        yield from _summon(play, use, power.summon)
    yield from rules.conclude(play, use, [play.now(each) for each in outcome.struck])


def why_not(rules: PowerRules, state: State, who: Combatant, power: Power) -> Text | None:
    """Why it cannot be used now, wherever it is aimed. It tries to pay, and keeps nothing of that."""
    play = Play(rules.game, state, {})
    try:
        if power.summon:
            require_room(play, 1)
        for event in pay_for(rules, play, Use(who, rules.as_held(who, power))):
            if isinstance(event, (Roll, Choose)):
                break
            play.state = evolve(play.state, event)
    except Refusal as refusal:
        return refusal.reason
    return None


def note_improvised(play: Play, who: Combatant, power: Power) -> Rule[None]:
    """Remembers what a spell that was described on the line amounts to, so that it can be kept."""
    return set_mark(play, who, IMPROVISED, [power.name, power.but().stored])


def improvised_by(who: Combatant) -> Power | None:
    """Its last improvised spell. The name is empty if it was given none."""
    name, values = who.marks.get(IMPROVISED, ("", None))
    return None if values is None else Power(values, name)


def pay_for(rules: PowerRules, play: Play, use: Use) -> Rule[Words]:
    """Spends its actions, its use and its cost, and says what is left."""
    who, power = use.who, use.power
    yield from require_able(play, who)
    if reason := why_spent(who, power):
        yield from play.forbid(reason)
    for kind in rules.actions_of(power):
        yield from spend(play, who, kind)
    left = yield from use_up(play, who, power)
    points = yield from rules.pay(play, use)
    return joined(points, left) if points and left else points or left


def _news(use: Use) -> Words:
    """An area's targets are left to the lines that follow, since some may be hidden."""
    uses = USES(who=use.who, power=use.power.name)
    seen = [each for each in use.targets if each.visible]
    is_plain = (use.at and use.power.area) or [each.id for each in use.targets] == [use.who.id]
    if is_plain or not use.targets or len(seen) > _MOST_NAMED:
        return uses
    return joined(uses, ON(target=seen) if seen else private(ON(target=use.targets)), by=" ")


class _Outcome:
    """What befalls the targets. Whatever is rolled, is rolled once for all of them."""

    def __init__(self, rules: PowerRules, play: Play, use: Use) -> None:
        self.rules, self.play, self.use = rules, play, use
        self.struck: list[Combatant] = []
        self._damage: dict[bool, tuple[int, Words]] = {}
        self._healing: tuple[int, Words] | None = None
        self._rounds: int | None = None

    def roll_healing(self) -> Rule[None]:
        who, heal = self.use.who, self.use.power.heal
        if heal is not None:
            total, working = yield from roll_expression(who, dice_of(heal), _("Healing"))
            self._healing = max(0, total), told_of(who, working) if dice_of(heal).dice else ""

    def attack(self, target: Combatant) -> Rule[None]:
        verdict = Verdict(True)
        if self.rules.is_tested(self.use, target):
            verdict = yield from self.rules.test(self.play.state, self.use, target).roll(self.play)
        if verdict.success:
            yield from self.reach([target], verdict)

    def reach(self, targets: Sequence[Combatant], verdict: Verdict) -> Rule[None]:
        rules, play, use = self.rules, self.play, self.use
        saved = set()
        for target in targets if use.power.save else ():
            if (yield from rules.save(play.state, use, play.now(target)).roll(play)).success:
                saved.add(target.id)
        if use.power.damage is not None:
            yield from self._harm(targets, saved, verdict)
        for target in targets:
            if target.id not in saved:
                self.struck.append(target)
                yield from self._befall(target)

    def _harm(self, targets: Sequence[Combatant], saved: set[int], verdict: Verdict) -> Rule[None]:
        use, critical = self.use, verdict.critical
        hurt = [each for each in targets if each.id not in saved or use.power.saved == "half"]
        # An area's dice are always asked for, or the asking would tell of someone hidden in it.
        if critical not in self._damage and (hurt or use.at):
            self._damage[critical] = yield from self.rules.roll_damage(self.play, use, critical)
        if hurt:
            total, working = self._damage[critical]
            whole = Hit(use.who, max(0, total + verdict.bonus), working, critical)
            half = Hit(use.who, whole.amount // 2, joined(working, HALVED(), by=", "), critical)
            hits = [(half if each.id in saved else whole)._replace(target=each) for each in hurt]
            yield from self.rules.damage(self.play, use, hits)

    def _befall(self, target: Combatant) -> Rule[None]:
        rules, play, use = self.rules, self.play, self.use
        if self._healing:
            yield from rules.heal(play, use, play.now(target), *self._healing)
        is_felled = use.power.damage is not None and play.now(target).out and not target.out
        if use.power.effect and not is_felled:
            if self._rounds is None:
                dice = dice_of(use.power.rounds or 0)
                total, _working = yield from roll_expression(use.who, dice, _("Rounds"), by_app=True)
                self._rounds = max(1, total) if use.power.rounds else 0
            yield from rules.leave_effect(play, use, play.now(target), self._rounds)


def _summon(play: Play, use: Use, kind: str) -> Rule[None]:
    user = play.now(use.who)
    sheet = play.game.new_sheet(play.state, user.side, play.game.overlay(use.creature, {}))
    who = replace(
        newcomer(play, kind, user.side, hidden=user.hidden), sheet=sheet, initiative=user.initiative
    )
    if near := use.at or user.at:
        who = replace(who, at=free_spot(play.state, who, near))
    who = yield from join(play, who)
    yield from set_mark(play, who, SUMMONED_BY, user.id)
    yield Said(JOINS(who=[who], count=1))
    if user.id in play.state.order:
        yield from play.game.initiative_set(play, who)
        yield from queue_after(play, who, user)

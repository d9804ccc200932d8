"""How everyone fights in a forecast."""

from functools import partial
from math import inf

from ultenor_tui.api.powers import (
    AMMO,
    Power,
    better_use,
    expected_harm,
    powers_of,
    spare_weapon,
    why_not,
)
from ultenor_tui.api.sheets import WEAPONS
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import can_reach, closing_in, enemy_to_approach, room_in_a_ring, weakest_in_reach
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.format import Step
from ultenor_tui.systems.packs.rulebook import BookedGame
from ultenor_tui.systems.packs.rules.actions import left
from ultenor_tui.systems.packs.rules.attack import Arm, prospect, spare_attacks
from ultenor_tui.systems.packs.rules.damage import strength_of
from ultenor_tui.systems.packs.rules.movement import allowance
from ultenor_tui.systems.packs.rules.power_fields import OwnFields

TACTIC_SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range who is still on their feet, "
    "or uses a power or item if that does more."
)


def next_line(game: BookedGame, state: State, who: Combatant) -> str | None:
    book = game.book
    if not book.pack.attack:
        return None
    figures, kind = Figures(book, who, state), book.pack.attack.costs or book.usual_action
    if not (left(figures, kind) or spare_attacks(state, who)) or not state.enemies(who):
        return None
    if who.effects and (verb := _remedy(figures, kind)):
        return Command(verb, by=who).line

    def strength(enemy: Combatant) -> float:
        return strength_of(book, enemy) or inf

    arm = Arm(game, state, who)
    if spare := spare_weapon(who, arm.values.get(AMMO.id)):
        arm = Arm(game, state, who, spare)
    target = weakest_in_reach(state, who, strength, arm.farthest)
    is_fresh = target and not (spare or spare_attacks(state, who))
    extra, sequence = _attacking_powers(game, state, arm) if is_fresh else (None, None)
    if use := better_use(
        game.powers,
        state,
        who,
        lambda: _harm(game, state, arm, target, sequence) if target else 0,
        partial(_threat, game),
    ):
        return use.line
    if target and (power := extra or sequence):
        return Command("use").quoting(power.name).plus(target, by=who).line
    if target:
        attackers = [who] if spare else _attackers(game, state, arm, target)
        return Command("attack", target, by=attackers, with_=spare).line
    moves = game.move_action
    may_move = left(figures, moves) and not (book.pack.movement.by_distance and moves in who.actions)
    goal = enemy_to_approach(state, who) if may_move and allowance(book, state, who) else None
    return Command(closing_in(who, [goal]), by=who if who.group else None).line if goal else None


def _remedy(figures: Figures, attacks_with: str) -> str | None:
    """A verb of the pack's that only ends conditions of its own and leaves it its attack, as standing up."""
    for id_, verb in figures.book.pack.verbs.items():
        only_clears = all(step == Step(clear=step.clear) and figures.who.has(step.clear) for step in verb.do)
        if not (verb.do and only_clears) or verb.target or verb.costs == attacks_with:
            continue
        can_pay = not verb.costs or left(figures, verb.costs) >= max(1, figures.number(verb.count))
        if can_pay and figures.holds(verb.when):
            return id_
    return None


def _threat(game: BookedGame, state: State, who: Combatant, target: Combatant) -> float:
    return _harm(game, state, Arm(game, state, who), target, None)


def _harm(game: BookedGame, state: State, arm: Arm, target: Combatant, sequence: Power | None) -> float:
    """Of all the attacks that one action buys."""
    parts, chance = prospect(state, arm, target)
    count = (
        len(OwnFields(sequence.stored).attacks or ())
        if sequence
        else arm.figures.number(arm.rules.per_action)
    )
    whole = count * sum(expected_harm(game.powers, state, target, dice, chance) for dice in parts)
    return min(whole, strength_of(game.book, target))


def _attacking_powers(game: BookedGame, state: State, arm: Arm) -> tuple[Power | None, Power | None]:
    """One that it has besides its usual action, and one of several attacks that takes that action."""
    rules, who = game.powers, arm.figures.who
    extra = sequence = None
    for power in powers_of(who):
        weapons, actions = OwnFields(power.stored).attacks or (), rules.actions_of(power)
        is_extra = actions and not (extra or rules.replaces_attack(power))
        is_sequence = not sequence and len(weapons) > 1 and actions == (game.usual_action,)
        if (
            (is_extra or is_sequence)
            and set(weapons) <= WEAPONS.on(who).keys()
            and any(Arm(game, state, who, each).farthest >= arm.farthest for each in weapons)
            and rules.is_advisable(state, who, power)
            and not why_not(rules, state, who, power)
        ):
            extra, sequence = (power, sequence) if is_extra else (extra, power)
    return extra, sequence


def _attackers(game: BookedGame, state: State, lead: Arm, target: Combatant) -> list[Combatant] | None:
    """Where only the best damage counts, a group has to strike together."""
    who, attack = lead.figures.who, game.book.pack.attack
    if who.group is None or attack is None or attack.several == "each":
        return [who] if who.group else None
    arms = (Arm(game, state, mate) for mate in state.group_of(who) if game.can_act(mate))
    return [
        arm.figures.who
        for arm in arms
        if left(arm.figures, arm.cost) and can_reach(state, arm.figures.who, target, arm.farthest)
    ][: room_in_a_ring(state, who, lead.farthest)] or [who]

"""How everyone fights in a forecast."""

from math import inf

from ultenor_tui.api.powers import (
    AMMO,
    POWERS,
    Power,
    better_use,
    expected_harm,
    powers_of,
    spare_weapon,
    why_not,
)
from ultenor_tui.api.sheets import WEAPONS
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import can_reach, closing_in, weakest_in_reach
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.rulebook import BookedGame, Rulebook
from ultenor_tui.systems.packs.rules.actions import left
from ultenor_tui.systems.packs.rules.attack import Arm, prospect, spare_attacks
from ultenor_tui.systems.packs.rules.movement import allowance
from ultenor_tui.systems.packs.rules.powers import OwnFields

TACTIC_SUMMARY = _(
    "Each closes in, and attacks the weakest enemy in range who is still on their feet, "
    "or uses a power or item if that does more."
)


def strength_of(book: Rulebook, who: Combatant) -> int:
    """All that is left on its tracks."""
    figures = Figures(book, who)
    return sum([figures[track] for track in book.tracks])


def next_line(game: BookedGame, state: State, who: Combatant) -> str | None:
    book = game.book
    if not book.pack.attack:
        return None
    figures, kind = Figures(book, who), book.pack.attack.costs or book.usual_action
    if not (left(figures, kind) or spare_attacks(state, who)) or not (enemies := state.enemies(who)):
        return None

    def strength(enemy: Combatant) -> float:
        return strength_of(book, enemy) or inf

    arm = Arm(game, state, who)
    if spare := spare_weapon(who, arm.values.get(AMMO.id)):
        arm = Arm(game, state, who, spare)
    target = weakest_in_reach(state, who, strength, arm.farthest)
    is_fresh = target and not (spare or spare_attacks(state, who))
    sequence = _sequence_of_attacks(game, state, who) if is_fresh else None
    if use := better_use(
        game.powers, state, who, lambda: _harm(game, state, arm, target, sequence) if target else 0
    ):
        return use.line
    if target and sequence:
        return Command("use", sequence.name, target, by=who).line
    if target:
        attackers = [who] if spare else _attackers(game, state, who, target)
        return Command("attack", target, by=attackers, with_=spare).line
    moves = game.move_action
    may_move = left(figures, moves) and not (book.pack.movement.by_distance and moves in who.actions)
    if not (may_move and allowance(book, state, who)):
        return None
    return Command(closing_in(who, enemies), by=who if who.group else None).line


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


def _sequence_of_attacks(game: BookedGame, state: State, who: Combatant) -> Power | None:
    """A power of several attacks that takes the usual action and reaches as far as the usual weapon."""
    reach = Arm(game, state, who).farthest if POWERS.id in who.sheet else 0
    for power in powers_of(who):
        weapons = OwnFields(power.stored).attacks or ()
        is_plain = len(weapons) > 1 and game.powers.actions_of(power) == (game.usual_action,)
        if (
            is_plain
            and set(weapons) <= WEAPONS.on(who).keys()
            and not why_not(game.powers, state, who, power)
        ):
            return power if any(Arm(game, state, who, each).farthest >= reach for each in weapons) else None
    return None


def _attackers(game: BookedGame, state: State, who: Combatant, target: Combatant) -> list[Combatant] | None:
    """Where only the best damage counts, a group has to strike together."""
    attack = game.book.pack.attack
    if who.group is None or attack is None or attack.several == "each":
        return [who] if who.group else None
    arms = (Arm(game, state, mate) for mate in state.group_of(who) if game.can_act(mate))
    return [
        arm.figures.who
        for arm in arms
        if left(arm.figures, arm.cost) and can_reach(state, arm.figures.who, target, arm.farthest)
    ] or [who]

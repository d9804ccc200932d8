"""A spell that is kept as a weapon, played as a power for `cast` and for `attack`."""

from collections.abc import Sequence

from ultenor_tui.api.game import Ruleset
from ultenor_tui.api.powers import (
    Power,
    Trial,
    Use,
    Verdict,
    play_power,
    spend_ammo,
)
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Words
from ultenor_tui.systems.cof.rules.attack_odds import AimArgs, Blow, attack_check
from ultenor_tui.systems.cof.rules.casting_cost import casts, pay_for_rank
from ultenor_tui.systems.cof.rules.damage import SharedDamage, strike
from ultenor_tui.systems.cof.rules.powers import CofPowers
from ultenor_tui.systems.cof.rules.styles import NORMALE, Style
from ultenor_tui.systems.cof.rules.weapons import Arm
from ultenor_tui.systems.cof.sheet.sheet import Sheet


class Casting(CofPowers):
    """A spell that is kept as a weapon costs by its rank, and deals its DM as that weapon's attack."""

    def __init__(self, game: Ruleset, arm: Arm, style: Style = NORMALE) -> None:
        super().__init__(game)
        self.arm, self.style = arm, style
        self.shared: SharedDamage = {}

    def pay(self, play: Play, use: Use) -> Rule[Words]:
        return pay_for_rank(play, use.who, self.arm.rank)

    def is_tested(self, use: Use, target: Combatant) -> bool:
        return Blow(use.who, target, self.arm).is_hostile

    def test(self, state: State, use: Use, target: Combatant | None) -> Trial:
        blow = Blow(use.who, target or use.who, self.arm, self.style)

        def struck(play: Play) -> Rule[Verdict]:
            return Verdict((yield from strike(play, blow, self.shared)))

        return Trial(attack_check(state, blow, AimArgs(use.args)).odds(), struck)


class _SpellAttack(Casting):
    """Made with `attack`, it has a style, may spend ammunition, and strikes friend and foe alike."""

    def __init__(self, game: Ruleset, blow: Blow) -> None:
        super().__init__(game, blow.arm, blow.style)

    def pay(self, play: Play, use: Use) -> Rule[Words]:
        yield from spend_ammo(play, use.who, self.arm.stats.ammo)
        return (yield from super().pay(play, use))

    def is_tested(self, use: Use, target: Combatant) -> bool:
        return True


def attack_with_spell(play: Play, blow: Blow, targets: Sequence[Combatant]) -> Rule[None]:
    """One casting of a weapon that has a rank."""
    power = Power({}, blow.arm.name).but(actions=blow.cost, vs=Sheet.def_.id)
    news = casts(blow.attacker, blow.arm.name, blow.arm.rank)
    return play_power(
        _SpellAttack(play.game, blow), play, Use(blow.attacker, power, targets, args=play.args, news=news)
    )

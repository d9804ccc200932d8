"""Verbs whose form all games share, but whose rules each supplies with `Verb.played_by`."""

from ultenor_tui.commands.names import StandingArgs, Whom, WhomArgs
from ultenor_tui.commands.verbs.weapons import WithArgs
from ultenor_tui.core.rules.placement import distance
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments, word
from ultenor_tui.core.values.kinds import Whole


class _TargetArgs(Arguments):
    target = word(Whom(standing=True), _("TARGET"))


class AttackArgs(_TargetArgs, WithArgs):
    """The target, and the weapon."""


class AmountArgs(WhomArgs):
    """Those of `damage` and `heal`."""

    amount = word(Whole(0, 9999), "N", label=_("How much"))


TEST = Verb(
    "test",
    _("Roll a test of an attribute or a skill"),
    arguments=StandingArgs,
    key="t",
    label=_("test"),
    tests=True,
    for_players=True,
)
ATTACK = Verb(
    "attack",
    _("Attack, with the usual weapon unless another is named"),
    arguments=AttackArgs,
    key="a",
    label=_("attack"),
    example="attack orc1",
    acts=True,
    tests=True,
    for_players=True,
)
DAMAGE = Verb(
    "damage",
    _("Deal damage with no attack"),
    arguments=AmountArgs,
    key="d",
    label=_("damage"),
    example="damage orc1 2",
)
HEAL = Verb(
    "heal", _("Take damage away"), arguments=AmountArgs, key="h", label=_("heal"), example="heal Ana 1"
)


def pair_off(attackers: list[Combatant], targets: list[Combatant]) -> list[tuple[Combatant, Combatant]]:
    """Who attacks whom when there are several: on the table the nearest, and off it evenly in turn."""
    if len(attackers) == 1:
        return [(attackers[0], target) for target in targets]
    if all(who.at for who in (*attackers, *targets)):
        return [(attacker, _nearest(attacker, targets)) for attacker in attackers]
    return [(attacker, targets[index % len(targets)]) for index, attacker in enumerate(attackers)]


def _nearest(attacker: Combatant, targets: list[Combatant]) -> Combatant:
    return min(targets, key=lambda target: distance(attacker, target) or 0)

"""Verbs whose form all games share, but whose rules each supplies with `Verb.played_by`."""

from ultenor_tui.commands.names import WHOM, WHOM_STANDING, Whom
from ultenor_tui.commands.verbs.weapons import WITH
from ultenor_tui.core.rules.placement import distance
from ultenor_tui.core.rules.verbs import Param, Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.kinds import Whole

TEST = Verb(
    "test",
    _("Roll a test of an attribute or a skill"),
    params=(WHOM_STANDING,),
    names=("testar", "tester", "teste"),
    key="t",
    label=_("test"),
    tests=True,
    for_players=True,
)
ATTACK = Verb(
    "attack",
    _("Attack, with the usual weapon unless another is named"),
    params=(Param("target", Whom(standing=True), shown=_("TARGET")), WITH),
    names=("atacar", "attaquer"),
    key="a",
    label=_("attack"),
    example="attack orc1",
    acts=True,
    tests=True,
    for_players=True,
)
AMOUNT = Param("amount", Whole(0, 9999), shown="N")
DAMAGE = Verb(
    "damage",
    _("Deal damage with no attack"),
    params=(WHOM, AMOUNT),
    names=("ferir", "blesser", "dano", "dégâts"),
    key="d",
    label=_("damage"),
    example="damage orc1 2",
)
HEAL = Verb(
    "heal",
    _("Take damage away"),
    params=(WHOM, AMOUNT),
    names=("curar", "soigner"),
    key="h",
    label=_("heal"),
    example="heal Ana 1",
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

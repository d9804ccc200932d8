"""What any spell asks of its caster: a voice, free hands, and the PM of its rank."""

from ultenor_tui.api.rules import Play, Rule, Said
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Text, Words, _
from ultenor_tui.systems.cof.rules.conditions import CONDITIONS, Figure, from_conditions
from ultenor_tui.systems.cof.rules.weapons import usual_arm
from ultenor_tui.systems.cof.sheet.sheet import PM, Sheet

CASTS = Phrase("cof.casts", "{who} casts a spell of rank {rank}")
CASTS_NAMED = Phrase("cof.casts.named", "{who} casts {spell} (rank {rank})")
HOLDS_TWO_HANDED = Phrase(
    "cof.hands.two-handed", "A spell needs free hands, and {who} holds {weapon} in both"
)
HOLDS_SHIELD = Phrase("cof.hands.shield", "A spell needs free hands, and {who} holds a weapon and a shield")
BARE_HANDS = "Mains nues"


def mana_cost(rank: int) -> int:
    return max(0, rank - 2)


def why_no_gestures(state: State, caster: Combatant) -> Text | None:
    if hindrances := from_conditions(state, caster, Figure.NO_SPELLS):
        what = hindrances[0].label
        return _("{who} is {what}: a caster must be able to speak, gesture and move.", who=caster, what=what)
    return None


def why_no_spell(state: State, caster: Combatant, rank: int) -> Text | None:
    if reason := why_no_gestures(state, caster):
        return reason
    cost, mana = mana_cost(rank), PM.left(caster)
    if cost > mana:
        return _(
            "Rank {rank} costs {cost} PM, and {who} has {left}.", rank=rank, cost=cost, who=caster, left=mana
        )
    return None


def full_hands(caster: Combatant) -> Text | None:
    """Only a warning, since the sheet says what is carried and not what has been put down."""
    arm = usual_arm(caster)
    if CONDITIONS.holds(caster, Figure.NO_USUAL_WEAPON) or arm.name == BARE_HANDS:
        return None
    if arm.stats.two_handed:
        return HOLDS_TWO_HANDED(who=caster, weapon=arm.name)
    return HOLDS_SHIELD(who=caster) if Sheet(caster).shield else None


def pay_mana(play: Play, caster: Combatant, cost: int) -> Rule[Words]:
    """Says what is left, if it cost anything."""
    if warning := full_hands(caster):
        yield Said(warning, "warning", secret=not caster.is_hero)
    if not cost:
        return ""
    yield from set_field(play, caster, Sheet.pm, max(0, PM.left(play.now(caster)) - cost))
    return PM.shown(play.now(caster))


def pay_for_rank(play: Play, caster: Combatant, rank: int) -> Rule[Words]:
    if reason := why_no_spell(play.state, play.now(caster), rank):
        yield from play.forbid(reason)
    return (yield from pay_mana(play, caster, mana_cost(rank)))


def casts(caster: Combatant, name: str, rank: int) -> Text:
    return CASTS_NAMED(who=caster, spell=name, rank=rank) if name else CASTS(who=caster, rank=rank)

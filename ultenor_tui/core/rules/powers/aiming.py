"""Whom a power falls on, and how likely it is to take. All of it is pure, for screens and forecasts too."""

from collections.abc import Sequence
from math import dist, inf

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.placement import MELEE, base_of, base_size, is_measured, measured_bearing
from ultenor_tui.core.rules.powers.hooks import PowerRules, Use
from ultenor_tui.core.rules.visibility import is_in_view
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.areas import Circle, Cone, Line, Template, touches
from ultenor_tui.core.table.bases import HAIR
from ultenor_tui.core.table.sight import sees
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.values.power import Power


def reach_of(rules: PowerRules, power: Power) -> float:
    """How many centimetres from the edge of its user's base it may be aimed."""
    if power.is_directed or power.range is None:
        return inf
    return max(MELEE, rules.centimetres(power.range))


def template_of(rules: PowerRules, who: Combatant, power: Power, at: Point) -> Template | None:
    """Its area when aimed there. A cone or a line starts at its user, who must be on the table."""
    length = rules.centimetres(power.size or 0)
    if power.area == "circle":
        is_around = who.at and rules.surrounds(power)
        return Circle(who.at or at, length + base_size(who) / 2) if is_around else Circle(at, length)
    if power.area is None or who.at is None or who.at == at:
        return None
    return (Cone if power.area == "cone" else Line)(who.at, at, length + base_size(who) / 2)


def inside(rules: PowerRules, state: State, who: Combatant, power: Power, at: Point) -> list[Combatant]:
    """Those whom its area takes when aimed there, in the queue's order."""
    template = template_of(rules, who, power, at)
    places = {id_: place for place, id_ in enumerate(state.order)}

    def is_taken(other: Combatant) -> bool:
        is_ally, base = other.side == who.side, base_of(other)
        if (power.spares == "allies" and is_ally) or (power.spares == "enemies" and not is_ally):
            return False
        if other.id == who.id and rules.surrounds(power):
            return False
        is_concerned = not other.out if power.heal is None else rules.can_be_healed(other)
        return bool(is_concerned and template and base and touches(state.table, template, base))

    taken = filter(is_taken, state.combatants.values())
    return sorted(taken, key=lambda other: places.get(other.id, len(places)))


def aimed(
    rules: PowerRules,
    state: State,
    who: Combatant,
    power: Power,
    named: Sequence[Combatant] = (),
    at: Point | None = None,
) -> Use:
    """It falls on those named, or else on those in its area, or else on its user."""
    if at and not (power.area or power.summon):
        raise Malformed(_("{power} has no area. Name its targets instead.", power=power.name))
    if named:
        return Use(who, power, named, at if power.summon else None)
    at = at or (who.at if power.area == "circle" else None)
    if at is None and rules.surrounds(power):
        raise Malformed(_("Name those whom {power} reaches.", power=power.name))
    if not power.area or (power.area == "circle" and at is None):
        return Use(who, power, [who], at)
    if at is None or template_of(rules, who, power, at) is None:
        raise Malformed(_("Aim {power} from the table with at=X,Y, or name its targets.", power=power.name))
    return Use(who, power, inside(rules, state, who, power, at), at)


def why_out_of_aim(rules: PowerRules, state: State, use: Use) -> Text | None:
    """Why it cannot be aimed so, if it cannot."""
    if use.at and (reason := _why_not_there(rules, state, use, use.at)):
        return reason
    if use.at and use.power.area:
        return None
    return next(filter(None, (_why_not_on(rules, state, use, target) for target in use.targets)), None)


def chance_on(rules: PowerRules, state: State, use: Use, target: Combatant) -> float | None:
    """That it takes full effect on that target. None where the game cannot tell."""
    power, passes, saves = use.power, _CERTAIN, _NEVER
    if power.vs is not None and (not tests_each(power) or rules.is_tested(use, target)):
        passes = rules.test(state, use, target if tests_each(power) else None).odds.chance
    if power.save:
        saves = rules.save(state, use, target).odds.chance
    return None if passes is None or saves is None else passes * (1 - saves)


def tests_each(power: Power) -> bool:
    """Whether its user tests against every target in turn, as in an attack."""
    return isinstance(power.vs, str)


_CERTAIN: float | None = 1.0
_NEVER: float | None = 0.0


def _why_not_there(rules: PowerRules, state: State, use: Use, at: Point) -> Text | None:
    who, power = use.who, use.power
    if who.at is None or not is_measured(state) or power.is_directed:
        return None
    gap = dist(who.at, at) - base_size(who) / 2
    if gap > (reach := reach_of(rules, power)) + HAIR:
        return _too_far(rules, use, _("That place"), gap, reach)
    is_fogged = use.args.from_player and not is_in_view(state, at)
    return (
        _("{who} cannot see that place.", who=who) if is_fogged or not sees(state.table, who.at, at) else None
    )


def _why_not_on(rules: PowerRules, state: State, use: Use, target: Combatant) -> Text | None:
    who, power = use.who, use.power
    if power.heal is not None and not rules.can_be_healed(target):
        return _("{who} is beyond healing.", who=target)
    if target.out and power.damage is not None:
        return _("{who} is out of the fight.", who=target)
    found = measured_bearing(state, who, target)
    if found is None or target.id == who.id:
        return None
    size = rules.centimetres(power.size or 0)
    starts_at_user = power.is_directed or rules.surrounds(power)
    reach = size if starts_at_user else reach_of(rules, power) + size
    if found.distance > reach + HAIR:
        return _too_far(rules, use, target, found.distance, reach)
    # A circle may burst in plain sight, and catch someone round the corner.
    is_unseen = not found.in_sight and power.area != "circle"
    return _("{who} cannot see {target}.", who=who, target=target) if is_unseen else None


def _too_far(rules: PowerRules, use: Use, what: object, gap: float, reach: float) -> Text:
    scale = rules.centimetres(1)
    return _(
        "{what} is {distance:.1f} {unit} from {who}, and {power} reaches {reach:g} {unit}.",
        what=what,
        distance=gap / scale,
        who=use.who,
        power=use.power.name,
        reach=round(reach / scale, 1),
        unit=rules.unit,
    )

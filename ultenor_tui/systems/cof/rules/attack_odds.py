"""One attack before the die falls: what stands in its way, and the number that it needs."""

from math import dist
from typing import NamedTuple

from ultenor_tui.api.dice import Term
from ultenor_tui.api.effects import Effect, terms_of
from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import base_size, measured_bearing
from ultenor_tui.api.verbs import Arguments, flag, pair
from ultenor_tui.api.words import Phrase, Text, _, joined
from ultenor_tui.systems.cof.rules.conditions import (
    ATTAQUE_CONCERTEE,
    CONDITIONS,
    Figure,
    die_of,
    from_conditions,
    sees_in,
)
from ultenor_tui.systems.cof.rules.rolls.bonuses import (
    UNTRAINED,
    against,
    bonus,
    from_gear,
    from_narrator,
    from_rain,
)
from ultenor_tui.systems.cof.rules.rolls.checks import Check
from ultenor_tui.systems.cof.rules.styles import CONCERTEE, NORMALE, TEMPORAIRE, Style
from ultenor_tui.systems.cof.rules.weapons import Arm, arm_from
from ultenor_tui.systems.cof.sheet.figures import METRES_PER_CM
from ultenor_tui.systems.cof.sheet.sheet import Sheet

ATTACKS = Phrase("cof.attacks", "{who} attacks {target}")
OUT_OF_RANGE = Phrase(
    "cof.too-far", "{target} is {metres:.1f} m ({cm:.1f} cm) from {who}, who reaches {reach:g} m."
)
OUT_OF_SIGHT = Phrase("cof.unseen", "{who} cannot see {target}.")
SCORE = Phrase("cof.term.attack", "attack score")()
LONG_RANGE = Phrase("cof.term.long", "long range")()
REPEATED = Phrase("cof.term.repeated", "repeated")()
COVERS = {
    "partial": bonus(-2, Phrase("cof.term.cover", "cover")()),
    "ally": bonus(-5, Phrase("cof.term.ally", "ally in the way")()),
}
VERDICTS = (Phrase("cof.miss", "miss")(), Phrase("cof.hit", "hit")())

_COVER = OneOf(
    Member("none", _("no"), ("no",)),
    Member("partial", "−2", ("yes", "2", "-2")),
    Member("ally", "−5", ("5", "-5")),
    called="cover",
)


class AimArgs(Arguments):
    cover = pair(_COVER, narrator_only=True)
    long = flag()
    repeated = flag()


class Blow(NamedTuple):
    attacker: Combatant
    target: Combatant
    arm: Arm
    style: Style = NORMALE

    @property
    def title(self) -> Text:
        attacks = ATTACKS(who=self.attacker, target=self.target)
        how = [part for part in (self.arm.name, self.style is not NORMALE and self.style.label) if part]
        return joined(attacks, f"({', '.join(how)})", by=" ") if how else attacks

    @property
    def is_hostile(self) -> bool:
        """A spell is an attack only if it harms, or is aimed at an enemy and does not heal."""
        if self.arm.kind != "magic" or self.arm.damage:
            return True
        return self.attacker.opposes(self.target) and not self.arm.stats.heal

    @property
    def is_certain(self) -> bool:
        return bool(self.arm.stats.auto) or bool(
            self.target.effects and CONDITIONS.total(self.target, Figure.ALWAYS_HIT)
        )

    @property
    def cost(self) -> str:
        return "L" if self.arm.stats.limited else self.style.cost

    @property
    def farthest(self) -> float:
        """In centimetres. Twice the range is bought with a penalty to the roll, so there must be one."""
        return self.arm.reach * (
            2 if self.arm.at_range and self.is_hostile and not self.arm.stats.auto else 1
        )


def obstacle(state: State, blow: Blow) -> Text | None:
    """Why the table does not let the blow land, if it does not."""
    attacker, target, farthest = blow.attacker, blow.target, blow.farthest
    found = measured_bearing(state, attacker, target)
    if found and found.distance > farthest + 1e-9:
        cm = float(found.distance)
        return OUT_OF_RANGE(
            target=target, metres=cm * METRES_PER_CM, cm=cm, who=attacker, reach=farthest * METRES_PER_CM
        )
    return OUT_OF_SIGHT(who=attacker, target=target) if found and not found.in_sight else None


def seen_on_table(state: State, blow: Blow) -> tuple[str, bool]:
    """The cover that the target has, and whether it is at long range."""
    found = measured_bearing(state, blow.attacker, blow.target) if blow.arm.at_range else None
    if found is None:
        return "none", False
    cover = "ally" if _ally_in_the_way(state, blow) else "partial" if found.cover else "none"
    return cover, found.distance > blow.arm.reach + 1e-9


def opening_bonus(opening: Effect) -> int:
    """What an attaque concertée has won for the next attack."""
    return int(opening.data.get("bonus", 2))


def present_defence(state: State, who: Combatant) -> list[Term]:
    own = terms_of(who, lambda each: Sheet(each).defence, "DEF")
    return own + from_conditions(state, who, Figure.DEFENCE)


def attack_check(state: State, blow: Blow, args: AimArgs) -> Check:
    attacker, target, arm, style = blow
    goal = [against(style.difficulty)] if style.difficulty else present_defence(state, target)
    bonuses = [*attacker_terms(state, blow), *_from_situation(state, blow, args)]
    return Check(
        blow.title,
        (*goal, *bonuses, *from_narrator(args.mod)),
        sides=style.sides or die_of(state, attacker),
        critical=(arm.stats.critical or 20) if style.has_criticals else None,
        verdicts=("", "") if style.difficulty else VERDICTS,
    )


def attacker_terms(state: State, blow: Blow) -> list[Term]:
    attacker, _target, arm, style = blow
    conditions = from_conditions(state, attacker, Figure.RANGED if arm.at_range else Figure.MELEE, sign=-1)

    def score(who: Combatant) -> int:
        return arm.score if who is attacker else arm_from(who, arm.name, arm.stats).score

    bonuses = [*terms_of(attacker, score, SCORE, -1), *conditions, *from_gear(attacker)]
    if arm.stats.proficient is False:
        bonuses.append(bonus(-3, UNTRAINED, attacker))
    if style.bonus and not (style is TEMPORAIRE and arm.stats.temporary):
        bonuses.append(bonus(style.bonus, style.label))
    return bonuses


def _from_situation(state: State, blow: Blow, args: AimArgs) -> list[Term]:
    bonuses = from_rain(state) if blow.arm.kind != "magic" else []
    if blow.style is not CONCERTEE and (opening := blow.target.effect(ATTAQUE_CONCERTEE.id)):
        bonuses.append(Term(-opening_bonus(opening), CONCERTEE.label, opening.secret))
    if args.repeated:
        bonuses.append(bonus(-5, REPEATED))
    if blow.arm.at_range:
        cover, is_long = seen_on_table(state, blow)
        if penalty := COVERS.get(args.cover or cover):
            bonuses.append(penalty)
        if is_long or args.long:
            bonuses.append(bonus(-5, LONG_RANGE))
        if sees_in(state, blow.attacker) == "dim":
            bonuses.append(bonus(-5, "Pénombre"))
    return bonuses


def _ally_in_the_way(state: State, blow: Blow) -> bool:
    """Whether the line from centre to centre crosses the base of someone on the attacker's side."""
    start, end = blow.attacker.at, blow.target.at
    if start is None or end is None or start == end:
        return False
    length = dist(start, end)
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    for ally in state.companions(blow.attacker):
        if ally.at and ally.visible and not ally.out and ally.id != blow.target.id:
            x, y = ally.at[0] - start[0], ally.at[1] - start[1]
            if 0 < x * across + y * down < length and abs(x * down - y * across) < base_size(ally) / 2:
                return True
    return False

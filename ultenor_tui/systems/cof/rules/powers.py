"""How COF plays a capacité or an item: PM, magic attacks, tests to resist, and RD."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ultenor_tui.api.dice import term
from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.powers import USE, Health, Hit, Power, PowerRules, Trial, Use, Verdict
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.sheets import Field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Words, _, joined
from ultenor_tui.systems.cof.rules.ability_tests import ability_check
from ultenor_tui.systems.cof.rules.attack_odds import AimArgs, Blow, attack_check, attacker_terms
from ultenor_tui.systems.cof.rules.casting_cost import pay_mana, why_no_gestures
from ultenor_tui.systems.cof.rules.conditions import die_of
from ultenor_tui.systems.cof.rules.damage import attack_roll, reduction_terms, spelled
from ultenor_tui.systems.cof.rules.health import DEAD, hurt, restore
from ultenor_tui.systems.cof.rules.rolls.bonuses import DIFFICULTY, from_narrator
from ultenor_tui.systems.cof.rules.rolls.checks import Check, LuckArgs, roll_check
from ultenor_tui.systems.cof.rules.weapons import Arm, arm_from
from ultenor_tui.systems.cof.sheet.fields import SCORES, WeaponSheet
from ultenor_tui.systems.cof.sheet.sheet import PM, PV, Sheet

BASE_DIFFICULTY = 10
ATTEMPTS = Phrase("cof.attempts", "{who} attempts {power}")
_AS_ON_A_WEAPON = (
    replace(WeaponSheet.attack, summary=_("Left empty, it is the sheet's score for that type of attack.")),
    replace(WeaponSheet.kind, summary=_("Left empty, it is magic.")),
    WeaponSheet.traits,
)


class CofPowers(PowerRules):
    points = "PM"
    actions = OneOf[int | str](
        Member("A", "A", ("1", "attack")),
        Member("L", "L", ("limited",)),
        Member("M", "M", ("move",)),
        Member(0, _("no action"), ("free", "G")),
    )
    own_fields = _AS_ON_A_WEAPON

    def saves(self, state: State) -> Iterable[Field]:
        return SCORES.values()

    def defences(self, state: State) -> Iterable[Field]:
        return (Sheet.def_, *SCORES.values(), Sheet.pv, Sheet.pv_max)

    def amount(self, power: Power, field: Field) -> Words:
        return f"{power.damage} DM" if field is Power.damage else f"{power.heal} PV"

    def pay(self, play: Play, use: Use) -> Rule[Words]:
        """One that has a cost, if only 0, is a spell."""
        who, cost = use.who, use.power.cost
        if cost is None:
            return ""
        if reason := why_no_gestures(play.state, who):
            yield from play.forbid(reason)
        if cost > (left := PM.left(who)):
            reason = _(
                "{power} costs {cost} PM, and {who} has {left}.",
                power=use.power.name,
                cost=cost,
                who=who,
                left=left,
            )
            yield from play.forbid(reason)
        return (yield from pay_mana(play, who, cost))

    def can_be_healed(self, who: Combatant) -> bool:
        return who.out != DEAD

    def health(self, state: State, who: Combatant) -> Health:
        return Health(max(0, PV.left(who)), PV.most(who))

    def loss_from(self, state: State, who: Combatant, damage: float) -> float:
        return damage - Sheet(who).rd

    def test(self, state: State, use: Use, target: Combatant | None) -> Trial:
        who, vs = use.who, use.power.vs
        blow = Blow(who, target or who, _arm(use))
        if vs == Sheet.def_.id:
            return _attack(state, blow, AimArgs(use.args))
        if target:
            goal = term(self.game.full_sheet(state, target)[str(vs)], str(vs).upper(), target)
        else:
            goal = term(int(vs or 0), DIFFICULTY, who)
        title = blow.title if target else ATTEMPTS(who=who, power=use.power.name)
        terms = (goal, *attacker_terms(state, blow), *from_narrator(use.args.mod))
        return _trial(who, Check(title, terms, die_of(state, who), critical=None))

    def save(self, state: State, use: Use, target: Combatant) -> Trial:
        caster, dc = Sheet(use.who), use.power.dc
        usual = BASE_DIFFICULTY + caster.modifier(caster.attack_ability("magic"))
        difficulty = term(usual if dc is None else dc, DIFFICULTY, use.who)
        return _trial(target, ability_check(state, target, use.power.save or "", difficulty))

    def damage(self, play: Play, use: Use, hits: Sequence[Hit]) -> Rule[None]:
        for target, amount, working, critical in hits:
            reduction = reduction_terms(target, _arm(use))
            stopped, parts = (
                -sum(each.value for each in reduction),
                (working, critical and "×2", *spelled(reduction)),
            )
            shown = joined(*parts, by=" ") if any(parts) else ""
            yield from hurt(play, target, max(0, amount * (1 + critical) - stopped), shown)

    def heal(self, play: Play, use: Use, who: Combatant, amount: int, working: Words) -> Rule[None]:
        return restore(play, who, amount, working)


def _arm(use: Use) -> Arm:
    given = {each.id: use.power.stored[each.id] for each in _AS_ON_A_WEAPON if each.id in use.power.stored}
    return arm_from(use.who, use.power.name, WeaponSheet({WeaponSheet.kind.id: "magic"} | given))


def _attack(state: State, blow: Blow, args: AimArgs) -> Trial:
    def rolled(play: Play) -> Rule[Verdict]:
        result = yield from attack_roll(play, blow)
        return Verdict(result.success, result.critical)

    odds = attack_check(state, blow, args).odds()
    return Trial(replace(odds, chance=1.0) if blow.is_certain else odds, rolled)


def _trial(who: Combatant, check: Check) -> Trial:
    def rolled(play: Play) -> Rule[Verdict]:
        return Verdict((yield from roll_check(play, who, check)).success)

    return Trial(check.odds(), rolled)


VERB = USE.taking(*AimArgs.declared, *LuckArgs.declared)

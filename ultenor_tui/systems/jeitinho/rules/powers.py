"""How Jeitinho plays a power. The page has no rules for them, so they borrow its tests, its DT and Sal."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ultenor_tui.api.dice import term
from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.powers import USE, Health, Hit, Power, PowerRules, Trial, Use, Verdict
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.sheets import Field, Fields, field, set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Words, _
from ultenor_tui.systems.jeitinho.rules import health
from ultenor_tui.systems.jeitinho.rules.ability_tests import check_for
from ultenor_tui.systems.jeitinho.rules.arguments import EdgeArgs
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import ability_of, general_test
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, as_typed, attempt
from ultenor_tui.systems.jeitinho.rules.rolls.opposed import chance_to_win, contest
from ultenor_tui.systems.jeitinho.rules.turn import KINDS
from ultenor_tui.systems.jeitinho.sheet.defaults import reserves_of
from ultenor_tui.systems.jeitinho.sheet.fields import Attributes, Sheet

_SAL_SPENT = Phrase("jeitinho.sal-spent", "{cost} Sal, {left} left")
_OPPOSES = Phrase("jeitinho.opposes", "{who} opposes it with {what}")
_NUMBERED = {"standard": ("1",), "full": ("2",), "free": ("0",)}


class _Own(Fields):
    with_ = field(
        _("Tested with"),
        OneOf(*(Member(each.id, each.label, each.names) for each in Attributes.declared)),
        summary=_("Left empty, it is JET."),
    )


class JeitinhoPowers(PowerRules):
    points = "Sal"
    actions = OneOf(
        *(each._replace(names=(*each.names, *_NUMBERED.get(each.value, ()))) for each in KINDS.members)
    )
    own_fields = _Own.declared

    def saves(self, state: State) -> Iterable[Field]:
        return Attributes.declared

    def defences(self, state: State) -> Iterable[Field]:
        return Attributes.declared

    def amount(self, power: Power, field: Field) -> Words:
        return _("{dice} damage", dice=power.damage) if field is Power.damage else f"{power.heal} PV"

    def actions_of(self, power: Power) -> tuple[str, ...]:
        return () if power.actions == "free" else super().actions_of(power)

    def pay(self, play: Play, use: Use) -> Rule[Words]:
        who, cost = use.who, use.power.cost
        if not cost:
            return ""
        if (sal := reserves_of(play.state, who).sal) < cost:
            yield from play.forbid(_("{who} has only {sal} Sal.", who=who, sal=sal))
        yield from set_field(play, who, Sheet.sal, max(0, sal - cost))
        return _SAL_SPENT(cost=cost, left=max(0, sal - cost))

    def can_be_healed(self, who: Combatant) -> bool:
        return who.out != "dead"

    def health(self, state: State, who: Combatant) -> Health:
        reserves = reserves_of(state, who)
        return Health(reserves.pv, reserves.pv_max)

    def test(self, state: State, use: Use, target: Combatant | None) -> Trial:
        who, vs, ability = use.who, use.power.vs, _Own(use.power.stored).with_ or Sheet.jet.id
        own = _check(state, use, who, ability, vs if isinstance(vs, int) else None)
        own = as_typed(Play(self.game, state, use.args), own)
        if target is None:
            return _trial(who, own, "test")
        answer = ability_of(target, str(vs))
        theirs = general_test(target, answer, _OPPOSES(who=target, what=answer.name))

        def rolled(play: Play) -> Rule[Verdict]:
            return Verdict((yield from contest(who, own, target, theirs)) is who)

        return Trial(replace(own.odds(), chance=chance_to_win(own, theirs)), rolled)

    def save(self, state: State, use: Use, target: Combatant) -> Trial:
        return _trial(target, _check(state, use, target, use.power.save or "", use.power.dc), "save")

    def damage(self, play: Play, use: Use, hits: Sequence[Hit]) -> Rule[None]:
        nonlethal = health.DamageArgs(use.args).nonlethal
        for hit in hits:
            yield from health.hurt(play, hit.target, hit.amount, hit.working, nonlethal)

    def heal(self, play: Play, use: Use, who: Combatant, amount: int, working: Words) -> Rule[None]:
        return health.PV.regain(play, who, amount, working)


def _check(state: State, use: Use, who: Combatant, ability: str, dt: int | None) -> Check:
    """A plain d100, or a d20 against a DT, which is as secret as the sheet that holds the power."""
    check = check_for(state, who, ability_of(who, ability), dt)
    return check if dt is None else check._replace(terms=(term(dt, "DT", use.who), *check.terms[1:]))


def _trial(who: Combatant, check: Check, key: str) -> Trial:
    def rolled(play: Play) -> Rule[Verdict]:
        return Verdict((yield from attempt(who, check, key)).success)

    return Trial(check.odds(), rolled)


VERBS = (USE.taking(*EdgeArgs.declared, health.DamageArgs.nonlethal),)

"""How a pack's powers are paid for and tested, with sequences of attacks and concentration."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import cycle, islice
from math import ceil

from msgspec.structs import replace

from ultenor_tui.api.dice import Dice, Expression, roll_expression
from ultenor_tui.api.effects import after_rounds, give_effect, owe
from ultenor_tui.api.game import Ruleset
from ultenor_tui.api.kinds import Member, OneOf, Whole
from ultenor_tui.api.powers import (
    Health,
    Hit,
    Power,
    PowerRules,
    Trial,
    Use,
    Verdict,
    Way,
    dice_of,
    needs,
    powers_of,
    write_down,
)
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, set_mark
from ultenor_tui.api.sheets import WEAPONS, Field, set_field
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.table import can_reach
from ultenor_tui.api.verbs import Arguments
from ultenor_tui.api.words import Phrase, Text, Words, _, fold_key, joined, told_of
from ultenor_tui.systems.packs.figures import Figures, readable
from ultenor_tui.systems.packs.ready_made import read_powers
from ultenor_tui.systems.packs.rulebook import Testable, book_of, scores_of
from ultenor_tui.systems.packs.rules.attack import (
    ATTACKS,
    FREE,
    Arm,
    facing,
    require_reach,
    strike,
    typed_in,
    with_critical,
)
from ultenor_tui.systems.packs.rules.checks import Check
from ultenor_tui.systems.packs.rules.conditions import ON_TARGETS, SUSTAINS, is_immune_to, let_go
from ultenor_tui.systems.packs.rules.damage import Wound, gauge, regain, what_gets_through
from ultenor_tui.systems.packs.rules.power_fields import OwnFields, remarks_on
from ultenor_tui.systems.packs.rules.steps import harm, resolve

OUT_OF_REACH = Phrase("pack.out-of-reach", "{who} has nobody in reach of {weapon}")
SLOT_SPENT = Phrase("pack.slot-spent", "slot {level}, {left} left")
SHAKES_OFF = "shakes_off"
"""The mark of the effects that it may save against again: by name, the test and its difficulty."""
UNDER_WAY = "under_way"
"""The mark of the powers that it may use again: by name, the dice with which each was first used."""
_MOST_BOOSTS = 20


class PackPowers(PowerRules):
    _fields: tuple[Field, ...] = ()

    def __init__(self, game: Ruleset) -> None:
        super().__init__(game)
        self.book = book = book_of(game)
        self.rules = rules = book.pack.powers
        self.points = book.figure_label(rules.points) if rules.points else _("slot") if rules.slots else ""
        kinds = [Member(id_, book.action_label(id_)) for id_ in book.pack.actions or [book.usual_action]]
        self.actions = OneOf(*kinds, *[Member(FREE, _("free"))] * (FREE not in book.pack.actions))
        self.declared = book.fields_from(rules.fields)
        types = book.pack.damage.types if book.pack.damage else ()
        self.own_fields = (
            *[Field("type", _("Type of damage"), book.choices(types))] * bool(types),
            OwnFields.action_count,
            *[OwnFields.attacks] * bool(book.pack.attack),
            *[OwnFields.boost] * bool(rules.boosts),
            *[OwnFields.rays] * bool(rules.test),
            OwnFields.shares,
            OwnFields.around,
            OwnFields.lasts,
            replace(OwnFields.again, kind=self.actions),
            *[OwnFields.answers] * bool(rules.save or rules.defences),
            *[OwnFields.concentration] * bool(rules.sustained),
            *[OwnFields.save_ends] * bool(rules.save),
            *self.declared.values(),
        )

    def fields(self, state: State) -> tuple[Field, ...]:
        """No option changes them, and describing any power reads them all."""
        self._fields = self._fields or super().fields(state)
        return self._fields

    @cached_property
    def _saves(self) -> list[Field]:
        scores = scores_of(self.book.pack.tests[self.rules.save]) if self.rules.save else {}
        return [self._as_field(score) for score in scores]

    def saves(self, state: State) -> Iterable[Field]:
        return self._saves

    def defences(self, state: State) -> Iterable[Field]:
        return map(self._as_field, self.rules.defences if self.rules.test else ())

    def _as_field(self, name: str) -> Field:
        return self.book.fields.get(name) or Field(name, self.book.figure_label(name), Whole(0, 0))

    def ready_made(self) -> Mapping[str, Values]:
        return self._ready_made

    @cached_property
    def _ready_made(self) -> dict[str, Values]:
        return read_powers(self)

    def fault(self, state: State, power: Power) -> Text | None:
        own = OwnFields(power.stored)
        if self.rules.slots and not self.rules.points and (power.cost or 0) > len(self.rules.slots):
            return _("The highest slot is {most}.", most=len(self.rules.slots))
        if own.save_ends and not (power.save and power.effect):
            return _("“save_ends” needs a save and an effect.")
        if own.around and power.area != "circle":
            return needs(OwnFields.around, Power.area)
        if own.answers == "hit" and not power.change:
            return needs(OwnFields.answers, Power.change)
        return None

    @property
    def unit(self) -> str:
        return self.book.pack.movement.unit

    def centimetres(self, length: int) -> float:
        return self.book.centimetres(length)

    def amount(self, power: Power, field: Field) -> Words:
        type_ = power.stored.get("type", "") if field is Power.damage else ""
        return joined(str(power.stored[field.id]), self.book.words(type_), by=" ")

    def remarks(self, power: Power) -> Iterable[Words]:
        again = OwnFields(power.stored).again
        action = self.actions_in_words(Power({Power.actions.id: again})) if again else ""
        yield from remarks_on(power, bool(self.rules.slots), action)
        shown = self.book.pack.display.power
        flags = (id_ for id_ in (self.declared if shown is None else shown) if power.stored.get(id_) is True)
        yield from (self.declared[id_].label for id_ in flags)

    # Paying

    def actions_of(self, power: Power) -> tuple[str, ...]:
        if power.actions == FREE and FREE not in self.book.pack.actions:
            return ()
        return super().actions_of(power) * (OwnFields(power.stored).action_count or 1)

    def actions_in_words(self, power: Power) -> Words:
        if not (kinds := self.actions_of(power)):
            return _("no action")
        label = self.book.action_label(kinds[0])
        return joined(label, f"×{len(kinds)}", by=" ") if kinds[1:] else label

    def price(self, power: Power) -> Words:
        is_slot = power.cost and not self.rules.points
        return _("slot {level}", level=power.cost) if is_slot else super().price(power)

    def as_held(self, who: Combatant, power: Power) -> Power:
        again = power.stored.get(OwnFields.again.id)
        if not (again and who.has(power.name)):
            return power
        paid = dict.fromkeys(("cost", "uses", "left", "action_count", "boost", "concentration", "again"))
        return power.but(**paid, actions=again, **who.marks.get(UNDER_WAY, {}).get(power.name, {}))

    def ways(self, state: State, who: Combatant, power: Power) -> Sequence[Way]:
        """Each slot that is left and will do, with the dice or the rays that it gives."""
        cost, figures = self.as_held(who, power).cost, Figures(self.book, who)
        ways = []
        for slot, pool in enumerate(self.rules.slots if cost and not self.rules.points else (), 1):
            if slot >= (cost or 0) and figures[pool] > 0:
                used = self.as_used(state, Use(who, power, [who], args=Arguments(slot=slot)))
                rays = f"×{len(used.targets)}" if used.targets[1:] else ""
                gives = joined(str(used.power.damage or used.power.heal or ""), rays, by=" ")
                ways.append(Way(joined(_("slot {level}", level=slot), gives, by=", "), {"slot": slot}))
        return ways

    def as_used(self, state: State, use: Use) -> Use:
        """With its boosts and its bonus. One that has rays and no `boost` gains a ray for each boost."""
        if not use.args.get("slot") and (held := self.as_held(use.who, use.power)) is not use.power:
            return use._replace(power=held)
        power, own, figures = use.power, OwnFields(use.power.stored), self._user(state, use)
        cost = power.cost or 0
        figures = figures.plus(cost=cost, slot=self._slot(figures, use) or cost)
        boosts = max(0, min(figures.number(self.rules.boosts), _MOST_BOOSTS))
        bonus = figures.number(self.rules.bonus)
        for each in (Power.damage, Power.heal):
            if each.id in power.stored and (bonus or (own.boost and boosts)):
                dice = _boosted(dice_of(power.stored[each.id]), dice_of(own.boost or 0), boosts).plus(bonus)
                power = power.but(**{each.id: str(dice)})
        rays = (own.rays + (0 if own.boost else boosts)) if own.rays and isinstance(power.vs, str) else 0
        targets = list(islice(cycle(use.targets), rays)) if rays else use.targets
        return use._replace(power=power, targets=targets)

    def _slot(self, figures: Figures, use: Use) -> int:
        """The one asked for, or else the lowest that is left and will do. 0 spends none."""
        cost, asked = use.power.cost or 0, use.args.get("slot")
        if asked and asked < cost:
            raise Refusal(_("{power} needs a slot of {level} or higher.", power=use.power.name, level=cost))
        if not cost or self.rules.points or asked is not None:
            return (asked or 0) if cost else 0
        left = (
            level for level, pool in enumerate(self.rules.slots, 1) if level >= cost and figures[pool] > 0
        )
        return next(left, cost)

    def pay(self, play: Play, use: Use) -> Rule[Words]:
        own = OwnFields(use.power.stored)
        if own.shares:
            yield from _spend_shared(play, play.now(use.who), own.shares)
        words = (yield from self._pay_cost(play, use)) if use.power.cost else ""
        yield from self._keep_up(play, use)
        return words

    def _keep_up(self, play: Play, use: Use) -> Rule[None]:
        who, power, own = use.who, use.power, OwnFields(use.power.stored)
        rounds = own.lasts or (power.rounds if isinstance(power.rounds, int) else 0)
        is_sustained = own.concentration and self.rules.sustained
        ends = after_rounds(play, rounds) if rounds and (is_sustained or own.again) else None
        if is_sustained:
            yield from let_go(play, who)
            is_on_targets = bool(power.save and power.effect and not (power.area or own.again))
            yield from give_effect(play, who, self.rules.sustained, ends, **{ON_TARGETS: is_on_targets})
            yield from set_mark(play, who, SUSTAINS, [[who.id, power.name]] if own.again else [])
        if own.again:
            dice = {key: power.stored[key] for key in (Power.damage.id, Power.heal.id) if key in power.stored}
            yield from give_effect(play, who, power.name, ends)
            yield from set_mark(play, who, UNDER_WAY, who.marks.get(UNDER_WAY, {}) | {power.name: dice})

    def _pay_cost(self, play: Play, use: Use) -> Rule[Words]:
        rules, who, figures = self.rules, use.who, Figures(self.book, play.now(use.who))
        if rules.points:
            pool, spent = rules.points, use.power.cost or 0
        elif 0 < (slot := self._slot(figures, use)) <= len(rules.slots):
            pool, spent = rules.slots[slot - 1], 1
        else:
            return ""
        if figures[pool] < spent:
            what = self.book.figure_label(pool)
            yield from play.forbid(_("{who} has too little left: {what}.", who=who, what=what))
            return ""
        yield from set_field(play, who, pool, figures[pool] - spent)
        if not rules.points:
            return SLOT_SPENT(level=slot, left=figures[pool] - spent)
        return joined(self.book.figure_label(pool), gauge(figures, pool, figures[pool] - spent), by=" ")

    # Reaching its targets

    def is_hostile(self, power: Power) -> bool:
        return super().is_hostile(power) or bool(OwnFields(power.stored).attacks)

    def surrounds(self, power: Power) -> bool:
        return bool(power.stored.get(OwnFields.around.id))

    def can_be_healed(self, who: Combatant) -> bool:
        exit_ = self.book.pack.exits.get(who.out)
        return not (exit_ and exit_.fatal)

    def test(self, state: State, use: Use, target: Combatant | None) -> Trial:
        figures, vs, title = self._user(state, use), use.power.vs, None
        if target:
            figures = facing(figures, state, target, is_melee=use.power.range == 0)
            title = ATTACKS(who=use.who, target=target, weapon=use.power.name)
        difficulty = figures[f"target.{vs}"] if isinstance(vs, str) else vs
        check = Check(
            figures, self.book.testables[self.rules.test], title, difficulty,
            mod=use.args.mod or 0, typed=typed_in(self.book, use.args), is_attack=target is not None,
        )  # fmt: skip
        return _trial(check, "test")

    def save(self, state: State, use: Use, target: Combatant) -> Trial:
        figures = Figures(self.book, target, state, power=self._user(state, use).facts["power"])
        is_grave = bool(use.power.effect) and use.power.damage is None
        return _trial(
            Check(figures, self._save_of(use), None, self._dc(state, use), is_grave=is_grave), "save"
        )

    def _save_of(self, use: Use) -> Testable:
        return self.book.testables[f"{self.rules.save}_{use.power.save}"]

    def _dc(self, state: State, use: Use) -> int | None:
        if use.power.dc is not None or self.rules.dc is None:
            return use.power.dc
        return self._user(state, use).number(self.rules.dc)

    def _user(self, state: State, use: Use) -> Figures:
        power = readable(self.rules.fields, self.declared, use.power.stored)
        return Figures(self.book, state.combatants.get(use.who.id, use.who), state, power=power)

    # What it does

    def roll_damage(self, play: Play, use: Use, critical: bool) -> Rule[tuple[int, Words]]:
        dice = dice_of(use.power.damage or 0)
        dice = with_critical(self.book, dice) if critical else dice
        total, working = yield from roll_expression(use.who, dice, _("Damage"))
        return total, told_of(use.who, joined(str(dice), " (", working, ")", by="")) if dice.dice else ""

    def damage(self, play: Play, use: Use, hits: Sequence[Hit]) -> Rule[None]:
        type_, power = use.power.stored.get("type", ""), self._user(play.state, use).facts["power"]
        for hit in hits if self.book.tracks else ():
            working = joined(self.book.words(type_), hit.working, by=" ")
            wound = Wound([(hit.amount, type_)], working, hit.critical, power=power)
            yield from harm(play, hit.target, wound)

    def heal(self, play: Play, use: Use, who: Combatant, amount: int, working: Words) -> Rule[None]:
        if self.book.tracks:
            yield from regain(play, who, amount, working)

    def leave_effect(self, play: Play, use: Use, who: Combatant, rounds: int) -> Rule[None]:
        yield from super().leave_effect(play, use, who, rounds)
        own, what = OwnFields(use.power.stored), self.effect_of(use.power)
        if own.concentration and self.rules.sustained:
            kept = play.now(use.who).marks.get(SUSTAINS, [])
            yield from set_mark(play, use.who, SUSTAINS, [*kept, [who.id, what]])
        if own.save_ends and use.power.save:
            again = {what: [self._save_of(use).name, self._dc(play.state, use)]}
            yield from set_mark(play, who, SHAKES_OFF, play.now(who).marks.get(SHAKES_OFF, {}) | again)

    def conclude(self, play: Play, use: Use, struck: Sequence[Combatant]) -> Rule[None]:
        """Its attacks go to the targets in turn, and to the next who stands when one falls."""
        weapons = OwnFields(use.power.stored).attacks
        if not (weapons and self.book.pack.attack and (struck or not use.targets)):
            return
        targets = [each for each in struck if each.id != use.who.id]
        if not targets:
            raise Refusal(_("Say whom {who} attacks.", who=use.who))
        has_struck = False
        for place, name in enumerate(weapons):
            arm = Arm(play.game, play.state, play.now(use.who), name)
            in_turn = targets[place % len(targets) :] + targets[: place % len(targets)]
            standing = [play.now(each) for each in in_turn if each.out or not play.now(each).out]
            near = [each for each in standing if can_reach(play.state, use.who, each, arm.farthest)]
            if target := next(iter(standing if play.args.force else near), None):
                has_struck = True
                yield from strike(play, arm, target, typed_in(self.book, use.args), use.args.mod or 0)
            elif standing:
                yield Said(OUT_OF_REACH(who=use.who, weapon=arm.name))
        if not has_struck:
            yield from require_reach(play, arm, targets[0])

    # Choosing, in a forecast

    def health(self, state: State, who: Combatant) -> Health:
        book, figures = self.book, Figures(self.book, who)
        if not book.tracks:
            return super().health(state, who)
        left, full = figures[book.health], book.pack.fields[book.health].full
        spare = sum(figures[track] for track in book.tracks if track != book.health)
        return Health(left, figures[full] if full else left, spare)

    def loss_from(self, state: State, who: Combatant, damage: float) -> float:
        """Less what the stages take from damage of no type, as armour does."""
        whole = ceil(damage)
        return damage - whole + what_gets_through(self.book, state, who, Wound([(whole, "")]))

    def is_immune(self, state: State, who: Combatant, power: Power, part: Field) -> bool:
        if part is Power.effect:
            return is_immune_to(Figures(self.book, who), self.effect_of(power))
        facts = readable(self.rules.fields, self.declared, power.stored)
        wound = Wound([(dice_of(power.damage or 0).most, power.stored.get("type", ""))], power=facts)
        return not what_gets_through(self.book, state, who, wound)

    def replaces_attack(self, power: Power) -> bool:
        return self.game.usual_action in self.actions_of(power)

    def is_advisable(self, state: State, who: Combatant, power: Power) -> bool:
        """A reaction is kept for others' turns, and a weapon may bring a power of its own."""
        if OwnFields(power.stored).concentration and who.has(self.rules.sustained):
            return False
        if self.as_held(who, power) is not power and OwnFields(power.stored).again == FREE:
            return False
        is_rider = any(power.name in weapon.values() for weapon in WEAPONS.on(who).values())
        is_reaction = self.book.pack.movement.reaction in self.actions_of(power)
        return power.heal is not None or not (is_rider or is_reaction)


def _boosted(dice: Expression, boost: Expression, times: int) -> Expression:
    """Like dice are counted together, so that the table reads `10d6` and not `8d6+1d6+1d6`."""
    pools = [*dice.dice, *boost.dice * times]
    plain = [each for each in pools if isinstance(each, Dice) and each.number > 0]
    if len(plain) == len(pools):
        sizes = dict.fromkeys(each.sides for each in plain)
        pools = [Dice(sum(each.number for each in plain if each.sides == sides), sides) for sides in sizes]
    return Expression(tuple(pools), dice.bonus + boost.bonus * times)


def _spend_shared(play: Play, who: Combatant, name: str) -> Rule[None]:
    other = next((each for each in powers_of(who) if fold_key(each.name) == fold_key(name)), None)
    if other and other.uses_left == 0:
        yield from play.forbid(_("{who} has no use of {power} left.", who=who, power=other.name))
    elif other and other.uses_left:
        yield from write_down(play, who, other.but(left=other.uses_left - 1))


def owe_saves_again(play: Play, who: Combatant) -> Rule[None]:
    book = book_of(play.game)
    again = {
        what: save for what, save in who.marks.get(SHAKES_OFF, {}).items() if who.effect(what, secret=False)
    }
    yield from set_mark(play, who, SHAKES_OFF, again or None)
    for what, (test, difficulty) in again.items():
        cause = book.condition_label(what) if what in book.pack.conditions else what
        yield from owe(play, who, test, cause, "now", False, difficulty=difficulty, ends=what)


def _trial(check: Check, key: str) -> Trial:
    def roll(play: Play) -> Rule[Verdict]:
        verdict = yield from resolve(play, check, key)
        return Verdict(verdict.passed, verdict.critical)

    return Trial(check.odds, roll)

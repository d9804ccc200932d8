"""Jeitinho as a plug-in."""

from pathlib import Path

from ultenor_tui.api.effects import Effect
from ultenor_tui.api.game import Game
from ultenor_tui.api.rules import Play, Rule, set_mark
from ultenor_tui.api.sheets import SHARED_OPTIONS
from ultenor_tui.api.state import Combatant, State, Value, Values
from ultenor_tui.systems.jeitinho import display, tactic
from ultenor_tui.systems.jeitinho.narration import narrate
from ultenor_tui.systems.jeitinho.panels import PANELS
from ultenor_tui.systems.jeitinho.rules import (
    ability_tests,
    attack,
    chase,
    conditions,
    dying,
    empathy,
    health,
    lifting,
    mercy,
    movement,
    powers,
    shields,
    travel,
    turn,
    weapons,
)
from ultenor_tui.systems.jeitinho.rules.conditions import GUARDING, label_of
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import borrowed_skills
from ultenor_tui.systems.jeitinho.sheet import defaults
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE
from ultenor_tui.systems.jeitinho.sheet.options import Options
from ultenor_tui.systems.jeitinho.sheet.weapon import WeaponSheet

_RULES = (
    attack, ability_tests, turn, movement, health, conditions,
    shields, mercy, empathy, lifting, chase, powers, travel,
)  # fmt: skip


class Jeitinho(Game):
    id = "jeitinho"
    title = "Jeitinho"
    metres_per_cm = weapons.METRES_PER_CM
    fields = Sheet.declared
    weapon_fields = WeaponSheet.declared
    options = (*SHARED_OPTIONS, *Options.declared)
    exits = conditions.EXITS
    conditions = conditions.CONDITIONS
    owed_tests = (dying.OWED, lifting.OWED)
    verbs = tuple(verb for rule in _RULES for verb in rule.VERBS)
    panels = PANELS
    power_rules = powers.JeitinhoPowers
    narrate = staticmethod(narrate)
    house = HOUSE
    folder = Path(__file__).parent
    demo = "street-robbery.toml"
    move_action = "movement"
    tactic_summary = tactic.SUMMARY

    overlay = staticmethod(defaults.overlaid)
    new_sheet = staticmethod(defaults.completed)
    known_weapons = staticmethod(weapons.known_weapons)
    exit_for = staticmethod(health.exit_for)
    roll_initiative = staticmethod(ability_tests.roll_initiative)
    pay = staticmethod(turn.pay)
    strides = staticmethod(movement.strides)
    march = staticmethod(travel.march)
    make_camp = staticmethod(travel.make_camp)
    tactic = tactic.tactic
    action_pips = staticmethod(display.action_pips)
    status = staticmethod(display.status)
    actions_left = staticmethod(display.actions_left)
    vitals = staticmethod(display.vitals)
    details = display.details
    effect_label = staticmethod(label_of)

    def changed_sheet(self, state: State, who: Combatant) -> Values:
        return super().changed_sheet(state, who) | borrowed_skills(who)

    def full_sheet(self, state: State, who: Combatant) -> Values:
        return defaults.completed(state, who.side, who.sheet) | display.figures(state, who)

    def sheet_changed(self, play: Play, who: Combatant, key: str, was: Value) -> Rule[None]:
        if key == Sheet.pv.id:
            yield from health.pv_changed(play, who, was)
        elif key in (Sheet.mercy.id, Sheet.mercy_points.id):
            yield from mercy.mercy_changed(play, who)
        elif key == Sheet.sal.id:
            yield from travel.sal_changed(play, who, was)
        elif key == Sheet.shield.id:
            yield from shields.shield_changed(play, who)

    def round_seconds(self, state: State) -> int:
        return HOUSE.of(state).turn.round_seconds

    def round_began(self, play: Play) -> Rule[None]:
        for who in play.state.combatants.values():
            yield from set_mark(play, who, movement.COVERED, None)
        yield from dying.remind(play)

    def turn_ended(self, play: Play, who: Combatant) -> Rule[None]:
        if not who.has(GUARDING.id):
            yield from shields.rest_arm(play, who)

    def fight_ended(self, play: Play) -> Rule[None]:
        yield from mercy.name_the_defeated(play)
        for who in play.state.combatants.values():
            yield from shields.end_run(play, who)
            yield from shields.rest_arm(play, who)

    def effect_expired(self, play: Play, who: Combatant, effect: Effect) -> Rule[None]:
        if effect.what == GUARDING.id:
            yield from shields.round_on_guard_passed(play, who)

    def amended(self, play: Play, before: Combatant, wanted: Combatant) -> Rule[None]:
        yield from health.follow_amended_pv(play, before, wanted)
        yield from mercy.follow_amended_points(play, before, play.now(before))

    def notice(self, play: Play, before: State) -> Rule[None]:
        yield from dying.drop_needless_tests(play)
        yield from lifting.notice_slips(play, before)
        yield from chase.stop_those_out(play)

    def attack_range(self, state: State, who: Combatant) -> float:
        return weapons.arm_of(self, state, who).reach


GAME = Jeitinho()

"""Jeitinho as a plug-in."""

from collections.abc import Mapping
from pathlib import Path

from ultenor_tui.api.effects import Effect
from ultenor_tui.api.game import Game, Stride
from ultenor_tui.api.panels import Cell
from ultenor_tui.api.rules import Play, Rule, set_mark
from ultenor_tui.api.state import Combatant, Side, State, Value, Values
from ultenor_tui.api.words import Words
from ultenor_tui.systems.jeitinho import display, tactic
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
    shields,
    turn,
    weapons,
)
from ultenor_tui.systems.jeitinho.sheet import sheet
from ultenor_tui.systems.jeitinho.sheet.fields import FIELDS, OPTIONS
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE

_RULES = (attack, ability_tests, turn, movement, health, conditions, shields, mercy, empathy, lifting, chase)


class Jeitinho(Game):
    id = "jeitinho"
    title = "Jeitinho"
    metres_per_cm = weapons.METRES_PER_CM
    fields = FIELDS
    weapon_fields = weapons.WEAPON_FIELDS
    options = OPTIONS
    exits = conditions.EXITS
    conditions = conditions.CONDITIONS
    owed_tests = (dying.OWED, lifting.OWED)
    verbs = tuple(verb for rule in _RULES for verb in rule.VERBS)
    panels = PANELS
    house = HOUSE
    folder = Path(__file__).parent
    demo = "street-robbery.toml"
    move_action = "movement"
    tactic_summary = tactic.SUMMARY

    def overlay(self, creature: Values, typed: Values) -> Values:
        sheet_ = creature | typed
        if "pv" in typed or "pv_max" in typed:
            sheet_["pv_max"] = typed.get("pv_max") or typed.get("pv") or creature.get("pv_max")
            sheet_["pv"] = typed.get("pv", sheet_["pv_max"])
        if "shield" in typed and "durability" not in typed:
            sheet_.pop("durability", None)
        return {key: value for key, value in sheet_.items() if value is not None}

    def new_sheet(self, state: State, side: Side, given: Values) -> Values:
        return sheet.completed(state, side, given)

    def full_sheet(self, state: State, who: Combatant) -> Values:
        return sheet.sheet_of(state, who) | display.derived(state, who)

    def known_weapons(self, state: State) -> Mapping[str, Values]:
        return weapons.known_weapons(state)

    def exit_for(self, who: Combatant) -> str:
        return health.exit_for(who)

    def sheet_changed(self, play: Play, who: Combatant, key: str, was: Value) -> Rule[None]:
        if key == "pv":
            yield from health.pv_changed(play, who, was)
        elif key in ("mercy", "mercy_points"):
            yield from mercy.mercy_changed(play, who)
        elif key == "shield":
            yield from shields.shield_changed(play, who)

    def roll_initiative(self, play: Play, who: Combatant) -> Rule[int | None]:
        return ability_tests.roll_initiative(play, who)

    def round_seconds(self, state: State) -> int:
        return HOUSE.of(state).turn.round_seconds

    def round_began(self, play: Play) -> Rule[None]:
        for who in play.state.combatants.values():
            yield from set_mark(play, who, movement.COVERED, None)
        yield from dying.remind(play)

    def turn_ended(self, play: Play, who: Combatant) -> Rule[None]:
        if not who.has("guarding"):
            yield from shields.rest_arm(play, who)

    def fight_ended(self, play: Play) -> Rule[None]:
        yield from mercy.name_the_defeated(play)
        for who in play.state.combatants.values():
            yield from shields.end_run(play, who)
            yield from shields.rest_arm(play, who)

    def effect_expired(self, play: Play, who: Combatant, effect: Effect) -> Rule[None]:
        if effect.what == "guarding":
            yield from shields.round_on_guard_passed(play, who)

    def amended(self, play: Play, before: Combatant, wanted: Combatant) -> Rule[None]:
        yield from health.follow_amended_pv(play, before, wanted)
        yield from mercy.follow_amended_points(play, before, play.now(before))

    def notice(self, play: Play, before: State) -> Rule[None]:
        yield from dying.drop_needless_tests(play)
        yield from lifting.notice_slips(play, before)
        yield from chase.stop_those_out(play)

    def pay(self, play: Play, who: Combatant, kind: str) -> Rule[None]:
        return turn.pay(play, who, kind)

    def strides(self, state: State, who: Combatant) -> tuple[Stride, ...]:
        return movement.strides(state, who)

    def attack_range(self, state: State, who: Combatant) -> float:
        return weapons.arm_of(self, state, who).reach

    def tactic(self, state: State, who: Combatant) -> str | None:
        return tactic.tactic(self, state, who)

    def action_pips(self, state: State, who: Combatant) -> Cell:
        return display.action_pips(state, who)

    def status(self, state: State, who: Combatant) -> tuple[Cell, ...]:
        return display.status(state, who)

    def details(self, state: State, who: Combatant) -> tuple[tuple[Cell | Words, ...], ...]:
        return display.details(self, state, who)

    def effect_label(self, effect: Effect) -> Words:
        return conditions.label_of(effect)


GAME = Jeitinho()

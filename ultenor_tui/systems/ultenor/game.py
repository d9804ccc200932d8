"""Ties each rule to the moment at which the engine calls for it."""

from collections.abc import Mapping
from pathlib import Path

from ultenor_tui.api.effects import Effect
from ultenor_tui.api.game import Game
from ultenor_tui.api.panels import Cell
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.sheets import SHARED_OPTIONS
from ultenor_tui.api.state import Combatant, Side, State, Value, Values
from ultenor_tui.api.words import Words, _
from ultenor_tui.systems.ultenor import display, tactic
from ultenor_tui.systems.ultenor.narration import narrate
from ultenor_tui.systems.ultenor.panels import PANELS
from ultenor_tui.systems.ultenor.rules import (
    ability_tests,
    afflictions,
    attack,
    courage,
    courage_triggers,
    cowardice,
    degrees,
    fatigue,
    health,
    initiative,
    magic,
    powers,
    reactions,
    rest,
    travel,
    turn,
    weapons,
)
from ultenor_tui.systems.ultenor.rules.charts.results import NO_RETRY, RETRY
from ultenor_tui.systems.ultenor.rules.conditions import CONDITIONS, EXITS
from ultenor_tui.systems.ultenor.rules.needless_tests import drop_needless_tests
from ultenor_tui.systems.ultenor.sheet import sheet
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.options import Options
from ultenor_tui.systems.ultenor.sheet.sheet import exit_for

_RULES = (
    initiative, turn, attack, ability_tests, reactions, health, weapons,
    afflictions, magic, powers, fatigue, rest, travel, courage, cowardice, degrees,
)  # fmt: skip


class Ultenor(Game):
    id = "ultenor"
    title = "Contos de Ultenor"
    fields = Sheet.declared
    weapon_fields = weapons.WeaponSheet.declared
    options = (*SHARED_OPTIONS, *Options.declared)
    conditions = CONDITIONS
    exits = EXITS
    owed_tests = (fatigue.OWED, rest.OWED, courage.OWED, afflictions.OWED)
    verbs = tuple(verb for rule in _RULES for verb in rule.VERBS)
    panels = PANELS
    power_rules = powers.UltenorPowers
    narrate = staticmethod(narrate)
    house = HOUSE
    folder = Path(__file__).parent
    demo = "ruined-wall.toml"
    tactic_summary = tactic.SUMMARY

    sheet_fields = staticmethod(sheet.sheet_fields)
    known_weapons = staticmethod(weapons.known_weapons)
    exit_for = staticmethod(exit_for)
    unhurt_sheet = staticmethod(health.with_all_extra_wounds)
    roll_initiative = staticmethod(initiative.roll_initiative)
    turn_began = staticmethod(cowardice.remind_runners)
    strides = staticmethod(turn.strides)
    leaves_reach = staticmethod(attack.offer_opportunity)
    march = staticmethod(travel.march)
    make_camp = staticmethod(travel.make_camp)
    tactic = tactic.tactic
    time_label = staticmethod(display.time_label)
    vitals = staticmethod(display.vitals)
    status = staticmethod(display.status)
    details = display.details

    def new_sheet(self, state: State, side: Side, given: Values) -> Values:
        return sheet.new_sheet(state, given)

    def full_sheet(self, state: State, who: Combatant) -> Values:
        return sheet.full_sheet(who)

    def sheet_changed(self, play: Play, who: Combatant, key: str, was: Value) -> Rule[None]:
        if key == Sheet.fatigue.id:
            yield from rest.restart_interval(play, who)
            yield from courage_triggers.fatigue_changed(play, who, was or 0)
        elif key == Sheet.wounds.id:
            yield from travel.wounds_changed(play, who)
            yield from courage_triggers.wounds_changed(play, who, was or 0)

    def initiative_rank(self, state: State, who: Combatant) -> tuple[float, ...]:
        return who.initiative or 0, Sheet(who).reflexos

    def takes_turns(self, state: State, who: Combatant) -> bool:
        return state.phase != "stealth" or who.is_hero

    def round_ended(self, play: Play) -> Rule[None]:
        if play.state.round % turn.ROUNDS_IN_TURNO == 0:
            yield from fatigue.weigh_loads(play, 1)

    def fight_ended(self, play: Play) -> Rule[None]:
        yield from fatigue.after_fight(play)
        yield from courage_triggers.forget_frights(play)
        yield from cowardice.note_the_routed(play)

    def time_passed(self, play: Play, seconds: int) -> Rule[None]:
        yield from rest.time_passed(play, seconds)
        yield from fatigue.weigh_loads(play, seconds // turn.TURNO_SECONDS)

    def effect_ticked(self, play: Play, who: Combatant, effect: Effect) -> Rule[None]:
        return afflictions.call_for_save(play, who, effect)

    def effect_ticked_often(self, play: Play, who: Combatant, effect: Effect, times: int) -> Rule[None]:
        return afflictions.call_for_save(play, who, effect, times)

    def effect_expired(self, play: Play, who: Combatant, effect: Effect) -> Rule[None]:
        yield from afflictions.keep_saves_owed(play, who, effect)
        yield from ability_tests.announce_end(who, effect)

    def notice(self, play: Play, before: State) -> Rule[None]:
        yield from magic.fit_mana(play, before)
        yield from courage.note_deaths(play, before)
        yield from courage_triggers.notice(play, before)
        yield from drop_needless_tests(play)

    def pay(self, play: Play, who: Combatant, kind: str) -> Rule[None]:
        return turn.pay(play, who)

    def attack_range(self, state: State, who: Combatant) -> float:
        return weapons.arm_of(self, state, who).range

    def tallies(self, before: Combatant, after: Combatant) -> Mapping[str, tuple[Words, bool]]:
        was, now = Sheet(before), Sheet(after)
        return {
            "wounded": (_("wounded"), now.wounds > was.wounds),
            "tiring": (_("tiring"), now.fatigue > was.fatigue),
        }

    def action_pips(self, state: State, who: Combatant) -> Cell:
        return display.action_pips(who)

    def actions_left(self, state: State, who: Combatant) -> Words:
        return display.actions_left(who)

    def effect_label(self, effect: Effect) -> Words:
        if cowardice.is_shaken(effect):
            return cowardice.SHAKEN()
        return NO_RETRY() if effect.what == RETRY else super().effect_label(effect)


GAME = Ultenor()

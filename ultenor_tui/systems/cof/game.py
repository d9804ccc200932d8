"""The plug-in: what the game declares, and which rule answers at each moment."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ultenor_tui.api.effects import Effect
from ultenor_tui.api.game import Game, Stride
from ultenor_tui.api.panels import Cell
from ultenor_tui.api.rules import Play, Rule, put_out
from ultenor_tui.api.sheets import SHARED_OPTIONS, set_field
from ultenor_tui.api.state import Combatant, Side, State, Value, Values
from ultenor_tui.api.words import _
from ultenor_tui.systems.cof import display
from ultenor_tui.systems.cof.narration import narrate
from ultenor_tui.systems.cof.panels import PANELS
from ultenor_tui.systems.cof.rules import (
    ability_tests,
    attack,
    first_aid,
    health,
    initiative,
    levels,
    load,
    magic,
    powers,
    rest,
    turn,
)
from ultenor_tui.systems.cof.rules.conditions import CONDITIONS, MOURANT
from ultenor_tui.systems.cof.rules.weapons import usual_arm
from ultenor_tui.systems.cof.sheet import upkeep
from ultenor_tui.systems.cof.sheet.fields import FIELDS, MODIFIERS, WeaponSheet
from ultenor_tui.systems.cof.sheet.figures import ABILITIES, METRES_PER_CM, WEAPONS
from ultenor_tui.systems.cof.sheet.importers import IMPORTERS
from ultenor_tui.systems.cof.sheet.kinds import are_modifiers
from ultenor_tui.systems.cof.sheet.options import Options
from ultenor_tui.systems.cof.sheet.sheet import Sheet, changed_sheet, full_sheet
from ultenor_tui.systems.cof.tactic import TACTIC_SUMMARY, next_line


class ChroniquesOubliees(Game):
    id = "cof"
    title = "Chroniques Oubliées Fantasy"
    metres_per_cm = METRES_PER_CM
    fields = FIELDS
    weapon_fields = WeaponSheet.declared
    options = (*Options.declared, *SHARED_OPTIONS)
    conditions = CONDITIONS
    exits = health.EXITS
    verbs = (
        attack.VERB,
        ability_tests.VERB,
        *turn.VERBS,
        magic.CAST,
        powers.VERB,
        *first_aid.VERBS,
        initiative.SURPRISE,
        *rest.VERBS,
        *levels.VERBS,
        load.CARRY,
    )
    panels = PANELS
    power_rules = powers.CofPowers
    narrate = staticmethod(narrate)
    importers = IMPORTERS
    folder = Path(__file__).parent
    demo = "gue-des-corbeaux.toml"
    usual_action = "A"
    move_action = "M"
    tactic_summary = TACTIC_SUMMARY
    tactic = next_line
    overlay = staticmethod(upkeep.overlay)
    exit_for = staticmethod(health.exit_for)
    round_began = staticmethod(initiative.read_afresh)
    time_passed = staticmethod(health.fade_temporary)
    march = staticmethod(rest.march)
    make_camp = staticmethod(rest.make_camp)
    status = staticmethod(display.status)
    actions_left = staticmethod(display.actions_left)
    vitals = staticmethod(display.vitals)
    details = staticmethod(display.details)

    def meant_fields(self, columns: Mapping[str, Sequence[str]]) -> Mapping[str, str]:
        scores = [each for each in ABILITIES if each in columns and MODIFIERS[each].id not in columns]
        holds_modifiers = are_modifiers([cell for each in scores for cell in columns[each]])
        return {each: MODIFIERS[each].id for each in scores if holds_modifiers}

    def new_sheet(self, state: State, side: Side, given: Values) -> Values:
        return upkeep.new_sheet(given)

    def full_sheet(self, state: State, who: Combatant) -> Values:
        return full_sheet(who.sheet)

    def changed_sheet(self, state: State, who: Combatant) -> Values:
        return changed_sheet(who)

    def known_weapons(self, state: State) -> Mapping[str, Values]:
        return WEAPONS

    def sheet_changed(self, play: Play, who: Combatant, key: str, was: Value) -> Rule[None]:
        for other, value in upkeep.consequences(who.sheet, key).items():
            yield from set_field(play, who, other, value)
        if key == Sheet.pv.id:
            yield from health.pv_changed(play, who)

    def roll_initiative(self, play: Play, who: Combatant) -> Rule[int | None]:
        yield from ()
        return initiative.initiative(play.state, who)

    def initiative_set(self, play: Play, who: Combatant) -> Rule[None]:
        return set_field(play, who, Sheet.init, who.initiative)

    def initiative_rank(self, state: State, who: Combatant) -> tuple[float, ...]:
        return initiative.rank(who)

    def effect_expired(self, play: Play, who: Combatant, effect: Effect) -> Rule[None]:
        if effect.what == MOURANT.id:
            yield from put_out(play, who, health.DEAD)

    def amended(self, play: Play, before: Combatant, wanted: Combatant) -> Rule[None]:
        return health.follow_amended_pv(play, before)

    def notice(self, play: Play, before: State) -> Rule[None]:
        return initiative.time_surprise(play)

    def pay(self, play: Play, who: Combatant, kind: str) -> Rule[None]:
        if reason := turn.shortfall(play.state, who, kind):
            yield from play.forbid(reason)

    def strides(self, state: State, who: Combatant) -> tuple[Stride, ...]:
        return (Stride("move", _("move"), turn.speed(state, who) / METRES_PER_CM),)

    def attack_range(self, state: State, who: Combatant) -> float:
        return min(usual_arm(who).reach, state.table.width + state.table.height)

    def action_pips(self, state: State, who: Combatant) -> Cell:
        return display.action_pips(state, who, self.can_act(who))


GAME = ChroniquesOubliees()

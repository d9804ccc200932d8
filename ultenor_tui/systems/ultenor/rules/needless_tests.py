"""Owed tests that the encounter has since made pointless."""

from ultenor_tui.api.effects import OwedEntry, settle
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.state import State
from ultenor_tui.systems.ultenor.rules.afflictions import is_still_owed
from ultenor_tui.systems.ultenor.rules.courage_triggers import is_spared, tests_after_fight
from ultenor_tui.systems.ultenor.sheet.fields import Sheet
from ultenor_tui.systems.ultenor.sheet.sheet import exit_for


def drop_needless_tests(play: Play) -> Rule[None]:
    state = play.state
    return settle(entry for entry in state.due if _is_needless(state, entry))


def _is_needless(state: State, entry: OwedEntry) -> bool:
    who = state.combatants[entry.who]
    has_left = bool(who.out) and not exit_for(who)
    if who.out == "dead" or (has_left and not who.is_hero):
        return True
    if entry.test == "recovery":
        return not Sheet(who).fatigue
    if entry.test == "save":
        return not is_still_owed(who, entry)
    is_left_over = state.phase == "ended" and entry.round <= state.round
    if is_left_over and not tests_after_fight(state, who):
        return True
    if entry.test == "fatigue":
        return bool(exit_for(who)) or Sheet(who).tireless
    # One who is down may yet be healed in time to face what waits for the end of the fight.
    still_to_come = entry.when == "fight" and state.fighting and not has_left
    return is_spared(who, entry.data.get("trigger", "")) or (bool(who.out) and not still_to_come)

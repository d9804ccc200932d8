"""Owed tests that no longer mean anything are dropped, so that the due list never nags."""

from ultenor_tui.core.debts import settle
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import Due, State
from ultenor_tui.systems.ultenor.afflictions import is_still_owed
from ultenor_tui.systems.ultenor.sheet import exit_for, score
from ultenor_tui.systems.ultenor.triggers import is_spared, tests_after_fight


def drop_moot_tests(play: Play) -> Rule[None]:
    state = play.state
    return settle(due for due in state.due if _is_moot(state, due))


def _is_moot(state: State, due: Due) -> bool:
    who = state.combatants[due.who]
    has_left = bool(who.out) and not exit_for(who)
    if who.out == "dead" or (has_left and not who.is_hero):
        return True
    if due.test == "recovery":
        return not score(who, "fatigue")
    if due.test == "save":
        return not is_still_owed(who, due)
    is_left_over = state.phase == "ended" and due.round <= state.round
    if is_left_over and not tests_after_fight(state, who):
        return True
    if due.test == "fatigue":
        return bool(exit_for(who))
    # One who is down may yet be healed in time to face what waits for the end of the fight.
    still_to_come = due.when == "fight" and state.fighting and not has_left
    return is_spared(who, due.data.get("trigger", "")) or (bool(who.out) and not still_to_come)

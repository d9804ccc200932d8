"""Owed tests that no longer mean anything are dropped, so that the due list never nags."""

from ultenor_tui.core.debts import settle
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import Due, State
from ultenor_tui.systems.ultenor.sheet import exit_for, score
from ultenor_tui.systems.ultenor.triggers import is_spared, tests_after_fight


def drop_moot_tests(play: Play) -> Rule[None]:
    state = play.state
    return settle(due for due in state.due if _is_moot(state, due))


def _is_moot(state: State, due: Due) -> bool:
    who = state.combatants[due.who]
    is_over = state.phase == "ended"
    if who.out == "dead" or (who.out and not who.is_hero and not exit_for(who)):
        return True
    if due.test == "recovery":
        return not score(who, "fatigue")
    if due.test == "save":
        return not who.has(due.data["effect"])
    if is_over and not tests_after_fight(state, who) and due.round <= state.round:
        return True
    if due.test == "fatigue":
        return bool(exit_for(who))
    # One who is down may yet be healed in time to face what waits for the end of the fight.
    still_to_come = due.when == "fight" and state.fighting
    lapsed = (
        is_over
        and due.when == "now"
        and due.round <= state.round
        and "source" in due.data
        and _gone(state, due)
    )
    return is_spared(who, due.data.get("trigger", "")) or lapsed or (bool(who.out) and not still_to_come)


def _gone(state: State, due: Due) -> bool:
    source = state.combatants.get(due.data["source"])
    return source is None or bool(source.out)

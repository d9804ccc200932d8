"""A march and a night in each game."""

import pytest

from tests.fights import Fight, english
from tests.viewers import at_table
from ultenor_tui.core.game import sentences_of
from ultenor_tui.core.state.state import State
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.save import Save
from ultenor_tui.systems import BUILT_IN

PARTY = "add Ana side=heroes | add Bia side=heroes"
HOURS = 3600


def aloud(fight, audience="narrator"):
    view = fight.runner.view(audience)
    return [english(each.words) for each in sentences_of(view.game, view.latest)]


def both(fight, field):
    return [fight.sheet(name)[field] for name in ("Ana", "Bia")]


@pytest.mark.parametrize("system", BUILT_IN)
def test_each_is_one_step_with_one_sentence_and_leaves_nothing_owed(system):
    fight = Fight(f"{PARTY} | power Ana Ward uses=1 per=day effect=warded rounds=2 | use Ward by=Ana", system)
    start = fight.state
    (march,) = aloud(fight.do("journey heroes 17h"))
    assert march.startswith("Ana, Bia march for 17 h") and march.endswith("Day 2, 01:00")
    assert (fight.due, fight.sheet("Ana")["powers"]["Ward"]["left"]) == ([], 0)
    (night,) = aloud(fight.do("camp watch=Bia"), "players")
    assert night.startswith("The party camps for 8 h") and night.endswith("Day 2, 09:00")
    assert (fight.due, fight.sheet("Ana")["powers"]["Ward"]["left"]) == ([], 1)
    assert fight.do("undo | undo").state == start


@pytest.mark.parametrize("line", ["journey heroes 4h", "camp"])
def test_neither_is_done_in_a_fight(line):
    assert "End it first" in Fight(f"{PARTY} | start").refused(line)


@pytest.mark.parametrize(("until", "woken"), [("7:00", "07:00"), ("23:00", "04:00")])
def test_a_camp_lasts_until_the_hour_given_but_at_least_eight_hours(until, woken):
    assert Fight(f"{PARTY} | hour 20:00 | camp until={until}").view["hour"] == woken


def test_the_summary_tells_players_no_secret():
    fight = Fight(f"{PARTY} | add Spy side=heroes hidden | effect Ana Hex 2 secret change=vigor-1")
    (told,) = aloud(fight.do("journey heroes 4h result=pass,pass,fail"), "players")
    assert told == "Ana, Bia march for 4 h · Day 1, 12:00"


def test_a_game_with_no_rules_for_them_lets_the_time_pass():
    fight = Fight(f"{PARTY} | journey heroes 3h | camp", runner=Runner(Save.in_memory(State("plain"), 1)))
    assert fight.view["clock"] == 11 * HOURS


def test_ultenor_tests_fatigue_for_each_full_four_hours_and_nobody_recovers_on_the_way():
    fight = Fight(f"{PARTY} | journey heroes 11h result=fail,pass,fail,pass")
    assert (both(fight, "fatigue"), len(fight.rolls), fight.due) == ([2, 0], 4, [])
    assert aloud(fight) == ["Ana, Bia march for 11 h · Ana: Fatigue → Cansado · Day 1, 19:00"]
    assert fight.do("wait 10s").due == []


def test_those_whom_it_changed_alike_are_named_together():
    fight = Fight(f"{PARTY} | journey heroes 4h result=fail")
    assert aloud(fight) == ["Ana, Bia march for 4 h · Ana, Bia: Fatigue → Estafado · Day 1, 12:00"]


def test_ultenor_stops_the_march_when_someone_faints():
    fight = Fight("add Ana side=heroes fatigue=4 | add Bia side=heroes | journey heroes 12h result=fail,pass")
    assert (fight.view["clock"], fight["Ana"]["why_out"]) == (4 * HOURS, "exhausted")
    assert "able to walk" in fight.refused("journey Ana 1h")


def test_ultenor_counts_a_heavy_load_as_one_complication():
    fight = Fight(f"{PARTY} | set Ana load=90 | journey heroes 4h harder=2 easier=1")
    assert ([roll["needed"] for roll in fight.rolls], fight.due) == ([8, 7], [])


def test_ultenor_heals_level_n_in_n_camps_and_a_new_wound_starts_the_count_again():
    fight = Fight("add Ana side=heroes wounds=3 | add Bia side=heroes wounds=2 | camp | damage Bia 1")
    levels = [both(fight.do("camp"), "wounds") for _night in range(5)]
    assert levels == [[3, 3], [2, 3], [2, 2], [1, 2], [0, 1]]


def test_ultenor_gives_mana_back_only_to_those_who_slept_all_night():
    fight = Fight(PARTY)
    full = fight.sheet("Ana")["mana"]
    assert both(fight.do("set heroes mana=0 | camp watch=Bia"), "mana") == [full, 0]


@pytest.mark.parametrize(("hours", "left"), [(15, 5), (16, 4), (24, 3)])
def test_cof_makes_an_ordeal_of_each_eight_hours_past_the_first(hours, left):
    assert both(Fight(f"{PARTY} | journey heroes {hours}h", "cof"), "pr") == [left, left]


def test_cof_has_the_watch_sleep_disturbed():
    fight = Fight(f"{PARTY} | ordeal heroes | damage heroes 1 | camp watch=Bia result=fail", "cof")
    assert (both(fight, "pr"), both(fight, "pv"), fight.roll["needed"]) == ([5, 4], [10, 10], 10)


def test_cofs_camp_asks_nobody_to_spend_luck():
    viewer = at_table(f"option real_dice=none | {PARTY} | ordeal heroes", "cof").type("camp watch=Bia dice=5")
    assert (viewer.controller.gestures, both(viewer.fight, "pr")) == ([], [5, 4])
    assert both(viewer.fight.do("camp watch=Bia dice=5 luck=yes"), "pr") == [5, 5]


def test_jeitinho_tires_on_the_march_and_mends_in_camp():
    fight = Fight("add Ana side=heroes pv=20 con=67 sal=90 | damage Ana 9 | set Ana sal=1", "jeitinho")
    assert "Ana: Fadigado II" in aloud(fight.do("journey Ana 12h result=fail,pass,fail"))[0]
    fight.do("effect Ana Sonolento | camp")
    assert (fight["Ana"]["effects"], fight.sheet("Ana")["pv"], fight.sheet("Ana")["sal"]) == ([], 17, 90)


@pytest.mark.parametrize("line", ["camp", "journey heroes 4h"])
@pytest.mark.parametrize(("system", "set_up"), [("cof", ""), ("jeitinho", "option dying=yes")])
def test_the_dying_are_seen_to_first(system, set_up, line):
    fight = Fight(f"{set_up} | {PARTY} | damage Ana 20", system)
    assert "is dying" in fight.do("effect Ana mourant" if system == "cof" else "").refused(line)

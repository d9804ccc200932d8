from itertools import combinations
from math import dist
from statistics import mean

import pytest

from tests.fights import Fight
from tests.viewers import at_table
from ultenor_tui.commands.routes import plan
from ultenor_tui.core.table import sight
from ultenor_tui.core.table.work import TooMuchWork, limited_to
from ultenor_tui.runner import runner, seats
from ultenor_tui.runner.seats import Pace, Seat
from ultenor_tui.systems.packs.rules import steps
from ultenor_tui.ui.encounter.table import moving


def test_a_player_is_refused_a_search_that_the_narrator_may_make(monkeypatch):
    monkeypatch.setattr(seats, "MOST_PLAYERS_WORK", 5_000)
    walls = " | ".join(f"terrain wall {x},{x % 20} {x},{89 + x % 20}" for x in range(10, 140, 10))
    fight = Fight(f"resize 140x100 | terrain rough 0,0 139,99 | {walls} | add Ana side=heroes at=2,2")
    with pytest.raises(TooMuchWork):
        fight.runner.submit("move 135,50 toward", Seat("Bia", "player", ("Ana",), pace=Pace()))
    assert fight.who("Ana").at == (2, 2)
    assert fight.do("move 135,50 toward by=Ana").who("Ana").at != (2, 2)


def test_the_same_way_is_not_searched_twice():
    fight = Fight("terrain wall 21,0 21,33 | add Ana side=heroes at=12,7")
    spent = []
    for _time in range(2):
        with limited_to(10**6) as budget:
            assert plan(fight.state, fight.who("Ana"), [(29, 7)], 99)
        spent.append(budget.spent)
    assert spent[1] < spent[0] / 100


MAZE = " | ".join(f"terrain wall {x},{x % 20} {x},{189 + x % 20}" for x in range(10, 200, 10))


def test_a_winding_way_is_searched_cell_by_cell_only_where_someone_stands_in_it():
    fight = Fight(f"resize 200x200 | {MAZE} | add Ana side=heroes at=2,2")
    clear = plan(fight.state, fight.who("Ana"), [(195, 100)], 10**4)
    fight.do("add Orc at=15,100")
    with limited_to(10**5):
        round_it = plan(fight.state, fight.who("Ana"), [(195, 100)], 10**4)
    assert clear.cost < round_it.cost < clear.cost + 2


def test_a_preview_and_the_move_cursor_leave_a_long_search_to_enter(monkeypatch):
    monkeypatch.setattr(runner, "GLANCE", 1000)
    monkeypatch.setattr(moving, "GLANCE", 1000)
    script = "terrain rough 0,0 119,89 | terrain wall 60,0 60,80 | add Orc at=70,5 init=1"
    viewer = at_table(f"{script} | add Ana side=heroes mobility=400 at=50,5 init=9 | start")
    assert viewer.controller.runner.preview("move Orc") is None
    assert "too far to work out" in viewer.press("m o").footer
    assert viewer.press("enter").fight.who("Ana").at[0] > 60


RIVER = (
    "resize 500x375 | terrain water 240,0 260,374 | terrain wall 100,0 100,300 | add Ana side=heroes at=5,5"
)


@pytest.mark.parametrize("goal", ["Ana", "5,200", "400,5 5,200"])
def test_a_horde_crosses_a_large_table_on_a_fifth_of_the_work_allowed(monkeypatch, goal):
    fight = Fight(f"{RIVER} | add 12 Orc at=480,350")
    monkeypatch.setattr(seats, "MOST_WORK", seats.MOST_WORK // 5)
    before = fight.state.enemies(fight.who("Ana"))
    after = fight.do(f"move {goal} by=orc*").state.combatants
    assert all(10 < dist(who.at, after[who.id].at) <= 15 for who in before)


DOORWAY = "terrain wall 60,0 60,89 | terrain floor 60,44 60,46 | add Bruno side=heroes at=60,45"


@pytest.mark.parametrize(("start", "end"), [("100,45", (85, 45)), ("72,45", (63, 45))])
def test_one_who_goes_toward_someone_behind_a_held_door_comes_up_to_it(start, end):
    fight = Fight(f"{DOORWAY} | add Ana side=heroes at=20,45 | add Orc at={start}")
    assert dist(fight.do("move Ana toward by=Orc").who("Orc").at, end) <= 1


def test_a_held_door_far_ahead_sends_them_to_another():
    script = f"{DOORWAY} | terrain floor 60,4 60,6 | add Ana side=heroes at=20,45 | add Orc at=100,45"
    assert Fight(script).do("move Ana toward by=Orc").who("Orc").at[1] < 36


def test_no_length_is_blamed_where_a_wall_leaves_no_way_toward_a_place():
    fight = Fight("terrain wall 60,0 60,89 | add Ana side=heroes at=20,45")
    assert fight.refused("move 100,45 toward by=Ana") == "Ana has no way there."


def test_the_cursor_finds_a_way_that_is_longer_than_the_shading():
    viewer = at_table(
        "resize 400x20 | add Ana side=heroes mobility=300 at=5,5 init=9 | add Orc init=1 | start"
    )
    viewer.press("m").controller.gestures[-1].go_to((255, 5))
    assert viewer.press("enter").fight.runner.save.timeline.steps[-1].line == "move 255,5"


def test_under_fog_those_of_a_large_party_who_stand_still_do_not_look_again(monkeypatch):
    fight = Fight("resize 60x70 | add 70 Hero side=heroes at=20,20 | option fog=on")
    looks, light = [], sight._cast
    monkeypatch.setattr(sight, "_cast", lambda *args: looks.append(args[2]) or light(*args))
    fight.do("place Hero 1 55,56 | terrain rough 30,30 40,40")
    assert looks == [55, 55, 56, 56]
    looks.clear()
    fight.do("terrain wall 58,58 59,59")
    assert len(looks) == 2 * 70


def test_many_who_fall_at_once_call_on_the_rest_only_once(monkeypatch):
    monkeypatch.setattr(steps, "MOST_STEPS", 200)
    fight = Fight("add Ana side=heroes | add 20 Orc | add 20 Rat | start", "cairn").do("damage orc* 30")
    assert sorted(fight.state.combatants[each.who].kind for each in fight.state.due) == ["Rat"] * 20


@pytest.mark.parametrize(
    ("script", "line", "way"),
    [
        ("terrain wall 80,9 80,89 | add 120 Orc at=72,45", "flee from=Ana by=orc* force", 1),
        ("add 160 Orc at=88,45", "move Ana by=orc*", -1),
    ],
)
def test_a_horde_takes_half_the_work_allowed_and_none_ends_on_another(monkeypatch, script, line, way):
    fight = Fight(f"resize 200x90 | add Ana side=heroes at=48,45 | {script}")
    monkeypatch.setattr(seats, "MOST_WORK", seats.MOST_WORK // 2)
    before, after = fight.state.combatants, fight.do(line).state
    orcs = [who for who in after.enemies(fight.who("Ana")) if who.at]
    assert all(dist(who.at, before[who.id].at) <= 15 for who in orcs)
    gains = [dist(who.at, (48, 45)) - dist(before[who.id].at, (48, 45)) for who in orcs]
    assert way * mean(gains) > 4
    assert min(dist(a.at, b.at) for a, b in combinations(orcs, 2)) >= 3

import json
from math import cos, radians, sin

import pytest

from tests.core.table.reference import drawn
from tests.fights import Fight
from tests.viewers import at_table
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.table.bases import Base
from ultenor_tui.core.table.paths import find_route
from ultenor_tui.core.table.shapes import flood_fill, nearest_of
from ultenor_tui.core.table.sight import sees
from ultenor_tui.core.table.terrain import DOORS, OPEN_DOOR
from ultenor_tui.exchange.maps import read_map


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


@pytest.fixture
def load(tmp_path):
    def load(size, origin=(0, 0), **parts):
        map_size, map_origin = spots(size, origin)
        content = {"format": "0.3", "resolution": {"map_size": map_size, "map_origin": map_origin}, **parts}
        (tmp_path / "map.uvtt").write_text(json.dumps(content))
        return read_map(tmp_path / "map.uvtt")

    return load


def test_the_origin_is_subtracted_and_walls_on_the_border_are_kept(load):
    room = spots((5, 7), (7, 7), (7, 8), (5, 8), (5, 7))
    assert load((2, 1), (5, 7), line_of_sight=[room]) == (drawn("###### #....# ######"), ())


def test_whatever_is_dropped_is_reported(load):
    table, dropped = load(
        (2, 1),
        objects_line_of_sight=[spots((-9, 0.5), (1, 0.5)), spots((5, 5), (6, 6))],
        portals=[{"bounds": spots((8, 8), (9, 8))}],
        lights=[{}],
        image="aGVsbG8=",
    )
    assert table == drawn("...... ####.. ......")
    assert [note.key for note in dropped] == ["map.walls", "map.doors", "map.lights", "map.picture"]


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("centre", [4, 4.2, 4.5])
@pytest.mark.parametrize("degrees", range(0, 180, 15))
def test_a_door_at_any_angle_seals_its_wall_when_shut_and_lets_a_base_by_when_open(
    load, degrees, centre, closed
):
    east, south = cos(radians(degrees)), sin(radians(degrees))
    ends = spots(*((centre + east * run, centre + south * run) for run in (-20, -0.5, 0.5, 20)))
    portal = {"bounds": ends[1:3], "closed": closed}
    table = load((8, 8), line_of_sight=[ends[:2], ends[2:]], portals=[portal]).table
    here, there = ((round(centre * 3 - south * side), round(centre * 3 + east * side)) for side in (-6, 6))
    assert (find_route(table, Base(here, 3), there, []) is None) == closed
    assert not (closed and sees(table, here, there))


@pytest.mark.parametrize("aside", [0, -0.1])
@pytest.mark.parametrize("centre", [4, 4.2])
@pytest.mark.parametrize("degrees", range(0, 180, 15))
def test_a_door_drawn_over_an_unbroken_wall_opens(load, degrees, centre, aside):
    east, south = cos(radians(degrees)), sin(radians(degrees))
    wall = spots(*((centre + east * run, centre + south * run) for run in (-20, 20)))
    x, y = centre - south * aside, centre + east * aside
    portal = {"bounds": spots(*((x + east * run, y + south * run) for run in (-0.5, 0.5)))}
    table = load((8, 8), line_of_sight=[wall], portals=[portal]).table
    here, there = ((round(centre * 3 - south * side), round(centre * 3 + east * side)) for side in (-6, 6))
    assert find_route(table, Base(here, 3), there, []) is None
    opened = table.painted(OPEN_DOOR, flood_fill(table, nearest_of(table, DOORS, (12, 12), 3)))
    assert find_route(opened, Base(here, 3), there, []) is not None


def test_open_portals_are_counted_and_one_offer_shuts_them(load, tmp_path):
    portals = [{"bounds": spots((x, 0), (x + 0.9, 0)), "closed": x == 2} for x in (0, 2, 4, 40)]
    load((5, 1), line_of_sight=[spots((0, 1), (5, 1))], portals=portals)
    viewer = at_table(f"map {tmp_path / 'map.uvtt'}")
    assert "2 doors are open, and may be windows. To shut them: door all shut" in viewer.fight.log()
    assert viewer.press("y").fight.state.table.rows[0] == "+++...+++...+++"


def test_a_prepared_encounter_gives_its_map_s_warnings_to_the_narrator_alone(load, tmp_path):
    load((5, 1), portals=[{"bounds": spots((x, 0), (x + 0.9, 0)), "closed": False} for x in (0, 2)])
    (tmp_path / "inn.toml").write_text('[map]\nfile = "map.uvtt"\n')
    fight = Fight(f"encounter {quote(str(tmp_path / 'inn.toml'))}")
    assert "2 doors are open" in fight.log(last=0)
    assert "door all shut" in [entry.offer for entry in fight.runner.view("narrator").latest]
    assert "doors" not in fight.log("players", last=0)


@pytest.mark.parametrize("size", [(0, 5), (1000, 5), ("nan", 5), (None, 5)])
def test_an_impossible_size_is_refused(load, size):
    with pytest.raises(Malformed):
        load(size)

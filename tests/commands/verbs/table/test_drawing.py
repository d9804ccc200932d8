import pytest

from tests.fights import Fight


def picture(fight, audience="narrator"):
    return list(fight.runner.view(audience).state.table.rows)


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        ("terrain wall 3,2 1,1", [".....", ".###.", ".###.", "....."]),
        ("terrain water 2,2", [".....", ".....", "..~..", "....."]),
        ("terrain wall 0,0 3,3 outline", ["####.", "#..#.", "#..#.", "####."]),
        ("terrain line cover 0,0 4,0 4,2", ['"""""', '...."', '...."', "....."]),
        ("terrain wall 2,0 2,3 | terrain rough 0,0 fill", ["::#.."] * 4),
        ("terreno água 0,0 1,0 linha", ["~~...", ".....", ".....", "....."]),
    ],
)
def test_shapes(lines, rows):
    assert picture(Fight("resize 5x4").do(lines)) == rows


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("terrain lava 1,1", "not one of: wall"),
        ("terrain wall", "X,Y is missing"),
        ("terrain wall 1,1 2,2 3,3", "two corners"),
        ("terrain wall 1,1 2,2 line fill", "one shape"),
        ("terrain wall 1,1 120,2", "off the table"),
        ("door 50,50", "no door near 50,50"),
        ("door", "Say which door"),
        ("door all shut", "No door is open"),
        ("door all secret", "only be opened or shut"),
        ("label 5,5", "no label at 5,5"),
    ],
)
def test_refusals(line, reason):
    assert reason in Fight().refused(line)


def test_drawing_undoes():
    fight = Fight("terrain wall 1,1 9,9 | label 3,3 Tower | resize 20x20 | undo | undo | undo")
    assert fight.state.table == Fight().state.table


def test_the_narrator_is_told_of_anyone_walled_in():
    fight = Fight("add Ana side=heroes at=5,5 | add Orc at=20,5 | terrain wall 0,0 9,9")
    assert "inside a wall or a shut door: Ana" in fight.log()


def test_a_whole_door_opens_and_shuts_from_nearby():
    fight = Fight("resize 6x2 | terrain wall 0,0 5,0 | terrain door 2,0 4,0 | door 1,1")
    assert (picture(fight)[0], fight.log("players")) == ("##///#", "The door at 2,0 opens")
    assert "already" in fight.refused("door 3,0 open")
    assert picture(fight.do("door 3,0"))[0] == "##+++#"


def test_all_the_doors_but_the_secret_ones_are_worked_in_one_step():
    fight = Fight("resize 5x1 | terrain open 0,0 | terrain secret 2,0 | terrain open 4,0 | door all shut")
    assert (picture(fight), fight.log(), fight.log("players")) == (["+.S.+"], "All the doors shut", "")
    assert picture(fight.do("undo")) == ["/.S./"]
    assert picture(fight.do("porte fermer toutes | porta todas abrir")) == ["/.S./"]


def test_with_no_place_it_is_the_door_beside_whoever_has_the_turn():
    fight = Fight("terrain wall 20,0 20,89 | terrain door 20,9 20,11 | add Ana side=heroes at=17,10 | start")
    fight.refused("move 25,10")
    assert fight.do("door | move 25,10")["Ana"]["at"] == [25, 10]


def test_a_secret_door_is_wall_to_the_players_until_it_is_found():
    fight = Fight("resize 6x1 | terrain wall 0,0 5,0")
    seen = fight.players
    fight.do("terrain secret 2,0 3,0")
    assert (picture(fight), picture(fight, "players"), fight.players) == (["##SS##"], ["######"], seen)
    fight.do("door 2,0 shut")
    assert (picture(fight, "players"), fight.log("players")) == (["##++##"], "There is a secret door at 2,0")


def test_labels_are_written_replaced_kept_secret_and_removed():
    fight = Fight("label 5,5 Old altar | label 5,5 Broken altar | label 30,5 Pit trap secret")

    def labels(audience):
        return [caption.text for caption in fight.runner.view(audience).state.table.captions]

    assert (labels("narrator"), labels("players")) == (["Broken altar", "Pit trap"], ["Broken altar"])
    assert "trap" not in fight.log("players", last=0)
    fight.do("label 6,6")
    assert labels("narrator") == ["Pit trap"]

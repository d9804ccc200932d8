"""What follows from a counter must follow it when `retract` or `retarget` moves it."""

import pytest

from tests.fights import Fight

CAST = "add Ana side=heroes pv=20 | add Orc pv=10 | add Rat pv=10 | start"


def amended(game, script):
    """The script's first line is step 5."""
    return Fight(f"{CAST} | {script}", game)


def test_one_who_has_pv_again_is_no_longer_mourant():
    fight = amended("cof", "damage Orc 6 | damage Orc 4 | retract 5 | end | wait 2h")
    assert (fight.sheet("Orc")["pv"], fight["Orc"]["effects"], fight["Orc"]["out"]) == (6, [], False)


def test_one_felled_by_a_redirected_blow_is_mourant():
    assert amended("cof", "damage Orc 6 | damage Rat 4 | retarget 5 Rat")["Rat"]["effects"] == ["mourant"]


@pytest.mark.parametrize("blow", ["damage Orc 4 nonlethal", "option dying=on | damage Orc 4"])
def test_one_who_has_pv_again_gets_up(blow):
    fight = amended("jeitinho", f"damage Orc 6 | {blow} | retract 5")
    assert (fight["Orc"]["out"], fight["Orc"]["effects"], fight.due) == (False, [], [])


def test_being_spared_follows_the_mercy_points():
    script = "sway Orc 6 | set Orc,Rat mercy=10"
    assert not amended("jeitinho", f"{script} | sway Orc 4 | retract 5")["Orc"]["out"]
    assert amended("jeitinho", f"{script} | sway Rat 4 | retarget 5 Rat").who("Rat").out == "spared"


@pytest.mark.parametrize(
    ("line", "field", "left"),
    [("test Ana for vs 9 save luck dice=5", "pc", 2), ("damage Ana 2 temporary", "temporary", 2)],
)
def test_the_first_draw_on_a_counter_is_given_back_too(line, field, left):
    assert amended("cof", f"{line} | {line} | retract 5").sheet("Ana")[field] == left


@pytest.mark.parametrize(
    ("option", "first", "last", "out", "due"),
    [
        ("on", "24", "6", "dying", [("Ogre", "dying")]),
        ("on", "6", "24", "dead", []),
        ("on", "30", "1", "dead", []),
        ("on", "24", "6 nonlethal", "unconscious", []),
        ("off", "24", "6 nonlethal", "unconscious", []),
        ("off", "24 nonlethal", "6", "dead", []),
    ],
)
def test_the_last_blow_decides_how_one_falls_to_a_redirected_one(option, first, last, out, due):
    script = f"option dying={option} | add Ogre pv=30 | damage Ana {first} | damage Ogre {last}"
    fight = amended("jeitinho", f"{script} | retarget 7 Ogre")
    assert (fight.who("Ogre").out, fight.due, fight.who("Ana").out) == (out, due, "")
    assert ("dead" in fight.log()) == (out == "dead")


def test_taking_back_a_cure_leaves_one_dying():
    fight = amended("jeitinho", "option dying=on | damage Orc 6 | heal Orc 6 | damage Orc 6 | retract 7")
    assert fight.who("Orc").out == "dying"


@pytest.mark.parametrize(("game", "option"), [("jeitinho", "dying=on"), ("cof", "rain=on")])
def test_one_healed_since_is_not_left_down_by_a_redirected_blow(game, option):
    fight = amended(game, f"option {option} | damage Rat 6 | damage Orc 4 | heal Rat 5 | retarget 7 Rat")
    assert (fight.sheet("Rat")["pv"], fight["Rat"]["effects"], fight["Rat"]["out"]) == (5, [], False)
    assert fight.due == []

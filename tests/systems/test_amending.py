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

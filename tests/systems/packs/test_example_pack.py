"""The manual's example, Tidewatch, and through it the opposed roll."""

import re
import shutil
from itertools import product
from pathlib import Path

import pytest

from tests.fights import Fight, english
from tests.packs import fight_in
from tests.viewers import at_table
from ultenor_tui.contract.pack_check import faults_in, remarks_on
from ultenor_tui.exchange.games.reading import read_pack
from ultenor_tui.runner.first_step import first_step_from
from ultenor_tui.runner.runner import Runner

FOLDER = Path(__file__).parents[3] / "docs" / "example-pack"
START = "set Maren init=9 | set Odo init=8 | set Drowned* init=2 | set Reef init=1 | start"


def causeway(script=START):
    game = read_pack(FOLDER / "pack.toml", by_path=True)
    return Fight(script, runner=Runner(first_step_from(FOLDER / "causeway.toml", game, 1, "en").begin(None)))


def test_it_has_no_mistake(monkeypatch):
    monkeypatch.setattr("ultenor_tui.contract.pack_check.FIGHTS", 0)
    game, path = causeway("").runner.game, FOLDER / "pack.toml"
    assert [*faults_in(game, path), *remarks_on(game, path)] == []


def test_the_log_shows_both_pools_and_spare_successes_add_damage():
    fight = causeway().do("attack Drowned1 dice=5,6,6,2,1,5")
    assert fight.log().splitlines() == [
        "Maren attacks Drowned 1 (Cutlass): needs 1+, 76%, 5d6>=5 against 1d6>=5 · "
        "[5* 6* 6* 2 1] against 1 [5*] → 2, success",
        "Drowned 1 takes 3 damage · Health 2/5",
        "Drowned 1: hurt",
    ]
    assert "needs 1+, 76% · [5* 6* 6* 2 1] against 1 → 2" in fight.log("players")


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("attack Maren by=Reef force dice=5,5,1,1,1,6,6", ": 2 against [6* 6*] → 0"),
        ("test Drowned1 brawn dice=5,6,1", ": 2, success"),
    ],
)
def test_players_cannot_count_a_foes_pool(line, seen):
    fight = causeway().do(line)
    assert seen in fight.log("players") and "[5*" in fight.log()


def test_each_side_is_asked_for_its_own_real_dice_only():
    fight = causeway()
    viewer = at_table(runner=fight.runner)
    viewer.press("a a 3 enter")
    assert re.search(r"· 3 against \d \[", fight.log())
    viewer.press("n n")
    viewer.type("attack Maren total=3")
    assert "the opposing roll" in viewer.footer and "Maren 2d6" in viewer.footer
    viewer.press("1 enter")
    assert "3 against 1 → 2" in fight.log() and fight.sheet("Maren")["health"] == 5
    viewer.press("n")
    viewer.type("attack Maren total=0 force")
    assert "0 against [" in fight.log() and not viewer.controller.gestures


def test_a_pool_of_one_die_asks_for_its_face():
    viewer = at_table(runner=causeway().runner)
    viewer.type("attack Drowned1 mod=-4")
    assert "1d6 › its face" in viewer.footer


def test_bleeding_passes_armour_and_a_named_power_comes_whole():
    fight = causeway().do("effect Reef bleeding 2 | next | use Stitch Odo | next | next | next")
    assert fight.sheet("Reef Crab")["health"] == 5
    assert fight.sheet("Odo")["powers"]["Flare"]["effect"] == "dazzled"


def test_the_guide_begins_with_the_start_of_a_fight_that_has_not_begun():
    viewer = at_table(runner=causeway("option real_dice=none").runner, guided=True)
    assert "S starts the fight" in viewer.footer
    viewer.press("S")
    assert "a attacks" in viewer.footer


def test_likely_slips_are_remarked_on(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "tidewatch")
    for name, right, wrong in [("pack", "grit)d6>=5", "grit)d6 >= 5"), ("powers", "dazzled", "dazled")]:
        path = folder / f"{name}.toml"
        path.write_text(path.read_text("utf-8").replace(right, wrong), "utf-8")
    space, spelling = map(english, remarks_on(read_pack(folder / "pack.toml"), folder / "pack.toml"))
    assert "turns.initiative: A space" in space and "Flare: “dazled” is not a condition" in spelling


@pytest.mark.parametrize("succeeds", ["over", "under"])
@pytest.mark.parametrize("degrees", ["", '{ label = "a", when = "natural == 3", passes = false }'])
def test_the_chance_of_an_opposed_roll_is_the_share_of_throws_that_pass(monkeypatch, succeeds, degrees):
    needs = 0 if succeeds == "over" else 5
    text = f"""
    fields.hp.default = 1
    damage.tracks = ["hp"]
    attack = {{ test = "t", damage = 0 }}
    [tests.t]
    roll = "1d4"
    opposed = "1d3 + target.hp"
    needs = {needs}
    succeeds = "{succeeds}"
    degrees = [{degrees}]
    """
    fight = fight_in(monkeypatch, text, "add Ana | add Orc")
    throws = list(product(range(1, 5), range(1, 4)))
    rolls = [fight.do(f"attack Orc by=Ana dice={own},{theirs}").roll for own, theirs in throws]
    assert [each["success"] for each in rolls] == [
        (own >= theirs + 1 if succeeds == "over" else own + theirs + 1 <= 5) and not (degrees and own == 3)
        for own, theirs in throws
    ]
    assert rolls[0]["chance"] == round(sum(each["success"] for each in rolls) / 12, 4)


def test_dice_that_a_modifier_adds_are_shown_unless_it_is_secret(monkeypatch):
    text = 'tests.t = { roll = "1d20", needs = 9 }\nconditions.lucky.rolls = [{ on = ["t"], add = "1d4" }]'
    fight = fight_in(
        monkeypatch, text, "add 2 Ana side=heroes | effect Ana1 lucky | effect Ana2 lucky secret"
    )
    assert "7+3 → 10" in fight.do("test Ana1 t dice=7,3").log("players")
    assert "7+3 → 10" in fight.do("test Ana2 t dice=7,3").log() and "7+3" not in fight.log("players")

from collections import Counter
from fractions import Fraction

import pytest

from tests.fights import Fight
from tests.shells import ultenor
from tests.viewers import at_table, see_table
from ultenor_tui.forecast.fight import MOST_ROUNDS, Rehearsal, Result
from ultenor_tui.forecast.runs import Tally, usual_runs

SKIRMISH = "add 2 Hero side=heroes\nadd 2 Orc"


def test_a_duel_agrees_with_the_exact_value():
    """In COF a blow here always fells, and lands on 11+ for Brune and on 13+ for the quicker ogre."""
    script = """
        add Brune side=heroes init=5 melee=4 def=15 pv=1 dm=9 pc=0
        add Ogre init=9 melee=2 def=15 pv=1 dm=9
    """
    runner = Fight(script, "cof").runner
    rehearsal = Rehearsal(runner.game, runner.state)
    tally = Tally(runner.game, runner.state, [rehearsal.play(1, run) for run in range(600)])

    hers, his = Fraction(10, 20), Fraction(8, 20)
    round_decides = 1 - (1 - his) * (1 - hers)
    wins, length = tally.wins("heroes"), tally.length()
    assert abs(wins.value - (1 - his) * hers / round_decides) <= wins.margin < 0.05
    assert abs(length.value - 1 / round_decides) <= length.margin
    assert tally.fate(tally.heroes[0], "falls").value == pytest.approx(1 - wins.value)


def test_a_fight_that_nobody_can_win_is_a_draw():
    runner = Fight("add Ana side=heroes defesa=20 | add Orc defesa=20").runner
    result = Rehearsal(runner.game, runner.state).play(1, 0)
    assert (result.winner, result.rounds) == ("draw", MOST_ROUNDS)


@pytest.mark.parametrize("system", ["ultenor", "cof", "jeitinho", "5e"])
@pytest.mark.parametrize(
    ("setting", "blows"),
    [("", {"Ana": 6, "Bia": 6, None: 3}), ("set Ana size=huge", {"Ana": 11, "Bia": 4})],
)
def test_with_no_map_only_so_many_of_a_horde_stand_round_one_hero(system, setting, blows):
    fight = Fight(f"add Ana side=heroes | add Bia side=heroes | add 15 Brute | {setting} | start", system)
    lines = (fight.runner.game.tactic(fight.state, who) for who in fight.state.enemies(fight.who("Ana")))
    assert Counter(line and line.split()[1] for line in lines) == blows


def test_a_horde_of_archers_needs_no_room():
    fight = Fight("add Ana side=heroes | add 9 Brute | weapon Brute* Fronde dm=1d4 range=20 | start", "cof")
    assert all(fight.runner.game.tactic(fight.state, who) for who in fight.state.enemies(fight.who("Ana")))


def test_a_margin_is_not_nothing_even_when_every_fight_goes_one_way():
    runner = Fight().runner
    tally = Tally(runner.game, runner.state, [Result("heroes", 1, {})] * 100)
    assert tally.wins("heroes") == pytest.approx((1, 0.037), abs=0.001)


def test_the_same_seed_gives_the_same_forecast_and_the_save_is_untouched(home):
    ultenor("run", "fight", given=SKIRMISH)
    files = {path: path.read_bytes() for path in (home / "saves").iterdir()}
    first, again, other = (
        ultenor("simulate", "fight", "--runs", 20, "--seed", n, "--json").json for n in (1, 1, 2)
    )
    assert first == again
    assert first["fights_by_rounds"] != other["fights_by_rounds"]
    assert first["wins"]["heroes"] + first["wins"]["foes"] + first["draws"] == pytest.approx(1)
    assert {"falls", "flees", "tiring"} <= first["heroes"]["Hero 1"].keys()
    assert {path: path.read_bytes() for path in (home / "saves").iterdir()} == files


def test_the_report_states_its_tactic_and_that_house_values_bear_on_it():
    ultenor("run", "fight", given=SKIRMISH)
    report = ultenor("simulate", "fight", "--runs", 5).out
    assert all(words in report for words in ("Who wins", "■", "±", "House values", "nearest enemy"))


def test_a_forecast_needs_two_sides_and_a_sensible_number_of_runs():
    ultenor("run", "fight", given="add Orc")
    assert "one hero and one foe" in ultenor("simulate", "fight").err
    assert "from 1 to 100000" in ultenor("simulate", "fight", "--runs", 0).err


def test_the_forecast_fills_in_on_screen():
    viewer = see_table(SKIRMISH).type("simulate 5")
    assert "Playing the first fight" in viewer.text
    viewer.controller.gestures[-1].forecast.wait()
    assert "Who wins" in viewer.wait().text
    assert viewer.fight.view["step"] == 2


@pytest.mark.parametrize(("language", "falls"), [("fr", "tombe"), ("pt-BR", "cai")])
def test_five_heroes_fit_a_small_screen_in_the_viewers_language(language, falls):
    script = "add 5 Bartholomé side=heroes | add Orc | terrain door 5,5 5,6"
    viewer = see_table(script, language=language).type("simulate 3")
    viewer.controller.gestures[-1].forecast.wait()
    rows = [row for row in viewer.wait().text.split("\n") if "│ Barth" in row]
    assert [row.partition("│")[2].count("%") for row in rows] == [4] * 5
    assert falls in viewer.text
    tactic_ends = viewer.controller.voice(viewer.controller.runner.game.tactic_summary).split()[-1]
    assert f" {tactic_ends}" in viewer.text


def test_closing_it_cancels_the_rest():
    viewer = at_table(SKIRMISH).type("simulate 10000")
    forecast = viewer.controller.gestures[-1].forecast
    viewer.press("escape")
    forecast.wait()
    assert forecast.tally().runs < 10_000


@pytest.mark.parametrize(
    ("orcs", "runs"), [("10 Orc at=60,40", 500), ("30 Orc at=60,40", 70), ("30 Orc", 500)]
)
def test_only_a_crowded_map_is_played_fewer_times(orcs, runs):
    assert usual_runs(Fight(f"add 2 Hero side=heroes at=9,9 | add {orcs}").state) == runs


def test_a_summoned_creature_fights_with_the_librarys_sheet():
    ultenor("import", "-", "--system", "cof", given="name,pv,def,melee,dm\nTitan,900,40,30,90\n")
    script = (
        "add Ana side=heroes init=40 pv=1 pc=0\npower Ana Call summon=Titan uses=1\nadd Ogre pv=80 def=30"
    )
    ultenor("run", "fight", "--system", "cof", given=script)
    assert ultenor("simulate", "fight", "--runs", 3, "--json").json["wins"]["heroes"] == 1


def test_a_cof_spell_kept_as_a_weapon_is_cast_while_its_mana_lasts():
    fight = Fight(
        "add Ana side=heroes init=40 pm=1 | weapon Ana Bolt rank=3 dm=6d6 | add Ogre pv=90 | start", "cof"
    )
    game = fight.runner.game
    fight.do(game.tactic(fight.state, fight.who("Ana")))
    assert fight.sheet("Ana")["pm"] == 0
    assert (
        game.tactic(fight.do("next | next").state, fight.who("Ana"))
        == 'attack Ogre with="Mains nues" luck=no'
    )


def test_a_5e_monster_gets_up_and_spends_its_legendary_actions():
    script = (
        'add Ana side=heroes hp=900 init=1 | add Dragon like="Adult Red Dragon" init=20 | effect Dragon prone'
    )
    fight, lines = Fight(f"{script} | start", "5e"), []
    while line := fight.runner.game.tactic(fight.state, fight.who("Dragon")):
        lines.append(line)
        fight.do(line)
    assert lines[0] == "stand by=Dragon"
    assert (fight.who("Dragon").actions["legendary"], fight.who("Dragon").actions["action"]) == (3, 1)


@pytest.mark.parametrize(
    ("power", "immunity"), [("damage=9 type=fire", "fire"), ("effect=stunned", "stunned")]
)
def test_no_power_is_wasted_on_one_who_is_immune(power, immunity):
    fight = Fight(f"add Ana side=heroes init=40 | power Ana Zap {power} | add Pest init=1 | start", "5e")
    tactic = fight.runner.game.tactic
    assert tactic(fight.state, fight.who("Ana")).startswith("use")
    assert tactic(fight.do(f"set Pest immune={immunity}").state, fight.who("Ana")).startswith("attack")


def test_a_shut_door_does_not_keep_the_sides_apart():
    walls = "terrain wall 20,0 20,89 | terrain door 20,5 20,15"
    runner = Fight(f"{walls} | add Ana side=heroes at=15,10 | add Orc at=25,10", "cof").runner
    assert Rehearsal(runner.game, runner.state).play(1, 0).winner != "draw"

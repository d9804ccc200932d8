import pytest

from tests.systems.cof.cast import duel, pv, scene
from tests.viewers import at_table, see_demo, see_table
from ultenor_tui.systems.cof.game import GAME


def test_the_queue_and_the_details_show_the_games_own_figures():
    text = see_table(runner=duel("set Brune pm=4 | damage Brune 3 | move").runner, size=(120, 36)).text
    assert all(
        words in text
        for words in ("M A ·", "PV 17/20", "DEF 15", "PC 3/3", "PR 5/5", "PM 4/4", "20 m (40 cm)")
    )


def test_a_condition_is_put_on_and_taken_off_and_the_odds_follow():
    viewer = see_table(runner=duel().runner).press("c")
    assert "needs 12+" in viewer.text
    assert "needs 7+" in viewer.press("tab enter").text
    assert viewer.fight["Ogre"]["effects"] == ["aveugle"]
    viewer.press("enter down s")
    assert (viewer.fight["Ogre"]["effects"], viewer.fight["Brune"]["effects"]) == ([], ["affaibli"])


def test_the_attack_that_is_laid_out_is_the_one_that_is_rolled():
    viewer = see_table(runner=duel("option real_dice=none | weapon Brune fronde | set Brune pc=0").runner)
    assert "needs 10+" in viewer.press("c tab tab down tab space").text
    assert viewer.press("a").fight.roll["needed"] == 10


def test_rain_is_switched_for_the_whole_encounter():
    viewer = see_table(runner=duel().runner).press("c tab tab tab tab down down space")
    assert viewer.fight.view["options"]["rain"]
    assert "needs 14+" in viewer.text


def test_the_test_screen_rolls_what_it_shows_and_costs_no_action_unasked():
    viewer = see_table(runner=duel('option real_dice=none | set Brune pc=0 voies="air 2"').runner)
    assert "needs 11+" in viewer.press("t down tab down tab down").text
    fight = viewer.press("enter").fight
    assert (fight.roll["needed"], fight["Brune"]["actions"]) == (11, {})


def test_the_test_screen_starts_an_opposed_test():
    viewer = at_table(runner=duel("option real_dice=none | set Brune pc=0").runner).press(
        "t o 'Ogre.for ' enter"
    )
    assert "in opposition" in viewer.fight.log()


def test_the_party_rests_from_its_own_screen():
    party = scene("option real_dice=none | add A side=heroes pv=1 pv_max=30")
    fight = at_table(runner=party.runner).press("A r").fight
    assert (pv(fight, "A") > 1, fight.sheet("A")["pr"]) == (True, 4)


def test_a_kept_spell_is_cast_from_its_screen_as_it_is_laid_out():
    fight = duel("option real_dice=none | set Brune pm=3 | weapon Brune Gerbe rank=4 dm=2d6 auto=yes")
    viewer = see_table(runner=fight.runner).press("C tab tab down")
    assert "Gerbe DM 2d8" in viewer.text
    fight = viewer.press("enter").fight
    assert (pv(fight, "Ogre") < 40, fight.sheet("Brune")["pm"], fight["Brune"]["actions"]) == (
        True,
        1,
        {"L": 1},
    )
    assert "Rank 4 costs 2 PM" in viewer.press("C").text


def test_another_spell_is_begun_on_the_screen_and_finished_on_the_line():
    viewer = at_table(runner=duel("option real_dice=none | damage Brune 9").runner)
    assert pv(viewer.press("C tab down h 4 enter").fight, "Brune") == 15


def test_the_rules_are_searched():
    text = see_table(system="cof").press("Y arbalete").text
    assert "60 m (120 cm)" in text
    assert "Affaibli" not in text


@pytest.mark.parametrize("language", ["en", "fr", "pt-BR"])
def test_every_condition_style_and_modifier_fits_a_small_screen(language):
    text = see_demo("cof", language=language).press("c").text
    assert all(words in text for words in ("Aveuglé", "Surpris", "Normale", "Temporaire", "Noir total"))
    assert text.count("[ ]") == 8 + 7


def test_the_tactic_closes_in_and_then_attacks():
    fight = duel("place Brune 5,5 | place Ogre 30,5")
    for _action in range(2):
        fight.do(GAME.tactic(fight.state, fight.who("Brune")))
    assert fight["Brune"]["actions"] == {"M": 1, "A": 1}
    assert GAME.tactic(fight.state, fight.who("Brune")) is None

"""The demo, played from the keyboard to each of its endings."""

import pytest

from tests.systems.jeitinho.cast import fight
from tests.viewers import at_demo, see_demo, see_table
from ultenor_tui.core.views.view import View
from ultenor_tui.systems.jeitinho.game import GAME


def foes_left(played):
    return [who for who in played.state.standing() if who.side == "foes"]


def test_the_robbery_ends_in_mercy():
    shown = see_demo("jeitinho").press("c").text
    assert "0/8" in shown and "Ótimo ≤18 +8" in shown
    viewer = at_demo("jeitinho").press("c")
    for _turn in range(60):
        viewer.press("enter n" if viewer.fight.state.current.is_hero and foes_left(viewer.fight) else "n")
    assert {who.out for who in viewer.fight.state.combatants.values() if who.side == "foes"} == {"spared"}
    assert "spared" in see_table(runner=viewer.fight.runner).text


def test_the_robbery_ends_in_a_chase():
    viewer = see_demo("jeitinho").press("f enter")
    assert "1/2" in viewer.text and "44%" in viewer.text
    for _turn in range(150):
        if viewer.fight["Ladrão"]["out"]:
            break
        viewer.press("enter n" if viewer.fight.active == "Ladrão" else "n")
    assert viewer.fight["Ladrão"]["why_out"] == "fled"


def test_the_first_blow_takes_two_keys():
    viewer = at_demo("jeitinho").press("a enter")
    assert viewer.fight.log().startswith("Zé attacks Capanga")


def test_the_test_screen_rolls_what_it_shows():
    viewer = see_demo("jeitinho").press("t down tab tab down tab down")
    assert "Zé tests CON: needs ≤25 (50 CON − 25 Bom), 44%, advantage" in viewer.text
    assert viewer.press("enter").fight.roll["chance"] == 0.4375


@pytest.mark.parametrize("language", ["en", "pt-BR", "fr"])
def test_all_25_actions_fit_on_a_small_screen(language):
    viewer = see_demo("jeitinho", language=language).press("A")
    assert "▼" not in viewer.text and "○○" in viewer.text
    assert viewer.press("tab enter").fight["Zé"]["actions"] == {"movement": 1}


def test_the_rules_can_be_searched():
    text = see_table(system="jeitinho").press("J empath").text
    assert "monster 20" in text and "Counter-attack" not in text


def test_players_are_not_shown_a_foes_meter():
    state = fight("sway Ladrão 3").state
    pages = {who: repr(GAME.panels[0].build(View(GAME, state, who), {})) for who in ("narrator", "players")}
    assert "3/8" in pages["narrator"] and "3/8" not in pages["players"]


def test_the_robbery_ends_in_a_fight():
    played = at_demo("jeitinho").fight
    while foes_left(played) and played.state.round < 30:
        played.do(GAME.tactic(played.state, played.state.current) or "next")
    assert "Defeated, for experience: Ladrão, Capanga, Vira-lata" in played.do("end").log()

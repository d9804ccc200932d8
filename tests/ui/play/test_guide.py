import re

import pytest

from tests.viewers import at_demo, at_table
from ultenor_tui.systems import BUILT_IN

AFTERWARDS = {"a": "enter", "m": "up enter", "C": "1 enter", "c": "escape", "?": "escape"}


def lesson_key(viewer):
    found = re.search(r"^ \d/\d +(\S+) ", viewer.footer, re.MULTILINE)
    return found and found[1]


@pytest.mark.parametrize("system", BUILT_IN)
@pytest.mark.parametrize(("language", "seed"), [("en", 1), ("pt-BR", 2), ("fr", 3)])
def test_doing_only_what_the_guide_says_plays_a_round_and_is_never_refused(system, language, seed):
    viewer = at_demo(system, seed, guided=True, language=language)
    while (key := lesson_key(viewer)) and viewer.keys < 50:
        viewer.press(f"{key} {AFTERWARDS.get(key, '')}")
        while viewer.controller.gestures and viewer.keys < 50:
            viewer.press("enter")
        assert not viewer.controller.notice or viewer.controller.notice[1] != "warning"
    assert viewer.controller.guide is None
    assert viewer.fight.view["round"] == 2
    assert any(step.line.startswith("use ") for step in viewer.fight.runner.save.timeline.steps)
    assert not at_demo(guided=True, settings=viewer.viewer.settings).controller.guide


def test_an_offer_does_not_hide_the_lesson():
    viewer = at_demo(guided=True).type("attack sentinela2 result=miss")
    assert viewer.footer.startswith("y ")
    assert lesson_key(viewer) == "u"


def test_an_alarm_that_has_been_sounded_is_not_asked_for():
    assert "1/9" in at_demo(guided=True).footer
    assert "1/8" in at_demo(guided=True).press("Y").footer


def test_passing_the_turn_passes_over_the_lesson_on_powers():
    viewer = at_demo("cof", guided=True).type("attack troll result=miss").press("u")
    assert lesson_key(viewer) == "C"
    assert lesson_key(viewer.press("n")) == "m"


def test_nobody_is_asked_to_move_who_is_not_on_the_table():
    viewer = at_table("add Ana side=heroes init=9 | add Orc init=5 | start", guided=True)
    assert lesson_key(viewer.type("attack orc result=miss").press("u")) == "n"


def test_it_teaches_no_attack_once_the_fight_is_over_and_comes_back_on_undo():
    viewer = at_demo(guided=True).press("Y E")
    assert viewer.fight.view["phase"] == "ended" and lesson_key(viewer) is None
    assert lesson_key(viewer.press("u")) == "a"

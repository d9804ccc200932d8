"""The whole app, at the mercy of whatever a hand may do."""

from random import Random
from string import ascii_letters, digits

import pytest
from textual import events

from tests.viewers import AtScreen, see_demo
from ultenor_tui.systems import BUILT_IN
from ultenor_tui.ui.home.controller import HomeController

NAMED = ("enter", "escape", "tab", "up", "down", "left", "right", "end", "pageup", "backspace", " ")
# Not the key that leaves, nor the forecast, which is slow.
KEYS = (*sorted(set(ascii_letters + digits + "?+[é") - set("qB")), *NAMED * 4, "ctrl+u", "shift+tab")
SIZES = ((80, 24), (40, 12), (200, 60), (61, 17), (132, 43), (20, 5))
WHEEL = (events.MouseScrollUp, events.MouseScrollDown)


def fumble(viewer, random, turns):
    def somewhere():
        return tuple(map(random.randrange, viewer.app.size))

    deeds = {
        lambda: viewer.send(random.choices(KEYS, k=random.randint(1, 4))): 12,
        lambda: viewer.click(somewhere(), times=random.randint(1, 2)): 4,
        lambda: viewer.drag(somewhere(), somewhere()): 1,
        lambda: viewer.mouse(random.choice(WHEEL), somewhere()): 1,
        lambda: viewer.resize(*random.choice(SIZES)): 1,
        lambda: viewer.paste("[/]Orc\n2"): 1,
        lambda: viewer.press("ctrl+p down enter"): 1,
        lambda: viewer.press("escape escape").wait(): 2,
    }
    for deed in random.choices(list(deeds), list(deeds.values()), k=turns):
        if not viewer.has_left:
            deed()


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("system", "size"), list(zip(BUILT_IN, SIZES, strict=False)))
def test_after_any_keys_and_clicks_escape_leads_back_to_a_fight_that_goes_on(system, size):
    viewer = see_demo(system, size=size)
    encounter = viewer.controller
    fumble(viewer, Random(system), turns=40)
    viewer.resize(80, 24).press("escape " * 6)
    assert (viewer.controller, encounter.gestures) == (encounter, [])
    assert "Still here" in viewer.type("say Still here").text


@pytest.mark.parametrize("opening", ["", "L", "down down down enter"], ids=["home", "library", "replay"])
def test_after_any_keys_and_clicks_the_other_screens_still_answer(opening):
    viewer = AtScreen(HomeController).wait().press(opening)
    fumble(viewer, Random(opening), turns=20)

    assert "› xyzzy" in viewer.resize(80, 24).press("escape ctrl+p xyzzy").text

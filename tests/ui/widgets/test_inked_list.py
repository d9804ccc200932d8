"""Lists: where they are scrolled to, and that their cursor can be seen."""

import pytest
from textual import events

from tests.viewers import AtScreen, see_demo, see_library
from ultenor_tui.ui.home.controller import HomeController
from ultenor_tui.ui.themes import load_theme
from ultenor_tui.ui.viewer import Terminal


def paper(viewer, text):
    style = viewer.style_at(text)
    return style.bgcolor, bool(style.reverse)


def test_a_panel_opens_at_its_top_whatever_was_scrolled_before_it():
    viewer = see_demo().press("? pagedown pagedown escape K")
    assert "─ Theme ─" in viewer.text
    assert "─ Keys ─" in viewer.press("escape ? end home").text


def test_what_comes_next_is_in_sight_before_the_cursor_reaches_it():
    viewer = see_demo().press("K")
    assert "says what happened" not in viewer.text
    assert "says what happened" in viewer.press("down " * 12).text


@pytest.mark.parametrize("colours", [0, 16])
def test_the_cursor_shows_and_moves_on_a_terminal_with_few_colours(colours):
    viewer = see_library(terminal=Terminal(colours))
    chosen, usual = paper(viewer, (3, 2)), paper(viewer, (3, 3))
    viewer.press("down")
    assert (paper(viewer, (3, 2)), paper(viewer, (3, 3))) == (usual, chosen) != (chosen, usual)
    viewer.press("ctrl+p")
    assert paper(viewer, (12, 4)) != paper(viewer, (12, 5))


def test_the_wheel_goes_on_through_a_library_that_is_listed_a_part_at_a_time(monkeypatch):
    monkeypatch.setattr("ultenor_tui.ui.screens.library._LISTED", 4)
    viewer = see_library()
    assert "Troll" not in viewer.text
    for _notch in range(5):
        viewer.mouse(events.MouseScrollDown, (5, 5))
    assert (viewer.controller.lit, "Troll" in viewer.text) == (15, True)


def test_the_home_list_takes_on_a_theme_that_was_chosen_in_an_encounter():
    viewer = AtScreen(HomeController).wait()
    viewer.do(lambda: setattr(viewer.viewer, "theme", load_theme("parchment")))
    assert viewer.style_at("Crows").color == viewer.viewer.theme.style("strong").color

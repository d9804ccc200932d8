"""Lists: where they are scrolled to, and that their cursor can be seen."""

import pytest

from tests.viewers import see_demo, see_library
from ultenor_tui.exchange.settings import Settings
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


@pytest.mark.parametrize(("colours", "theme"), [(0, ""), (16, ""), (16, "ember"), (16, "parchment")])
def test_the_cursor_shows_and_moves_on_a_terminal_with_few_colours(colours, theme):
    viewer = see_library(terminal=Terminal(colours), settings=Settings(theme=theme))
    chosen, usual = paper(viewer, (3, 2)), paper(viewer, (3, 3))
    viewer.press("down")
    assert (paper(viewer, (3, 2)), paper(viewer, (3, 3))) == (usual, chosen) != (chosen, usual)
    viewer.press("ctrl+p")
    assert paper(viewer, (12, 4)) != paper(viewer, (12, 5))

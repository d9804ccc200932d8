"""Coming back to a screen redoes only what has changed."""

import pytest

from tests.viewers import AtScreen
from ultenor_tui.ui.home import lists
from ultenor_tui.ui.home.controller import HomeController


@pytest.fixture
def viewer(monkeypatch):
    monkeypatch.setattr(lists, "examples", lambda language: [])
    return AtScreen(HomeController).wait()


def footer_keys(viewer):
    return viewer.read(lambda: list(viewer.app.screen.query("FooterKey")))


def test_the_footer_keeps_its_keys_until_they_change(viewer):
    before = footer_keys(viewer)
    assert before and footer_keys(viewer.press("ctrl+p").press("escape")) == before
    assert "new encounter" not in viewer.press("o").text
    assert "new encounter" in viewer.press("escape").text


def test_a_screen_wears_the_theme_that_was_chosen_on_another(viewer):
    before = viewer.style_at("new encounter").bgcolor
    viewer.press("n 1 Ford enter").type("theme parchment").press("q")
    assert viewer.style_at("new encounter").bgcolor != before

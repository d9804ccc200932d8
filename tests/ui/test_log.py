"""The log on the screen: sentences, their colours, and the ways to their working."""

import pytest

from tests.viewers import see_table
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.settings import read_settings

FIGHT = "add Ana side=heroes init=9 | add 5 Orc init=1 | start | set Ana react=none"
BLOWS = FIGHT + " | attack Orc1 total=8 wounds=1 | attack Ana by=Orc2 total=9 wounds=2"
OURS, THEIRS = "Ana hits Orc 1: 1 wound, Atordoado", "Orc 2 hits Ana: 2 wounds, Ferido"
WORKING = "Orc 2 attacks Ana (unarmed): needs 6+"


def colour_of(viewer, text):
    return next(run.style.color for strip in viewer.strips for run in strip if text in run.text)


def row_with(viewer, text):
    return next(row for row in viewer.text.splitlines() if text in row)


@pytest.mark.parametrize("keys", ["", "l up up", "v"])
def test_a_line_says_whose_good_news_it_is_by_colour_and_by_sign(keys):
    viewer = see_table(BLOWS).press(keys)
    inks = viewer.viewer.theme.style
    assert f"+ {OURS}" in row_with(viewer, "8 vs 6+")
    assert f"− {THEIRS}" in row_with(viewer, "9 vs 6+")
    assert colour_of(viewer, "1 wound") == inks("good").color
    assert colour_of(viewer, "2 wounds") == inks("wound").color
    assert WORKING not in viewer.text


@pytest.mark.parametrize(
    ("shows", "hides"),
    [("=", "="), ("=", "n"), ("enter why space enter", "escape"), ("l enter", "enter"), ("v =", "=")],
)
def test_the_working_is_one_key_away(shows, hides):
    viewer = see_table(BLOWS).press(shows)
    assert WORKING in viewer.text
    assert WORKING not in viewer.press(hides).text


@pytest.mark.parametrize("keys", ["", "v"])
def test_a_click_on_a_line_shows_its_working(keys):
    assert WORKING in see_table(BLOWS).press(keys).click("2 wounds").text


def test_a_setting_shows_the_working_always(tmp_path):
    path = tmp_path / "settings.toml"
    viewer = see_table(BLOWS, settings_path=path).type("working on")
    assert WORKING in viewer.text
    assert "needs 7+" in viewer.type("attack Orc3 total=2 harder=1").text
    assert read_settings(path).working


def test_a_hordes_summary_stays_in_sight_above_its_working():
    viewer = see_table(FIGHT + " | attack Ana by=Orc* dice=1,1,1,1,1,1,1,1,1,1").press("=")
    assert "Orc 1–5 attack: all miss" in viewer.text
    assert "Orc 5 attacks Ana" in viewer.press("pageup").text


def test_the_replay_finds_what_a_sentence_says_and_what_its_working_does():
    for text in ("hits Orc 1", "attacks Orc 1"):
        viewer = see_table(BLOWS).press(f"v f '{text}' enter")
        assert "│+ Ana hits Orc 1" in viewer.text


def test_only_the_steps_in_sight_are_read(monkeypatch):
    viewer, read, log = see_table(FIGHT + " | say Hi" * 60), set(), View.log
    monkeypatch.setattr(View, "log", lambda view, number: read.add(number) or log(view, number))
    viewer.press("n")
    assert 0 < len(read) < 10

"""Ctrl+P."""

import re

import pytest
from textual.command import CommandList

from tests.exchange.export.ambush import ambush
from tests.libraries import stock
from tests.viewers import AtScreen, at_demo, at_table, see_table
from ultenor_tui.runner.seats import Seat
from ultenor_tui.systems import BUILT_IN
from ultenor_tui.ui.home.controller import HomeController
from ultenor_tui.ui.screens.palette import ActionPalette

FIGHT = "add Ana side=heroes init=12 | add Orc init=8 | start"


def listed(viewer):
    """Every entry of the open palette, in sight or not."""
    options = viewer.read(lambda: viewer.app.screen.query_one(CommandList).options)
    return [" ".join(option.prompt.plain.split()) for option in options]


def is_open(viewer):
    return isinstance(viewer.app.screen, ActionPalette)


def obstacles(viewer):
    return {each.typed: viewer.viewer.voice(each.obstacle) for each in viewer.controller.commands()}


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_verb_and_screen_is_offered_with_its_key(system):
    encounter = at_demo(system).controller
    offered = {each.typed: each.key for each in encounter.commands()}
    assert offered.keys() >= {"library", "replay", "simulate", "guests", "help", "sheet", "theme", "quit"}
    assert offered.keys() >= {verb.name for verb in encounter.runner.game.verbs}
    assert {each.key for each in encounter.commands()} >= encounter.keymap.by_key.keys()


def test_it_searches_in_the_viewers_language_and_shows_their_own_key():
    viewer = see_table(FIGHT, language="fr").type("bind undo f5").press("n ctrl+p")
    assert not [entry for entry in listed(viewer) if re.search(r"\b(the|Show|Scroll)\b", entry)]
    first, *_others = listed(viewer.press("ANNULER"))
    assert re.match(r"F5 annuler ?: ", first)
    assert "annuler" in viewer.text
    assert viewer.press("enter").fight.active == "Ana"


def test_it_says_why_something_cannot_be_done_and_then_does_nothing():
    viewer = see_table(FIGHT).press("ctrl+p start")
    assert "The fight has already begun." in viewer.text
    step = viewer.fight.state.step
    assert "The fight has already begun." in viewer.press("enter").footer
    assert (is_open(viewer), viewer.fight.state.step) == (False, step)


def test_obstacles_follow_the_fight_and_looking_for_them_changes_nothing():
    viewer = at_table()
    assert obstacles(viewer)["attack"] == "Nobody is here yet."
    assert obstacles(viewer)["undo"] == "There is nothing to undo."
    before = viewer.fight.do(FIGHT).state
    assert [obstacles(viewer)[name] for name in ("undo", "next", "damage")] == ["", "", ""]
    assert viewer.fight.state == before


def test_keys_typed_ahead_mean_what_they_would_have_meant_slowly():
    viewer = see_table(FIGHT).press("ctrl+p next enter ctrl+p damage enter a 2 enter ctrl+p undo escape n")
    assert (viewer.fight.sheet("Ana")["wounds"], viewer.fight.view["round"]) == (2, 2)
    second = listed(viewer.press("ctrl+p rep"))[1]
    hasty = see_table(FIGHT).press("ctrl+p rep down")
    assert " ".join(hasty.app.screen.query_one(CommandList).highlighted_option.prompt.plain.split()) == second


def test_a_search_that_finds_nothing_says_so_and_waits():
    viewer = see_table(FIGHT).press("ctrl+p '[/xyzzy]' enter")
    assert (listed(viewer), "[/xyzzy]" in viewer.text) == (["Nothing matches."], True)
    assert not is_open(viewer.press("escape"))


def test_an_entry_can_be_clicked_and_so_can_the_screen_behind():
    viewer = see_table(FIGHT).press("ctrl+p").click("End this turn")
    assert (is_open(viewer), viewer.fight.active) == (False, "Orc")
    assert not is_open(viewer.press("ctrl+p").click((0, 23)))
    assert viewer.press("u").fight.active == "Ana"


def test_an_entry_takes_the_place_of_a_gesture_under_way():
    viewer = see_table(FIGHT).press("d ctrl+p next enter")
    assert (viewer.fight.active, viewer.controller.gestures) == ("Orc", [])


def test_the_other_screens_offer_their_own_actions():
    stock("Zorg")
    viewer = AtScreen(HomeController).wait()
    assert {"n new encounter", "L library", "q quit"} <= set(listed(viewer.press("ctrl+p")))
    assert "Tab e edit" in listed(viewer.press("library enter zorg ctrl+p"))
    viewer.press("close enter ctrl+p guide enter n n ctrl+p replay enter home ctrl+p 'the end' enter")
    assert viewer.controller.head.at_end
    assert viewer.press("ctrl+p play enter").controller.is_playing


def test_a_guest_is_offered_nothing_that_acts_on_the_server():
    stock("Zorg")
    on_the_server = {"host", "takeover", "map", "house", "keep", "keep-party", "invite", "assign", "revoke"}
    assert on_the_server <= obstacles(at_table(FIGHT)).keys()
    guest = see_table(FIGHT, seat=Seat("Rui"), is_local=False)
    assert on_the_server & obstacles(guest).keys() == set()
    assert not re.search("(?i)screenshot|maximi[sz]e", " ".join(listed(guest.press("ctrl+p"))))
    assert not re.search("edit|delete|import|copy", " ".join(listed(guest.press("escape L zorg ctrl+p"))))
    assert not re.search("export|continue", " ".join(listed(guest.press("escape escape v ctrl+p"))))


@pytest.mark.parametrize("script", ["undo", "undo | undo | undo | undo", "turn Lurker", "undo | undo"])
def test_a_player_reads_no_secret_in_it(script):
    seat = Seat("Rui", "player", ("João",))
    player = see_table(runner=ambush().do(script).runner, seat=seat, is_local=False).press("ctrl+p")
    entries = listed(player)
    assert [entry for entry in entries if entry.startswith("a attack")]
    assert not re.search("Lurker|the mat|hexed|reveal:|hide:", " ".join(entries))


def test_a_click_outside_closes_it_on_a_screen_that_has_caught_up():
    viewer = see_table(FIGHT).press("ctrl+p")
    viewer.do(lambda: viewer.controller.runner.submit("add Troll")).click((40, 23))
    assert not is_open(viewer)
    assert "Troll" in "".join(strip.text for strip in viewer.app.screen._compositor.render_strips())

"""A tour of every screen, in pictures. `./run test --snapshot-update` accepts a change."""

import asyncio
import os
from datetime import datetime

import pytest

from tests.fights import Fight
from tests.viewers import StillApp, keys_of
from ultenor_tui.exchange.settings import Settings
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.home.controller import HomeController
from ultenor_tui.ui.play.controller import PlayController
from ultenor_tui.ui.viewer import Terminal, Viewer
from ultenor_tui.ui.widgets.inked_list import InkedRow
from ultenor_tui.ui.widgets.queue import QueuePane
from ultenor_tui.ui.widgets.table import TablePane

UNDER_WAY = {
    "ultenor": """
        discovered dice=1,1,2,2,1,2,1,3 | attack sentinela2 dice=5,4 wounds=1 | attack sentinela2 dice=3,2
        act | set Mago fatigue=2 | effect Clériga protected 3 | courage sentinela2 dice=1,2,3 | next
    """,
    "cof": "damage Troll 9 | next",
    "jeitinho": "next",
    "5e": "damage Warden 25 | damage Bryn 28 | next",
    "cairn": "next",
}


def fight(system="ultenor", seat=NARRATOR, guided=False):
    def first(host):
        runner = open_demo(system, 1, host.viewer.voice.language)
        Fight(runner=runner).do("" if guided else UNDER_WAY[system])
        return PlayController(host, runner, seat, guided)

    return first


def after_a_fight(host):
    controller = fight()(host)
    Fight(runner=controller.runner).do("""
        campaign The Ford | hour 17:40 day=3 | memo The baron owes 30 coins | memo He is the traitor secret
        item sentinela* Coin count=7 | item sentinela1 Key | damage sentinela* 5 | damage Guerreiro 2
        end | settle | award heroes 3
    """)
    return controller


def home_with_saves(host):
    for day, system in enumerate(UNDER_WAY, 1):
        with open_demo(system, 1).save as save:
            noon = datetime(2025, 6, day, 12).timestamp()
        os.utime(save.path, (noon, noon))
    return HomeController(host)


def empty_table(host):
    return PlayController(host, Fight().runner)


def stop(name, first, keys="", size=(80, 24), **viewer):
    return pytest.param(first, keys, size, viewer, id=name)


TOUR = [
    stop("home-of-a-newcomer", HomeController),
    stop("home-with-saves", home_with_saves, size=(132, 30)),
    stop("demo-with-its-guide", fight(guided=True)),
    stop("empty-table", empty_table),
    stop("ultenor-encounter", fight(), size=(120, 36)),
    stop("ultenor-choosing-a-target", fight(), "a"),
    stop("ultenor-moving", fight(), "m up up right"),
    stop("ultenor-command-line", fight(), ": 'effect mago '"),
    stop("ultenor-cowardice", fight(), "c"),
    stop("ultenor-fatigue", fight(), "f"),
    stop("ultenor-sheet", fight(), "s g"),
    stop("ultenor-adding", fight(), "i '6 Orc'"),
    stop("ultenor-a-test-for-the-party", fight(), "t h"),
    stop("ultenor-party-board", fight(), "G"),
    stop("ultenor-aftermath", fight(), "E space"),
    stop("ultenor-sharing-the-loot", after_a_fight, "space"),
    stop("memos", after_a_fight, "ctrl+n"),
    stop("ultenor-tests-due", fight(), "w"),
    stop("ultenor-as-a-player", fight(seat=Seat("Rui", "player", ("Guerreiro",))), is_local=False),
    stop("cof-encounter", fight("cof")),
    stop("cof-conditions", fight("cof"), "c"),
    stop("cof-spells", fight("cof"), "C"),
    stop("cof-library", fight("cof"), "L troll"),
    stop("5e-encounter", fight("5e")),
    stop("5e-tests", fight("5e"), "t"),
    stop("cairn-scars", fight("cairn"), "c"),
    stop("jeitinho-encounter", fight("jeitinho")),
    stop("jeitinho-race", fight("jeitinho"), "f"),
    stop("jeitinho-mercy", fight("jeitinho"), "c"),
    stop("log", fight(), "l"),
    stop("replay", fight(), "v left left"),
    stop("forecast", fight("jeitinho"), ": 'simulate 4 seed=1' enter"),
    stop("guests", fight(), "I"),
    stop("options", fight(), "o"),
    stop("settings", fight(), ": 'settings ' enter"),
    stop("help", fight(), "?"),
    stop("all-actions", fight(), "."),
    stop("palette", fight(), "ctrl+p re"),
    stop("in-portuguese", fight(), "a", language="pt-BR"),
    stop("in-french", fight("cof"), "a", language="fr"),
    stop("in-ascii-and-16-colours", fight(), terminal=Terminal(16, unicode=False)),
    stop("on-parchment", fight(), "m right", settings=Settings(theme="parchment")),
]


def visit(snap_compare, first, keys="", size=(80, 24), **viewer):
    app = StillApp(Viewer(**viewer), first)

    async def arrive(_pilot):
        await app.settle()
        app.type_ahead(keys_of(keys))
        await app.settle()
        while (forecast := getattr(app.controllers[-1].gesture, "forecast", None)) and forecast.is_running:
            await asyncio.sleep(0.01)
        for timer in list(app.waiting):
            timer()
        app.redraw()
        await app.settle()
        assert not app.crash

    try:
        return snap_compare(app, terminal_size=size, run_before=arrive)
    finally:
        if app.crash:
            raise app.crash


@pytest.mark.parametrize(("first", "keys", "size", "viewer"), TOUR)
def test_screen(snap_compare, first, keys, size, viewer):
    assert visit(snap_compare, first, keys, size, **viewer)


@pytest.mark.parametrize(
    ("widget", "method"), [(QueuePane, "draw"), (TablePane, "show_table"), (InkedRow, "render_strips")]
)
def test_a_widget_that_raises_fails_the_tour(snap_compare, monkeypatch, widget, method):
    monkeypatch.setattr(widget, method, lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        visit(snap_compare, empty_table, "o")

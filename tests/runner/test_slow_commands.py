"""A slow command is decided aside, and saved only against the state on which it was decided."""

from contextlib import suppress
from threading import Event

import pytest

from tests.fights import Fight
from tests.viewers import StillClock, at_table, see_table
from ultenor_tui.commands.verbs.table import moving
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.questions import Overtaken
from ultenor_tui.core.table.work import GLANCE
from ultenor_tui.runner import deliberation
from ultenor_tui.runner.deliberation import SetAside
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.app import UltenorApp

SCRIPT = "add Ana side=heroes at=10,10 | add Orc at=40,10"


@pytest.fixture
def gate(monkeypatch):
    """Every move takes until it is set."""
    gate, order = Event(), moving.nearest_first
    monkeypatch.setattr(moving, "nearest_first", lambda play: gate.wait(30) and order(play))
    monkeypatch.setattr(deliberation.Deliberation, "ends_quickly", lambda self: gate.is_set())
    yield gate
    gate.set()


def set_aside(fight, line):
    fight.runner.seats.append(Seat("Bia", "player"))
    with pytest.raises(SetAside) as raised:
        fight.runner.submit(line, making_way=True)
    return raised.value


def test_only_resuming_saves_it(gate):
    fight = Fight(SCRIPT)
    aside = set_aside(fight, "move 15,10 by=Ana")
    gate.set()
    aside.wait()
    assert fight.who("Ana").at == (10, 10)
    assert aside.resume().step.line == "move 15,10 by=Ana"
    assert fight.who("Ana").at == (15, 10)


@pytest.mark.parametrize(("meanwhile", "reason"), [("place Orc 15,10", "no room"), ("remove Ana", "changed")])
def test_it_is_decided_again_after_anothers_step(gate, meanwhile, reason):
    fight = Fight(SCRIPT)
    aside = set_aside(fight, "move 15,10 by=Ana")
    after = fight.do(meanwhile).state
    gate.set()
    aside.wait()
    with pytest.raises(Refusal, match=reason):
        aside.resume()
    assert fight.state is after


def test_keys_typed_ahead_wait_for_it(gate, monkeypatch):
    monkeypatch.setattr(StillClock, "in_background", UltenorApp.in_background)
    viewer = see_table(SCRIPT)
    runner = viewer.controller.runner
    runner.seats.append(Seat("Bia", "player"))
    viewer.type("move 15,10 by=Ana").type("move 20,10 by=Ana")
    assert "Working it out" in viewer.text
    gate.set()
    while viewer.host._awaited:
        viewer.do(lambda: None)
    lines = [step.line for step in runner.save.timeline.steps[-2:]]
    assert lines == ["move 15,10 by=Ana", "move 20,10 by=Ana"]


def waiting_on_a_blow(fight):
    """The orc leaves Ana's reach, and she is asked whether she strikes."""
    fight.do("place Orc 13,10 | set Orc init=9 | set Ana init=1 | start")
    return fight.runner.submit("move 25,10", asking=True)


@pytest.mark.parametrize("meanwhile", ["note x", "remove Orc"])
def test_an_answer_makes_way_too(gate, meanwhile):
    gate.set()
    fight = Fight(SCRIPT)
    runner, pending = fight.runner, waiting_on_a_blow(fight)
    runner.seats.append(Seat("Bia", "player"))
    gate.clear()
    with pytest.raises(SetAside) as raised:
        runner.answer(pending, "none", making_way=True)
    fight.do(meanwhile)
    gate.set()
    raised.value.wait()
    with suppress(Overtaken):
        raised.value.resume()
    assert (runner.save.timeline.steps[-1].line == "move 25,10") == (meanwhile == "note x")
    assert not runner.pending


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_players_slow_answer_to_anothers_command_is_saved_once_even_if_their_line_drops(gate, comes_back):
    gate.set()
    fight, bia = Fight(SCRIPT), Seat("Bia", "player", ("Ana",))
    fight.runner.seats.append(bia)
    runner, pending = fight.runner, waiting_on_a_blow(fight)
    gate.clear()
    with pytest.raises(SetAside) as raised:
        runner.answer(pending, "none", bia, making_way=True)
    runner.refresh()
    assert fight.who("Orc").at == (13, 10)
    gate.set()
    raised.value.wait()
    runner.refresh()
    if comes_back:
        assert raised.value.resume().step.line == "move 25,10"
    assert [step.line for step in runner.save.timeline.steps[-2:]] == ["start", "move 25,10"]


@pytest.mark.parametrize(("key", "ends_at"), [("enter", (15, 10)), ("space", (10, 10)), ("end", (10, 10))])
def test_the_move_cursor_searches_aside(gate, monkeypatch, key, ends_at):
    viewer, waiting = at_table(f"{SCRIPT} | set Orc init=1 | set Ana init=9 | start"), []
    viewer.controller.runner.seats.append(Seat("Bia", "player"))
    viewer.press("m").controller.gestures[-1].go_to((15, 10))
    monkeypatch.setattr(viewer.host, "in_background", lambda *job, holding_keys: waiting.append(job))
    assert "Working it out" in viewer.press(key).footer
    gate.set()
    [(wait, done)] = waiting
    done(wait())
    assert viewer.fight.who("Ana").at == ends_at
    if key == "space":
        assert viewer.controller.gestures[-1].overlay(viewer.controller.view).pins == [(15, 10)]


def test_a_costly_command_that_waits_is_decided_again_only_when_answered(monkeypatch):
    fight, decided, order = Fight(SCRIPT), [], moving.nearest_first
    pending = waiting_on_a_blow(fight)
    monkeypatch.setattr(moving, "nearest_first", lambda play: decided.append(1) or order(play))
    fight.do("note cheap")
    pending.work = 2 * GLANCE
    fight.do("note costly | terrain rough 20,0 20,20")
    assert (len(decided), fight.runner.pending) == (1, [pending])
    fight.runner.answer(pending, "none")
    assert "13.0 cm" in fight.log()

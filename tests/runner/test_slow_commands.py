"""A slow command is decided aside, and saved only against the state on which it was decided."""

from threading import Event

import pytest

from tests.fights import Fight
from tests.viewers import StillClock, see_table
from ultenor_tui.commands.verbs import moving
from ultenor_tui.core.errors import Refusal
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

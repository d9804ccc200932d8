import random

import pytest

from ultenor_tui.core.state.events import Step, TimePassed
from ultenor_tui.core.state.state import State
from ultenor_tui.store import timeline as module
from ultenor_tui.store.timeline import CHECKPOINT_EVERY, Timeline


def passing(seconds, events=1):
    return Step("wait", (TimePassed(seconds),) * events)


@pytest.mark.parametrize("seed", range(5))
def test_any_mix_of_steps_undos_and_redos_agrees_with_a_plain_list(seed):
    dice, timeline = random.Random(seed), Timeline(State("game"))
    clocks, undone = [0], []
    for _ in range(60):
        move = dice.choice(["append", "append", "undo", "redo"])
        for _ in range(dice.choice([1, 3, 70])):
            if move == "append":
                seconds, events = dice.randrange(1, 99), dice.choice([0, 1, 5, 5, 5, 300])
                timeline.append(passing(seconds, events))
                clocks.append(clocks[-1] + seconds * events)
                undone.clear()
            elif move == "undo" and timeline.steps:
                timeline.undo()
                undone.append(clocks.pop())
            elif move == "redo" and undone:
                timeline.redo()
                clocks.append(undone.pop())
            assert (timeline.state.clock, timeline.state.step) == (clocks[-1], len(clocks) - 1)
        step = dice.randrange(len(clocks))
        assert (timeline.at(step).clock, timeline.at(step).step) == (clocks[step], step)
        assert len(timeline.undone) == len(undone)


@pytest.mark.parametrize("events", [1, 5, 500])
def test_a_seek_or_an_undo_replays_few_events_however_large_the_steps(events, monkeypatch):
    timeline = Timeline(State("game"))
    for _ in range(1500 // events + 10):
        timeline.append(passing(1, events))
    replayed, take_step = [], module.take_step
    monkeypatch.setattr(
        module, "take_step", lambda state, step: replayed.append(step) or take_step(state, step)
    )
    while timeline.steps:
        for move in (lambda: timeline.at(len(timeline.steps) // 2), timeline.undo):
            replayed.clear()
            move()
            assert len(replayed) * events < CHECKPOINT_EVERY


@pytest.mark.parametrize("step", [-1, 2])
def test_there_is_no_state_outside_the_steps(step):
    timeline = Timeline(State("game"))
    timeline.append(passing(1))
    with pytest.raises(IndexError):
        timeline.at(step)

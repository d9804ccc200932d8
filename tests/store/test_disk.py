"""Full disks and killed processes."""

import errno
import os
import random
import signal
import time
from itertools import count

import pytest

from tests.store.saving import JOIN, ORIGIN, everything, hit, words
from ultenor_tui.core.errors import Refusal
from ultenor_tui.store.save import Save

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
WRITE = os.write


def no_space(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def half_a_write(descriptor, data):
    return WRITE(descriptor, data[: len(data) // 2]) or no_space()


FAULTS = {
    "nothing fits": {"write": no_space},
    "short write": {"write": half_a_write},
    "failed fsync": {"fsync": no_space},
    "failed fsync and cut": {"fsync": no_space, "ftruncate": no_space},
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize(
    "act", [lambda save: save.append(hit(2)), Save.undo, Save.redo, lambda save: save.reseed(1)]
)
def test_a_failed_write_changes_nothing_and_the_next_one_works(tmp_path, monkeypatch, fault, act):
    with Save.create(tmp_path / "fight.jsonl", ORIGIN, 7) as save:
        save.append(JOIN)
        save.append(hit(1))
        save.undo()
        before, data = everything(Save.read(save.path)), save.path.read_bytes()
        with monkeypatch.context() as full:
            for name, failing in FAULTS[fault].items():
                full.setattr(os, name, failing)
            with pytest.raises(Refusal) as refused:
                act(save)
        assert words(refused.value).endswith("could not be written: No space left on device.")
        assert not save.refresh()
        assert everything(save) == before
        assert save.path.read_bytes() == data or "ftruncate" in FAULTS[fault]
        save.append(hit(3))
        assert Save.read(save.path).timeline.steps == [JOIN, hit(3)]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_save_that_cannot_be_created_leaves_nothing(tmp_path, monkeypatch, fault):
    for name, failing in FAULTS[fault].items():
        monkeypatch.setattr(os, name, failing)
    with pytest.raises(Refusal, match="No space left"):
        Save.create(tmp_path / "fight.jsonl", ORIGIN, 7)
    assert list(tmp_path.iterdir()) == []


def test_a_step_reaches_the_disk_before_the_timeline(tmp_path, monkeypatch):
    with Save.create(tmp_path / "fight.jsonl", ORIGIN, 7) as save:
        seen = []
        monkeypatch.setattr(
            os,
            "fsync",
            lambda _: seen.append((Save.read(save.path).timeline.state.step, save.timeline.state.step)),
        )
        save.append(JOIN)
    assert seen == [(1, 0)]


def play(save, number):
    """Record `number` of an endless fight."""
    if number % 7 in (4, 5):
        save.undo()
    elif number % 7 == 6:
        save.redo()
    else:
        save.append(JOIN if number == 1 else hit(number))


def forked(work):
    """Runs `work(acknowledge)` in a new process. Gives its id, and the pipe of its acknowledgements."""
    reading, writing = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            os.close(reading)
            work(lambda: WRITE(writing, b"."))
        finally:
            os._exit(0)
    os.close(writing)
    return pid, os.fdopen(reading, "rb")


@needs_fork
def test_a_writer_killed_at_any_moment_loses_nothing_that_it_acknowledged(tmp_path):
    for seed in range(100):
        dice, path = random.Random(seed), tmp_path / f"{seed}.jsonl"

        def write_for_ever(acknowledge, path=path):
            # In dribbles, so that the kill often falls inside a line.
            os.write = lambda descriptor, data: time.sleep(0.0001) or WRITE(descriptor, data[:24])
            acknowledge()
            save = Save.create(path, ORIGIN, 7)
            for number in count(1):
                acknowledge()
                play(save, number)

        pid, pipe = forked(write_for_ever)
        with pipe:
            heard = pipe.read(dice.randint(1, 10))
            time.sleep(dice.uniform(0, 0.002))
            os.kill(pid, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL
            acknowledged = len(heard + pipe.read()) - 2  # One for starting, and one for the header.
        if acknowledged < 0 and not path.exists():
            Save.create(path, ORIGIN, 7).close()
        with Save.read(path) as save:
            save.claim()
            assert save.next_number - 1 in (acknowledged, acknowledged + 1)
            play(save, save.next_number)
        expected = Save.in_memory(ORIGIN, 7)
        for number in range(1, save.next_number):
            play(expected, number)
        assert everything(Save.read(path)) == everything(expected)


@needs_fork
def test_writers_who_keep_taking_over_from_each_other_lose_nothing(tmp_path):
    path = tmp_path / "fight.jsonl"
    with Save.create(path, ORIGIN, 7) as save:
        save.append(JOIN)

    def compete(acknowledge):
        for number in range(30):
            with Save.read(path) as save:
                save.claim(take_over=True)
                try:
                    save.append(hit(number))
                    acknowledge()
                except Refusal:
                    pass

    acknowledged = 0
    for pid, pipe in [forked(compete) for _ in range(3)]:
        with pipe:
            acknowledged += len(pipe.read())
        os.waitpid(pid, 0)
    assert Save.read(path).timeline.state.step - 1 == acknowledged > 0

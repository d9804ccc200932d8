"""A save grows with what changed, however large the thing that it changed."""

from random import Random

import pytest

from tests.fights import Fight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state import events as e
from ultenor_tui.core.state.evolve import take_step
from ultenor_tui.runner.opening import create_save
from ultenor_tui.store.records import Stepped, sealed
from ultenor_tui.store.save import Save


def labels(count):
    return "\n".join(f"label {n % 100},{n // 100} Room {n}" for n in range(count))


def test_a_thousand_labels_take_room_in_proportion():
    steps = Fight(labels(1000)).runner.save.timeline.steps
    assert sum(len(sealed(Stepped(1, step))) for step in steps) < 400_000


@pytest.mark.parametrize(
    ("crowding", "line"),
    [
        (labels(60), "label 5,0 Renamed"),
        (labels(60), "label 5,0"),
        (labels(60) + "\nresize 400x400", "resize 401x399"),
        ("add 300 Orc | start", "add Latecomer size=large"),
        ("add Orc\n" + "\n".join(f"weapon Orc Blade{n}" for n in range(40)), "weapon Orc Club"),
    ],
    ids=["relabel", "unlabel", "resize", "order", "weapons"],
)
def test_a_small_change_to_something_large_is_a_short_line(crowding, line, tmp_path):
    fight = Fight(crowding, runner=create_save(tmp_path / "fight", seed=1))
    before = fight.state
    with fight.runner.save:
        whole = fight.runner.submit(line).step
    assert len((tmp_path / "fight").read_bytes().splitlines()[-1]) < 1000
    assert Save.read(tmp_path / "fight").timeline.state == take_step(before, whole)
    assert fight.runner.save.timeline.at(before.step) == before


@pytest.mark.parametrize("shape", [list, lambda items: {str(item): item for item in items}])
def test_any_change_to_a_list_or_a_mapping_reads_back_in_its_order(shape):
    random, save, items = Random(1), Fight().runner.save, list(range(100))
    for _change in range(100):
        for _edit in range(3):
            at = random.randrange(len(items))
            items[at : at + random.randrange(3)] = random.sample(range(300), random.randrange(3))
        save.append(e.Step("", (e.MarkSet(None, "many", shape(items)),)))
        assert repr(save.timeline.state.marks["many"]) == repr(shape(items))
    assert all(isinstance(step.events[0], e.Edited) for step in save.timeline.steps[1:])


@pytest.mark.parametrize(
    "event",
    [
        e.Edited("captions", (e.Edit(0, add=(7,)),)),
        e.Edited("order", (e.Edit(5, 1),)),
        e.Edited("mark", (), key="absent"),
        e.Resized(10**9, 10**9),
    ],
)
def test_a_change_that_does_not_fit_is_refused(event):
    with pytest.raises(Refusal, match="cannot be"):
        Fight().runner.save.append(e.Step("", (event,)))

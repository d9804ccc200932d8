import os
import subprocess
import sys
from datetime import datetime

import pytest

from tests.store.saving import JOIN, ORIGIN, everything, hit, lines_of, words, write_fight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import CombatantSet, MarkSet, Said, SheetSet, Step
from ultenor_tui.core.text.words import Text
from ultenor_tui.store import disk, records
from ultenor_tui.store.save import Save, write_branch
from ultenor_tui.store.save_list import summary


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fight.jsonl"


def test_steps_undos_and_the_seed_survive_a_restart(tmp_path):
    path = tmp_path / "new" / "folder" / "fight.jsonl"
    with Save.create(path, ORIGIN, 7) as save:
        for step in (JOIN, hit(1), hit(2)):
            save.append(step)
        assert (save.undo(), save.undo(), save.redo()) == (hit(2), hit(1), hit(1))
        save.reseed(2**70)
    with Save.read(path) as again:
        assert everything(again) == everything(save)
        assert (again.timeline.at(0), again.seed, again.next_number) == (ORIGIN, 2**70, 8)
        assert datetime.fromisoformat(again.created).tzinfo
        again.claim()
        assert again.redo() == hit(2)
    assert list(path.parent.iterdir()) == [path]


def test_a_new_step_clears_redo_and_a_new_seed_does_not():
    save = Save.in_memory(ORIGIN, 7)
    with pytest.raises(Refusal, match="nothing to undo"):
        save.undo()
    save.append(JOIN)
    save.undo()
    save.reseed(8)
    assert save.timeline.undone == [JOIN]
    save.append(JOIN)
    with pytest.raises(Refusal, match="nothing to redo"):
        save.redo()
    assert (save.path, save.next_number, save.timeline.state.step) == (None, 5, 1)


def test_the_same_seed_writes_nothing(path):
    with Save.create(path, ORIGIN, 7) as save:
        save.reseed(7)
    assert len(lines_of(path)) == 1


def test_creating_never_overwrites_but_takes_an_empty_file(path):
    path.write_text("my notes")
    with pytest.raises(Refusal, match="already exists"):
        Save.create(path, ORIGIN, 7)
    assert path.read_text() == "my notes"
    path.write_text("")
    path.chmod(0o600)
    mode = path.stat().st_mode
    assert Save.read(write_fight(path)).timeline.state.step == 4
    assert path.stat().st_mode == mode


def test_a_save_is_made_where_files_cannot_be_linked(path, monkeypatch):
    def link(*paths):
        raise PermissionError

    monkeypatch.setattr(os, "link", link)
    assert Save.read(write_fight(path)).timeline.state.step == 4


def test_the_longest_of_names_will_do(tmp_path):
    assert Save.read(write_fight(tmp_path / ("é" * 124 + ".jsonl"))).timeline.state.step == 4


@pytest.mark.parametrize("name", ["", "x" * 300, "a\0b", "file/below"])
def test_an_impossible_path_is_refused(tmp_path, name):
    (tmp_path / "file").write_text("text")
    with pytest.raises(Refusal):
        Save.create(tmp_path / name, ORIGIN, 7)
    with pytest.raises(Refusal):
        Save.read(tmp_path / name)
    assert summary(tmp_path / name).problem


@pytest.mark.parametrize(
    "event",
    [
        SheetSet(9, "wounds", 1),
        CombatantSet(1, "side", "dragons"),
        MarkSet(1, "thing", object()),
        Said(Text("note", {"text": "\udce9"})),
        Said(Text("note", {"number": float("nan")})),
    ],
)
def test_a_step_that_could_not_be_read_back_is_never_written(path, event):
    with Save.create(path, ORIGIN, 7) as save:
        save.append(JOIN)
        with pytest.raises(Refusal, match="cannot be saved"):
            save.append(Step("odd", (event,)))
        assert everything(save) == everything(Save.read(path))
    assert len(lines_of(path)) == 2


def test_what_takes_effect_is_what_a_reader_will_see():
    save = Save.in_memory(ORIGIN, 7)
    save.append(Step("mark", (MarkSet(None, "pair", {1: (2, 3)}),)))
    assert save.timeline.state.marks == {"pair": {"1": [2, 3]}}


def test_a_save_never_grows_past_what_can_be_reopened(path, monkeypatch):
    monkeypatch.setattr(disk, "LARGEST", write_fight(path, hits=2).stat().st_size)
    path.unlink()
    with pytest.raises(Refusal, match="save is full"):
        write_fight(path, hits=3)
    assert Save.read(path).timeline.steps == [JOIN, hit(1), hit(2)]


def test_a_later_build_marks_where_it_went_on_and_an_earlier_one_stops_there(path, monkeypatch):
    write_fight(path)
    with monkeypatch.context() as later, Save.read(path) as save:
        later.setattr(records, "VERSION", records.VERSION + 1)
        save.claim()
        save.undo()
        save.redo()
        assert everything(Save.read(path)) == everything(save)
    assert sum(b'"t":"version"' in line for line in lines_of(path)) == 1
    with pytest.raises(Refusal) as refused:
        Save.read(path)
    assert f"line 6: it is in a newer format (version {records.VERSION + 1}" in words(refused.value)


def test_playing_loads_nothing_that_it_may_never_need():
    program = (
        "import sys, ultenor_tui.cli.subcommands.demo, ultenor_tui.ui.screens.encounter; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "ultenor_tui.store.save" in loaded
    later = ("store.checking", "serve", "forecast", "systems.packs", "ui.home")
    assert not {f"ultenor_tui.{name}" for name in later} & set(loaded)


def test_reading_creates_nothing_and_loads_no_lock(path):
    before = write_fight(path).read_bytes() + b'{"t":"st'
    path.write_bytes(before)
    program = (
        "import sys, pathlib; from ultenor_tui.store.save import Save;"
        "save = Save.read(pathlib.Path(sys.argv[1])); save.refresh(); save.close();"
        "sys.exit('filelock' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, path], check=True)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_a_branch_has_a_new_seed_and_no_undone_steps(path, tmp_path):
    with Save.read(write_fight(path)) as source:
        source.claim()
        source.undo()
        source.undo()
        source.append(hit(9))
    before = path.read_bytes()
    for at in (0, 3):
        write_branch(source, tmp_path / str(at), at)
        branch = Save.read(tmp_path / str(at))
        assert branch.timeline.steps == [JOIN, hit(1), hit(9)][:at]
        assert (branch.timeline.state, branch.next_number) == (source.timeline.at(at), at + 1)
        assert branch.seed != source.seed
    for target, at, why in [
        (path, 1, "exists"),
        (tmp_path / "x", 4, "no step"),
        (tmp_path / "x", -1, "no step"),
    ]:
        with pytest.raises(Refusal, match=why):
            write_branch(source, target, at)
    assert path.read_bytes() == before
    assert sorted(file.name for file in tmp_path.iterdir()) == ["0", "3", "fight.jsonl"]

import errno
import os
import shutil

import pytest

from tests.store.saving import JOIN, ORIGIN, everything, hit, line_of, lines_of, words
from ultenor_tui.core.errors import Refusal
from ultenor_tui.store import disk, locks, ownership
from ultenor_tui.store.save import Save, SaveInUse, SaveTaken


@pytest.fixture
def writer(tmp_path):
    with Save.create(tmp_path / "fight.jsonl", ORIGIN, 7) as save:
        save.append(JOIN)
        yield save


@pytest.fixture
def follower(writer):
    with Save.read(writer.path) as save:
        yield save


def test_a_second_writer_is_told_who_has_the_save(writer, follower):
    with pytest.raises(SaveInUse) as refused:
        follower.claim()
    assert f"(process {os.getpid()}) since 2" in words(refused.value)
    with pytest.raises(Refusal, match="read-only"):
        follower.append(hit(1))
    writer.append(hit(2))
    writer.close()
    follower.claim()
    assert (writer.writable, follower.writable) == (False, True)
    assert follower.timeline.steps == [JOIN, hit(2)]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_a_link_leads_to_the_same_owner(writer, tmp_path):
    (tmp_path / "link").symlink_to(writer.path)
    with pytest.raises(SaveInUse):
        Save.read(tmp_path / "link").claim()


@pytest.mark.parametrize("act", [lambda save: save.append(hit(1)), Save.undo, lambda save: save.reseed(1)])
def test_after_a_take_over_the_old_writer_writes_nothing_and_follows(writer, follower, act):
    follower.claim(take_over=True)
    follower.append(hit(2))
    for _ in range(2):
        with pytest.raises(SaveTaken, match="took the save over"):
            act(writer)
    assert not writer.writable
    assert writer.refresh()
    writer.close()
    follower.append(hit(3))
    writer.claim(take_over=True)
    assert everything(writer) == everything(follower) == everything(Save.read(writer.path))


def test_an_idle_writer_notices_a_take_over_even_once_the_taker_has_left(writer, follower):
    assert not writer.refresh()
    follower.claim(take_over=True)
    follower.close()
    assert (writer.refresh(), writer.refresh(), writer.writable, len(writer.notices)) == (
        True,
        False,
        False,
        1,
    )
    assert list(writer.path.parent.iterdir()) == [writer.path]


def test_a_token_with_no_living_holder_blocks_nobody_even_if_its_process_id_is_in_use(writer, follower):
    token_file = disk.beside(writer.path, "owner")
    token = token_file.read_bytes()
    writer.close()
    for left_behind in (token, b"", token[:20], b"\xff"):
        token_file.write_bytes(left_behind)
        follower.claim()
        assert follower.writable
        follower.close()


def test_a_process_stuck_in_a_write_gets_a_refusal_and_not_a_hang(writer, follower, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE_SECONDS", 0.01)
    with ownership.Ownership(writer.path).locked(), pytest.raises(SaveInUse, match="stuck"):
        follower.claim(take_over=True)


def test_a_follower_takes_in_whole_records_only(writer, follower):
    assert not follower.refresh()
    writer.append(hit(1))
    writer.undo()
    assert (follower.refresh(), follower.refresh()) == (True, False)
    assert everything(follower) == everything(writer)
    line, changes = line_of(t="redo", n=4, target=2), []
    with writer.path.open("ab", buffering=0) as file:
        for byte in line:
            file.write(bytes([byte]))
            changes.append(follower.refresh())
    assert changes == [False] * (len(line) - 2) + [True, False]
    assert (follower.timeline.steps, follower.notices) == ([JOIN, hit(1)], [])


def test_a_follower_forgets_a_line_that_its_writer_cut_back(writer, follower):
    timeline, before = follower.timeline, writer.path.read_bytes()
    writer.path.write_bytes(before + line_of(t="undo", n=2, target=1))
    assert follower.refresh()
    assert timeline.steps == []
    writer.path.write_bytes(before)
    writer.append(hit(1))
    assert follower.refresh()
    assert timeline.steps == [JOIN, hit(1)]


def test_a_follower_tells_of_damage_once_and_keeps_what_it_had(writer, follower):
    writer.close()
    writer.path.write_bytes(writer.path.read_bytes() + line_of(t="undo", n=3, target=1))
    assert (follower.refresh(), follower.refresh()) == (True, False)
    assert ["line 3" in words(notice) for notice in follower.notices] == [True]
    with pytest.raises(Refusal, match="line"):
        follower.claim()
    assert (follower.writable, follower.timeline.steps) == (False, [JOIN])


def test_a_writer_goes_on_when_an_editor_only_changes_line_endings(writer):
    edited = writer.path.with_name("edited")
    edited.write_bytes(writer.path.read_bytes().replace(b"\n", b"\r\n"))
    edited.replace(writer.path)
    writer.append(hit(1))
    assert Save.read(writer.path).timeline.steps == writer.timeline.steps == [JOIN, hit(1)]


MISHAPS = {
    "removed": lambda path: path.unlink(),
    "folder removed": lambda path: shutil.rmtree(path.parent),
    "emptied": lambda path: path.write_bytes(b""),
    "rolled back": lambda path: path.write_bytes(b"".join(lines_of(path)[:2])),
    "damaged": lambda path: path.write_bytes(path.read_bytes().replace(b"heroes", b"foes")),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("by_a_step", [False, True])
def test_a_writer_whose_file_loses_steps_goes_on_in_a_new_one(writer, mishap, by_a_step):
    writer.append(hit(1))
    path, timeline = writer.path, writer.timeline
    MISHAPS[mishap](path)
    left = path.exists() and path.read_bytes()
    if by_a_step:
        with pytest.raises(Refusal) as refused:
            writer.append(hit(2))
    else:
        assert writer.refresh()
    assert str(writer.path) in words(refused.value if by_a_step else writer.notices.pop())
    assert not writer.refresh()
    writer.append(hit(3))
    assert writer.path.name == f"{path.stem}-rescued.jsonl"
    assert Save.read(writer.path).timeline.steps == timeline.steps == [JOIN, hit(1), hit(3)]
    assert (path.exists() and path.read_bytes(), writer.notices) == (left, [])


def test_a_writer_with_nowhere_to_go_keeps_its_steps_until_there_is(writer, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    writer.append(hit(1))
    MISHAPS["rolled back"](writer.path)
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full_disk)
        writer.refresh()
    assert "No space left" in words(writer.notices[0])
    writer.refresh()
    assert Save.read(writer.path).timeline.steps == [JOIN, hit(1)]


def test_a_writer_never_builds_on_lines_that_it_has_not_read(writer):
    writer.path.write_bytes(writer.path.read_bytes() + line_of(t="undo", n=2, target=1))
    with pytest.raises(Refusal, match="another program changed"):
        writer.append(hit(1))
    assert writer.timeline.steps == []


def test_a_change_that_loses_nothing_needs_no_rescue(writer):
    writer.path.write_bytes(writer.path.read_bytes().replace(b"\n", b"\r\n"))
    writer.append(hit(1))
    with Save.read(writer.path) as other:
        other.claim(take_over=True)
        other.undo()
        writer.refresh()
    assert not list(writer.path.parent.glob("*-rescued*"))

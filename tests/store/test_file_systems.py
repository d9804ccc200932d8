"""File systems and folders that are not like the usual ones, and the loss of power."""

import errno
import os
import stat
from pathlib import Path

import pytest

from tests.fights import Fight, english
from tests.store.saving import write_fight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner.opening import create_save, open_save
from ultenor_tui.store import disk, save_list
from ultenor_tui.store.paths import saves_folder
from ultenor_tui.store.save import Save

fcntl = pytest.importorskip("fcntl")


@pytest.fixture
def synced(monkeypatch):
    """Each folder that is synced, by inode, with the names that it held then."""
    folders, fsync = {}, os.fsync

    def noting(descriptor):
        if stat.S_ISDIR((status := os.fstat(descriptor)).st_mode):
            folders[status.st_ino] = [entry.name for entry in os.scandir(descriptor)]
        fsync(descriptor)

    monkeypatch.delattr(fcntl, "F_FULLFSYNC", raising=False)
    monkeypatch.setattr(os, "fsync", noting)
    return lambda path: path.name in folders[path.parent.stat().st_ino]


def test_every_new_name_and_new_folder_reaches_the_disk(synced, tmp_path):
    save = write_fight(saves_folder() / "fight.jsonl")
    assert synced(save) and synced(saves_folder())
    renamed = save_list.move_save(save, save_list.named("other"))
    assert synced(renamed) and not synced(save)
    assert synced(save_list.delete_save(renamed)) and not synced(renamed)
    disk.write_file(path := tmp_path / "a" / "b" / "file", b"text")
    assert synced(path) and synced(path.parent) and synced(path.parent.parent)


def test_on_a_mac_the_drive_is_told_to_empty_its_cache(monkeypatch, tmp_path):
    fight, asked = Fight(runner=create_save(tmp_path / "fight")), []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))
    fight.do("add Orc")
    assert asked == [51]
    with disk.in_bulk():
        for name in "abc":
            disk.write_file(tmp_path / name, b"text")
    assert asked == [51, 51]


def test_a_drive_that_cannot_be_told_so_is_synced_plainly(synced, monkeypatch, tmp_path):
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", -1, raising=False)
    assert synced(write_fight(tmp_path / "fight"))


@pytest.mark.parametrize("name", ["Dropbox", "OneDrive - School", "Library/Mobile Documents/docs"])
def test_a_synced_folder_is_warned_of_once(name, tmp_path):
    with create_save(tmp_path / name / "games" / "fight").save as save:
        assert [english(notice).count("is synced") for notice in save.notices] == [1]
    with open_save(save.path).save as again:
        assert again.notices == []


def test_a_save_that_was_moved_into_a_synced_folder_is_warned_of(tmp_path):
    with create_save(tmp_path / "dropbox-notes" / "fight").save as save:
        assert save.notices == []
    (save.path.parent / ".stfolder").mkdir()
    with open_save(save.path).save as again:
        assert "is synced" in english(again.notices[0])


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOTSUP, errno.ENOLCK])
def test_without_locks_a_save_is_read_but_not_written(number, monkeypatch, tmp_path):
    def unsupported(*how):
        raise OSError(number, os.strerror(number))

    with create_save(path := tmp_path / "share" / "fight").save:
        pass
    monkeypatch.setattr(fcntl, "flock", unsupported)
    for each in (path, path.with_name("new")):
        with pytest.raises(Refusal, match=r"cannot lock files.*local disk"):
            open_save(each)
    assert list(path.parent.iterdir()) == [path]
    assert Save.read(path).timeline.state.phase == "setup"


def test_a_rename_may_change_only_case_where_case_is_ignored(monkeypatch):
    path, real_stat, real_open = write_fight(saves_folder() / "ford.jsonl"), os.stat, os.open

    def as_listed(path):
        if Path(path).parent != saves_folder():
            return path
        return next(
            (each for each in saves_folder().iterdir() if each.name.lower() == Path(path).name.lower()), path
        )

    monkeypatch.setattr(os, "stat", lambda path, **how: real_stat(as_listed(path), **how))
    monkeypatch.setattr(os, "open", lambda path, *how: real_open(as_listed(path), *how))
    save_list.move_save(path, save_list.named("Ford"))
    assert [each.name for each in saves_folder().iterdir()] == ["Ford.jsonl"]


def test_a_rename_never_replaces_a_save_that_differs_only_by_case():
    path, other = write_fight(saves_folder() / "ford.jsonl"), saves_folder() / "Ford.jsonl"
    if other.exists():
        pytest.skip("This file system ignores case.")
    with pytest.raises(Refusal, match="already exists"):
        save_list.move_save(path, write_fight(other))


def test_the_advice_for_a_full_save_can_be_followed(monkeypatch, tmp_path):
    fight = Fight("add Ana side=heroes | add Orc | start", runner=create_save(tmp_path / "fight.jsonl"))
    monkeypatch.setattr(disk, "LARGEST", (tmp_path / "fight.jsonl").stat().st_size)
    assert "Type “encounter”" in fight.refused("next")
    fight.do("encounter")
    assert [who.name for who in Save.read(tmp_path / "fight-2.jsonl").timeline.state.combatants.values()] == [
        "Ana"
    ]

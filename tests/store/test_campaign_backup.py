import json
import shutil
import zipfile

import pytest

from tests.campaigns import play, played
from tests.shells import ultenor
from ultenor_tui.store import campaign_backup, save_list
from ultenor_tui.store.campaigns import require_campaign
from ultenor_tui.store.paths import save_path, saves_folder
from ultenor_tui.store.save import Save


@pytest.fixture
def backup(tmp_path):
    played("one", "two")
    save_list.copy_save(save_path("two"), save_path("two again"))
    assert ultenor("campaign", "backup", "Ford", tmp_path / "ford.zip").status == 0
    return tmp_path / "ford.zip"


def saves():
    return {path.stem: path.read_bytes() for path in save_list.saves_in(saves_folder())}


def archive_of(path, members, listed=None, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        manifest = {"campaign": "Ford", "modified_ns": dict.fromkeys(listed or members, 1)}
        for name, data in {**members, "campaign.json": json.dumps(manifest)}.items():
            archive.writestr(name, data)
    return path


def test_it_moves_whole_and_restoring_twice_changes_nothing(backup):
    before, campaign = saves(), require_campaign("Ford")
    shutil.rmtree(saves_folder())
    assert "added: 3" in ultenor("campaign", "restore", backup).out
    assert "already here: 3" in ultenor("campaign", "restore", backup).out
    assert (saves(), require_campaign("Ford")) == (before, campaign)


def test_work_from_elsewhere_is_taken_in_and_none_from_here_is_lost(backup):
    old = saves()
    play("two", "note elsewhere")
    ultenor("campaign", "backup", "Ford", backup)
    elsewhere = saves()["two"]
    save_path("two").write_bytes(old["two"])
    save_list.move_save(save_path("two"), save_path("renamed"))
    with Save.read(save_path("renamed")) as writer:
        writer.claim()
        assert "“two” is left out" in ultenor("campaign", "restore", backup).err
    assert "updated: 1" in ultenor("campaign", "restore", backup).out
    assert saves()["renamed"] == elsewhere

    save_path("renamed").unlink()
    save_path("two").write_bytes(old["two"])
    play("two", "note here")
    here = saves()
    assert "the backup's is now “two-2”" in ultenor("campaign", "restore", backup).err
    assert saves() == here | {"two-2": elsewhere}


def test_an_archive_names_only_saves_in_the_saves_folder(backup, home, tmp_path):
    data = saves()["one"]
    shutil.rmtree(saves_folder())
    members = {"../../out.jsonl": data, "/tmp/con": data, "settings.toml": b"language = 'fr'"}
    ran = ultenor("campaign", "restore", archive_of(backup, members, [*members, "gone.jsonl"]))
    assert list(saves().values()) == [data, data]
    assert [path for path in tmp_path.rglob("*out*") if path.parent != saves_folder()] == []
    assert "“settings.toml” is left out" in ran.err and "“gone” is missing" in ran.err


def test_what_is_too_large_or_no_backup_is_refused_whole(backup, monkeypatch):
    data, cut = saves()["one"], backup.read_bytes()[:-30]
    shutil.rmtree(saves_folder())
    monkeypatch.setattr(campaign_backup, "LARGEST_MB", 1)
    long_names = {f"{number:060000}": b"" for number in range(40)}
    for members, how, reason in (
        ({"a.jsonl": data, "b.jsonl": bytes(2**20)}, {}, "holds at most"),
        (long_names, {"listed": ["a"]}, "holds at most"),
        ({"a.jsonl": data}, {"method": zipfile.ZIP_BZIP2}, "is not the backup"),
    ):
        assert reason in ultenor("campaign", "restore", archive_of(backup, members, **how)).err
    backup.write_bytes(cut)
    assert "is not the backup" in ultenor("campaign", "restore", backup).err
    assert saves() == {}


def test_a_backup_never_replaces_a_save(backup):
    before = saves()
    assert "is a save" in ultenor("campaign", "backup", "Ford", save_path("one")).err
    assert saves() == before

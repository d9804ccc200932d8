"""`ultenor branch`, `check` and `export`."""

import errno
import os

import pytest

from tests.store.saving import JOIN, hit, write_fight
from ultenor_tui.cli.main import main
from ultenor_tui.store.paths import save_path
from ultenor_tui.store.save import Save


@pytest.fixture
def fight():
    return write_fight(save_path("fight"))


@pytest.fixture
def ultenor(capsys):
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


def test_a_branch_continues_from_a_step_and_leaves_the_old_save_alone(ultenor, fight):
    before = fight.read_bytes()
    assert ultenor("branch", "fight", "again", "--at", 2)[0] == 0
    assert Save.read(save_path("again")).timeline.steps == [JOIN, hit(1)]
    assert "already exists" in ultenor("branch", "fight", "fight", "--at", 1)[2]
    assert "from 0 to 4" in ultenor("branch", "fight", "other", "--at", 5)[2]
    assert fight.read_bytes() == before


def test_check_passes_a_sound_save_and_tells_of_a_torn_line(ultenor, fight):
    assert ultenor("check", fight) == (0, "The save is sound: 4 steps.\n", "")
    fight.write_bytes(fight.read_bytes()[:-9])
    status, out, _ = ultenor("check", fight)
    assert (status, "3 steps" in out, "cut short" in out) == (0, True, True)


def test_check_names_the_damaged_line_and_recovers_what_is_before_it(ultenor, fight):
    damaged = fight.read_bytes().replace(b'"value":2', b'"value":7')
    fight.write_bytes(damaged)
    status, out, error = ultenor("check", fight)
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert f"{fight}, line 4" in error
    status, out, _ = ultenor("check", fight, "--recover", "rescued")
    assert (status, "Lines left out: 2" in out) == (0, True)
    assert Save.read(save_path("rescued")).timeline.steps == [JOIN, hit(1)]
    assert ultenor("check", fight, "--recover", fight)[0] == 1
    assert fight.read_bytes() == damaged


def test_an_export_goes_to_standard_output_or_to_a_file(ultenor, fight, tmp_path):
    assert ultenor("export", fight, "--format", "md")[1].startswith("# Ruined wall\n")
    for _again in range(2):
        assert ultenor("export", fight, "-o", tmp_path / "fight.html", "--lang", "fr") == (0, "", "")
    assert (tmp_path / "fight.html").read_text("utf-8").startswith('<!doctype html>\n<html lang="fr">')
    assert "Cannot write to" in ultenor("export", fight, "-o", tmp_path / "nowhere" / "fight.md")[2]


def test_a_failed_export_leaves_the_earlier_one_whole(ultenor, fight, tmp_path, monkeypatch):
    def full_disk(descriptor, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = tmp_path / "out" / "fight.md"
    earlier.parent.mkdir()
    earlier.write_text("earlier")
    with monkeypatch.context() as patched:
        patched.setattr(os, "write", full_disk)
        status, _, error = ultenor("export", fight, "-o", earlier)
    assert (status, "No space left" in error) == (1, True)
    assert [each.read_text() for each in earlier.parent.iterdir()] == ["earlier"]


def test_an_export_never_replaces_a_save(ultenor, fight, tmp_path):
    (tmp_path / "link.md").hardlink_to(fight)
    damaged = tmp_path / "damaged"
    damaged.write_bytes(b"\xef\xbb\xbf\r\n" + fight.read_bytes()[30:])
    for target in (fight, tmp_path / "link.md", damaged):
        before = target.read_bytes()
        status, _, error = ultenor("export", fight, "--format", "md", "-o", target)
        assert (status, "is a save" in error, target.read_bytes()) == (1, True, before)

import codecs
import gc
import os

import pytest

from tests.store.saving import JOIN, everything, hit, line_of, lines_of, words, write_fight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.store import disk
from ultenor_tui.store.checking import check_save
from ultenor_tui.store.reading import Unreadable
from ultenor_tui.store.save import Save


@pytest.fixture
def path(tmp_path):
    return write_fight(tmp_path / "fight.jsonl")


def refusal_of(path, data):
    path.write_bytes(data)
    with pytest.raises(Unreadable) as refused:
        Save.read(path)
    assert path.read_bytes() == data
    return refused.value


def step_of(*events):
    return line_of(t="step", n=5, step={"line": "odd", "events": events})


TRIPS = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "crlf twice": lambda data: data.replace(b"\n", b"\r\r\n"),
    "cr": lambda data: data.replace(b"\n", b"\r"),
    "bom": lambda data: codecs.BOM_UTF8 + data,
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n \t\n") + b"  ",
    "trailing spaces": lambda data: data.replace(b"\n", b"  \n"),
    "no last newline": bytes.rstrip,
    "all at once": lambda data: codecs.BOM_UTF8 + b"\r\n" + data.replace(b"\n", b"\r\n\r\n").rstrip(),
}


@pytest.mark.parametrize("trip", TRIPS)
def test_a_save_opens_and_goes_on_after_a_trip_through_windows_or_git(path, trip):
    clean = everything(Save.read(path))
    path.write_bytes(TRIPS[trip](path.read_bytes()))
    follower = Save.read(path)
    with Save.read(path) as save:
        assert everything(save) == clean
        save.claim()
        save.append(hit(4))
        save.append(hit(5))
    assert follower.refresh()
    assert everything(Save.read(path)) == everything(follower) == everything(save)
    assert save.notices == follower.notices == []


def test_a_save_cut_at_any_byte_keeps_every_whole_line_and_goes_on(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    lines, aside = lines_of(path), path.with_name("fight.jsonl.torn")
    steps = [JOIN, hit(1), hit(2), hit(3)]
    for whole in (3, 4):
        for cut in range(len(lines[whole]) + 1):
            tail = lines[whole][:cut]
            torn = 0 < cut < len(lines[whole]) - 1
            kept = steps[: whole - 1 if torn or not cut else whole]
            path.write_bytes(b"".join(lines[:whole]) + tail)
            with Save.read(path) as save:
                assert (save.timeline.steps, len(save.notices)) == (kept, torn)
                save.claim()
                assert [str(aside) in words(notice) for notice in save.notices] == [True] * torn
                save.append(hit(9))
            again = Save.read(path)
            assert (again.timeline.steps, again.notices) == ([*kept, hit(9)], [])
            if torn:
                assert aside.read_bytes() == tail.strip() + b"\n"
                aside.unlink()
            assert not aside.exists()


@pytest.mark.parametrize(
    "tail", [b"\0" * 99, b'\0\0\0,"crc":"00000000"}\n', b'{"t":"step","n":5,"st\r\n\r\n']
)
def test_what_a_power_cut_leaves_is_a_torn_tail_too(path, tail):
    path.write_bytes(path.read_bytes() + tail)
    report = check_save(path)
    assert (report.problem, report.torn, report.steps) == (None, True, 4)


def test_any_changed_byte_in_the_middle_is_refused_with_its_line(path):
    lines = lines_of(path)
    for number in (1, 3):
        line = lines[number - 1]
        for at in range(len(line)):
            changed = line[:at] + bytes([line[at] ^ 1]) + line[at + 1 :]
            if changed.strip() != line.strip():
                data = b"".join([*lines[: number - 1], changed, *lines[number:]])
                assert refusal_of(path, data).line == number


@pytest.mark.parametrize("ending", [b"\n", b""])
def test_text_added_to_the_last_line_does_not_cost_its_step(path, ending):
    assert refusal_of(path, path.read_bytes().rstrip() + b"," + ending).line == 5


@pytest.mark.parametrize("ending", [b"\n", b""])
def test_a_changed_digit_in_the_last_line_is_damage_and_not_a_tear(path, ending):
    data = path.read_bytes().replace(b'"value":3', b'"value":8').rstrip() + ending
    assert "line 5: it was changed" in words(refusal_of(path, data))


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ([0, 1, 3, 4], "line 3: a line is missing"),
        ([0, 1, 2, 2, 3], "line 4: a line is repeated"),
        ([1, 2], "line 1: the save's first line, its header, is missing"),
        ([0, 1, 0, 1], "line 3: it is not a record that ultenor knows"),
    ],
)
def test_lost_and_repeated_lines_are_caught(path, order, said):
    lines = lines_of(path)
    assert said in words(refusal_of(path, b"".join(lines[index] for index in order)))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (line_of(t="seed", n=5, seed=1, colour="red"), "unknown field `colour`"),
        (line_of(t="dance", n=5), "dance"),
        (line_of(t="version", n=5, version=99), "version 99"),
        (line_of(t="undo", n=5, target=2), "not the latest"),
        (line_of(t="redo", n=5, target=4), "not the last one undone"),
        (b'{"t":"undo","n":5,"target":4}\n', "not a whole record"),
        (step_of({"t": "time", "seconds": 1, "hours": 1}), "unknown field `hours`"),
        (step_of({"t": "sheet", "who": 9, "key": "a", "value": 1}), "combatant 9"),
        (step_of({"t": "queued", "order": [1, 9]}), "combatant 9"),
        (step_of({"t": "owed", "due": {"id": 2, "who": 9, "test": "a", "cause": ""}}), "combatant 9"),
        (step_of({"t": "combatant", "who": 1, "key": "name", "value": 5}), "cannot be applied"),
        (step_of({"t": "encounter", "key": "phase", "value": "lunch"}), "cannot be applied"),
        (step_of({"t": "table", "table": {"rows": []}}), "cannot be applied"),
        (step_of({"t": "painted", "ground": "#", "spans": [[999, 0, 1]]}), "cannot be applied"),
        (step_of({"t": "painted", "ground": "#", "spans": [[0, 0, 999]]}), "cannot be applied"),
    ],
)
def test_a_record_that_cannot_follow_is_damage_whatever_its_checksum(path, line, said):
    refusal = refusal_of(path, path.read_bytes() + line)
    assert refusal.line == 6
    assert said in words(refusal)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"Dear diary\n", "not an ultenor save"),
        (b'{"name": "orc"}', "not an ultenor save"),
        (b"\x89PNG\r\n\x1a\n\0\xff", "not an ultenor save"),
        (b'{"crc": "0a1b2c3d", "format": "ultenor"}', "was changed"),
        (b'{"format":"ultenor","vers', "not a whole record"),
        ('{"format":"ultenor","version":1}'.encode("utf-16"), "UTF-16"),
        (line_of(format="ultenor", version=99, novelty=True), "version 99"),
        (b'{"format":"ultenor","version":99,"sha":"another kind of seal"}', "version 99"),
        (line_of(format="ultenor", version=1, created="Tuesday", system="game", seed=1), "Tuesday"),
    ],
)
def test_a_foreign_or_newer_file_is_named_as_such(path, data, said):
    refusal = refusal_of(path, data)
    assert (refusal.line, refusal.newer) == (1, "99" in said)
    assert said in words(refusal)


def test_an_empty_a_missing_and_an_oversized_file_are_refused(path):
    for size, why in [(0, "is empty"), (disk.LARGEST + 1, "larger than")]:
        os.truncate(path, size)
        with pytest.raises(Refusal, match=why):
            Save.read(path)
    path.unlink()
    with pytest.raises(Refusal, match="no save at"):
        Save.read(path)


def test_a_version_raised_by_hand_is_named_with_the_checksum(path):
    said = words(refusal_of(path, path.read_bytes().replace(b'"version":2', b'"version":99')))
    assert "line 1: it claims a newer format (version 99), but it was changed" in said


def test_the_collector_runs_again_after_a_long_save_is_read(path):
    assert refusal_of(path, path.read_bytes() + line_of(t="dance", n=5, tune="la" * 1_000_000)).line == 6
    assert gc.isenabled()


def test_only_a_damaged_save_is_pointed_to_recovery(path):
    assert "check --recover" in words(refusal_of(path, path.read_bytes().replace(b"hurt", b"hart")))
    for data in (b"Dear diary", line_of(format="ultenor", version=99)):
        assert "recover" not in words(refusal_of(path, data))

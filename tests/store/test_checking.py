import pytest

from tests.store.saving import JOIN, ORIGIN, everything, hit, line_of, lines_of, words, write_fight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.store.checking import check_save, recover
from ultenor_tui.store.save import Save


@pytest.fixture
def path(tmp_path):
    return write_fight(tmp_path / "fight.jsonl")


def recovered(path, *lines):
    path.write_bytes(damaged := b"".join(lines))
    new = path.with_name("new")
    new.unlink(missing_ok=True)
    report = recover(path, new)
    assert (report, path.read_bytes()) == (check_save(path), damaged)
    return report, Save.read(new)


def test_all_before_a_lost_record_is_kept_and_nothing_after(path):
    data = path.read_bytes().replace(b'"value":2', b'"value":5').replace(b"\n", b"\r\n\r\n")
    report, save = recovered(path, data)
    assert (report.steps, report.lines_left_out, report.new_header) == (2, 2, False)
    assert "line 7" in words(report.problem)
    assert (save.timeline.steps, save.seed) == ([JOIN, hit(1)], 7)
    with pytest.raises(Refusal, match="already exists"):
        recover(path, path)


HARMLESS = {
    "a stray line": (lambda lines: [*lines[:2], b"<<<<<<< HEAD\n", *lines[2:]], 1),
    "a repeated line": (lambda lines: [*lines[:3], *lines[2:]], 1),
    "the file twice": (lambda lines: [*lines[:3], *lines], 3),
    "two lines run together": (lambda lines: [*lines[:2], lines[2].rstrip(), *lines[3:]], 0),
    "a record on the header's line": (lambda lines: [lines[0].rstrip(), *lines[1:]], 0),
    "a key pressed in an editor": (lambda lines: [*lines[:2], b"i", *lines[2:]], 0),
}


@pytest.mark.parametrize("name", HARMLESS)
def test_damage_that_lost_no_record_costs_no_step(path, name):
    spoil, left_out = HARMLESS[name]
    whole = everything(Save.read(path))
    report, save = recovered(path, *spoil(lines_of(path)))
    assert report.problem
    assert (everything(save), report.lines_left_out, report.new_header) == (whole, left_out, False)


def test_the_two_sides_of_a_merge_conflict_are_never_spliced(path):
    lines = lines_of(path)
    ours = line_of(t="step", n=2, step={"line": "ours", "events": []})
    _, save = recovered(path, *lines[:2], b"<<<<<<<\n", ours, b"=======\n", *lines[2:], b">>>>>>>\n")
    assert [step.line for step in save.timeline.steps] == [JOIN.line, "ours"]


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        (b"Ruined", b"Broken", "Broken wall"),
        (b'"version":2', b'"version":9', ORIGIN.title),
        (b'{"format"', b"\0" * 9, ORIGIN.title),
        (b'"fall":[', b'"fall":\xff', ORIGIN.title),
    ],
)
def test_a_damaged_header_is_made_anew_and_costs_no_step(path, old, new, title):
    steps = Save.read(path).timeline.steps
    report, save = recovered(path, path.read_bytes().replace(old, new, 1))
    state = save.timeline.state
    assert (save.timeline.steps, state.system, state.title, state.house) == (steps, "game", title, {})
    assert "made anew" in words(report.recovery("new")[-1])


@pytest.mark.parametrize(
    "first", [b"", b"Dear diary\n", line_of(format="ultenor", version=99, system="game")], ids=repr
)
def test_a_headless_a_foreign_and_a_newer_file_are_not_guessed_at(path, first):
    with pytest.raises(Refusal) as refused:
        recovered(path, first, *lines_of(path)[1:])
    assert "line 1" in words(refused.value)
    assert not path.with_name("new").exists()

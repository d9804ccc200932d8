import shutil
from pathlib import Path

import pytest

from tests.campaigns import PARTY, play, played
from tests.fights import english
from tests.shells import ultenor
from ultenor_tui.cli.arguments import parse_arguments
from ultenor_tui.cli.console import Console
from ultenor_tui.store import campaign_index, save_list
from ultenor_tui.store.campaign_index import Link, index_file
from ultenor_tui.store.campaigns import campaigns, require_campaign
from ultenor_tui.store.checking import recover
from ultenor_tui.store.paths import save_path
from ultenor_tui.store.save import Save, write_branch


def ford():
    return require_campaign("FORD")


@pytest.fixture
def three():
    played("one", "two", "three")


def test_the_story_survives_renaming_and_a_note_in_an_old_save(three):
    save_list.move_save(save_path("two"), save_path("a"))
    play("one", "note an afterthought")
    assert (ford().story, ford().problems()) == (("one", "a", "three"), [])


def test_a_copy_is_an_aside_until_it_is_played(three):
    save_list.copy_save(save_path("two"), save_path("copy"))
    shutil.copy(save_path("three"), save_path("three (1)"))
    assert (ford().story, set(ford().asides)) == (("one", "two", "three"), {"copy", "three (1)"})
    play("copy", "encounter title=other")
    assert ford().story == ("one", "copy", "other")
    assert ford().before("three")[-1] == "two"


@pytest.mark.parametrize(("source", "story"), [("one", ("branch",)), ("two", ("one", "branch"))])
def test_the_story_follows_the_branch_that_was_played_last(three, source, story):
    write_branch(Save.read(save_path(source)), save_path("branch"), 5)
    assert ford().story == story
    play("branch", "note a dead end")
    save_list.delete_save(save_path("branch"))
    assert ford().story == ("one", "two", "three")


def test_only_changed_saves_are_read_and_the_index_can_be_lost(three, monkeypatch):
    whole, read, real = ford(), [], campaign_index.read_sound_part
    monkeypatch.setattr(
        campaign_index, "read_sound_part", lambda *args: read.append(args[0].stem) or real(*args)
    )
    play("three", "note more")
    assert (ford(), read) == (whole, ["three"])
    for rubbish in (b"", b"[1]", b'{"one": {"name": 3}}', b"\xff"):
        index_file().write_bytes(rubbish)
        assert ford() == whole


@pytest.mark.parametrize("harm", ["missing", "header", "last line"])
def test_a_lost_save_is_named_and_the_rest_is_told(three, harm):
    path = save_path("two")
    data = path.read_bytes()
    path.unlink()
    if harm != "missing":
        path.write_bytes(b"?" + data if harm == "header" else data.replace(b"award heroes", b"award nobody"))
    (problem,) = map(english, ford().problems())
    assert problem.startswith("The save “two” is " + ("missing" if harm == "missing" else "damaged"))
    ran = ultenor("recap", "Ford")
    assert (
        [line for line in ran.out.splitlines() if line in ("## one", "## two", "## three")],
        ran.status,
    ) == (
        ["## one", "## three"],
        0,
    )
    assert problem in ran.err
    assert ultenor("campaign").status == 1


def test_a_recovered_save_takes_the_place_of_the_damaged_one(three):
    path = save_path("two")
    path.write_bytes(path.read_bytes().replace(b"award heroes", b"award nobody"))
    recover(path, save_path("saved"))
    assert (ford().story, ford().asides) == (("one", "saved", "three"), ("two",))


def test_a_campaign_named_late_does_not_miss_the_saves_before_it():
    played("one", "two", first=PARTY)
    play("two", "campaign Ford")
    save_list.delete_save(save_path("one"))
    assert (ford().story, ford().problems()) == (("two",), [])


def test_saves_that_noted_no_link_are_gathered(monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(Link, "to", lambda save: None)
        played("one", "two", first=PARTY)
        ultenor("run", "three", "--from", "two", given="add Rat\n")
        played("x", "y", first="add Caio side=heroes")
    dates = [save_path(name).stat().st_mtime for name in ("one", "two")]
    assert ultenor("campaign", "gather", "Ford", "two").status == 0
    assert [(each.story, each.asides) for each in campaigns()] == [(("one", "two", "three"), ())]
    assert [save_path(name).stat().st_mtime for name in ("one", "two")] == dates
    before = save_path("one").read_bytes()
    ultenor("campaign", "gather", "Ford", "three")
    assert save_path("one").read_bytes() == before


def test_a_released_save_is_gathered_and_told_with_all_its_steps():
    frozen = Path(__file__).parent / "fixtures" / "format-1" / "cof.jsonl"
    save_path("old").parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(frozen, save_path("old"))
    assert ultenor("campaign", "gather", "Ford", "old").status == 0
    assert Save.read(ford().latest).timeline.steps[:-1] == Save.read(frozen).timeline.steps
    assert "Maëlo brought down Gobelin 1" in ultenor("recap", "Ford").out


def test_a_campaigns_name_stands_for_its_latest_save(three):
    assert ultenor("show", "Ford", "--json").json["title"] == "three"
    save_list.move_save(save_path("one"), save_path("Ford"))
    opened = {
        (command, name): parse_arguments([command, name], Console()).save.stem
        for command, name in (("play", "Ford"), ("serve", "Ford"), ("serve", "Ford.jsonl"))
    }
    assert list(opened.values()) == ["Ford", "three", "Ford"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("show",), "campaign show NAME"),
        (("backup", "Frod"), "Did you mean “Ford”"),
        (("search", "Ford", " "), "Say what"),
    ],
)
def test_a_mistake_in_the_shell_is_explained(three, words, reason):
    ran = ultenor("campaign", *words)
    assert (ran.status, reason in ran.err) == (1, True), ran.err

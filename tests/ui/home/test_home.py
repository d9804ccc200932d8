import os

import pytest

from tests.exchange.export.ambush import ambush
from tests.viewers import AtScreen
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.library.setups import store_setup
from ultenor_tui.store import save_list
from ultenor_tui.store.paths import save_path, saves_folder
from ultenor_tui.store.save import Save, write_branch
from ultenor_tui.systems import BUILT_IN, DEFAULT_GAME, PACKS
from ultenor_tui.ui.home import lists
from ultenor_tui.ui.home.controller import HomeController
from ultenor_tui.ui.home.listings import examples
from ultenor_tui.ui.library.controller import LibraryController
from ultenor_tui.ui.replay.controller import ReplayController


@pytest.fixture
def path(monkeypatch):
    monkeypatch.setattr(lists, "examples", lambda language: [])  # They are slow, and tested apart.
    fight, path = ambush(), save_path("ambush")
    write_branch(fight.runner.save, path, fight.state.step)
    os.utime(path, (1_750_000_000, 1_750_000_000))
    return path


def at_home(**how):
    return AtScreen(HomeController, **how).wait()


def names():
    return sorted(path.stem for path in save_list.saves_in(saves_folder()))


def test_names_are_painted_first_and_the_rest_follows(path):
    viewer = AtScreen(HomeController)
    assert ("ambush" in viewer.text, "João" in viewer.text) == (True, False)
    row = next(line for line in viewer.wait().text.splitlines() if "ambush" in line)
    assert row.split()[:-1] == ["Ruined", "wall", "ambush", "Ultenor", "Round", "2", "João"]
    assert "2025-06-1" in row
    assert "Unofficial" in viewer.text


def test_a_save_is_resumed_and_replayed(path):
    viewer = at_home().press("enter n")
    assert viewer.fight.state.step == 18
    assert "replay 18/18" in viewer.press("q v end").text
    assert viewer.press("q q").has_left


def test_renaming_copying_deleting_and_restoring(path):
    viewer = at_home().press("r ctrl+u 'Old wall' enter c enter")
    assert names() == ["Old wall", "Old wall-2"]
    assert "already exists" in " ".join(viewer.press("r backspace backspace enter").footer.split())
    viewer.press("escape d d")
    assert (names(), "No saves yet" in viewer.text) == ([], True)
    viewer.press("u")
    assert names() == ["Old wall"]
    viewer.press("left enter")
    assert names() == ["Old wall", "Old wall-2"]


def test_a_save_in_use_stays_put_and_can_be_followed_or_taken(path):
    with Save.read(path) as writer:
        writer.claim()
        viewer = at_home()
        assert "in use" in viewer.text
        assert "is in use by" in viewer.press("d").footer
        assert not viewer.press("enter f").controller.runner.save.writable
        assert viewer.press("q enter t").controller.runner.save.writable
        viewer.press("q")


def test_a_damaged_save_says_where_and_is_recovered_to_a_copy(path):
    damaged = path.read_bytes().replace(b"goes there", b"goes thare")
    path.write_bytes(damaged)
    viewer = at_home()
    assert "line 10:" in " ".join(viewer.text.split())
    assert viewer.press("enter enter enter").fight.state.step == 8
    assert path.read_bytes() == damaged
    viewer.press("q")


def test_a_long_list_scrolls_to_its_end(path):
    for number in range(30):
        (saves_folder() / f"junk-{number}.jsonl").write_text("?")
    viewer = at_home()
    assert "ambush" not in viewer.text
    assert "Round 2" in viewer.press("end").text


@pytest.mark.parametrize(("number", "system"), list(enumerate(BUILT_IN, 1)))
def test_a_new_encounter_in_any_game(path, number, system):
    viewer = at_home().press(f"n {number} Ponte enter")
    assert (viewer.fight.state.system, viewer.fight.state.title) == (system, "Ponte")
    assert "Ponte" in viewer.press("q").text
    assert viewer.controller.shown.chosen.name == "Ponte"


def test_the_next_fight_begins_with_the_party_as_it_was_left(path):
    before = path.read_bytes()
    [hero] = [who for who in Save.read(path).timeline.state.combatants.values() if who.is_hero]
    viewer = at_home().press("f Ford enter")
    state = viewer.fight.state
    assert (state.title, state.phase) == ("Ford", "setup")
    assert [(who.name, who.sheet) for who in state.combatants.values()] == [(hero.name, hero.sheet)]
    assert path.read_bytes() == before
    viewer.press("q")


def test_what_is_kept_in_a_fight_is_listed_and_can_be_played(path):
    viewer = at_home()
    assert "keep-encounter" in viewer.press("right").text
    viewer.press("left enter").type("keep-encounter Ford").type("keep-party Thursday").press("q right")
    assert [(each.kind, each.party) for each in viewer.controller.shown.listings] == [
        ("prepared", ("João",)),
        ("party", ("João",)),
    ]
    assert "Orc" in viewer.press("enter").text
    state = viewer.press("q right down enter Inn enter").fight.state
    assert (state.title, [who.name for who in state.combatants.values()]) == ("Inn", ["João"])
    viewer.press("q")


def test_a_prepared_file_with_a_mistake_is_listed_with_its_cause(path):
    store_setup(DEFAULT_GAME, "encounters", "broken", "title = 1").write_text("title = ")
    viewer = at_home().press("right")
    assert "unreadable" in viewer.text
    assert "line 1" in " ".join(viewer.press("enter").footer.split())


def test_a_list_that_is_not_read_yet_says_so():
    viewer = AtScreen(HomeController)
    assert "Reading…" in viewer.text
    assert "Reading…" not in viewer.wait().text


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_cut_short_at_80_columns(path, language):
    viewer = at_home(language=language)
    assert "…" not in "".join(viewer.text.splitlines()[:6])
    *lines, footer = map(str.strip, viewer.text.splitlines())
    keys = viewer.footer.splitlines()
    assert lines[-len(keys) :] == keys
    assert all(str(viewer.viewer.voice(label)) in footer for label in (_("new encounter"), _("quit")))


def test_the_library_is_a_key_away(path):
    viewer = at_home()
    assert isinstance(viewer.press("L").controller, LibraryController)


def test_a_newcomer_is_one_key_from_the_demo():
    viewer = AtScreen(HomeController).press("enter")
    assert viewer.controller.guide
    assert viewer.fight.state.round == 1
    assert viewer.press("q").controller.shown.chosen.kind == "save"


def test_every_example_opens():
    viewer = at_home(size=(160, 50), language="fr")
    listed = viewer.controller.examples.listings
    assert [each.system for each in listed if each.kind == "demo"] == [*BUILT_IN, *PACKS]
    for example in listed:
        assert not example.problem
        viewer.controller.shown = viewer.controller.examples
        opened = viewer.press("enter").controller
        assert (
            isinstance(opened, ReplayController) if example.kind == "recorded" else opened.runner.state.step
        )
        viewer.press("q").controller.examples.move(1)


def test_a_recorded_fight_is_listed_once_in_the_viewers_language():
    assert [each.path.name for each in examples("pt-BR") if each.kind == "recorded"] == [
        "the-horn.pt-BR.jsonl"
    ]
    assert "Dusk. Four sentinels watch the breach. Below" in at_home().press("down " * 6).text


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (130, 20)])
def test_the_language_can_be_chosen_at_any_size(path, size):
    assert "Vos sauvegardes" in at_home(size=size).press("o f").text


def test_the_mouse_chooses_a_list_a_row_and_a_key(path):
    (saves_folder() / "junk.jsonl").write_text("?")
    viewer = at_home()
    assert "wait here" in viewer.click("Deleted").text
    assert viewer.click("Your saves").controller.shown.chosen.name == "junk"
    assert viewer.click("ambush").controller.shown.chosen.name == "ambush"
    assert "in which game?" in viewer.click("new encounter").footer
    assert isinstance(viewer.press("escape").click("v replay").controller, ReplayController)
    assert viewer.press("q").click("ambush").fight.state.title == "Ruined wall"

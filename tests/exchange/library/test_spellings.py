import json

import pytest

from ultenor_tui.exchange.library.catalogue import Catalogue
from ultenor_tui.exchange.library.creatures import Library
from ultenor_tui.exchange.library.files import section_folder
from ultenor_tui.exchange.library.setups import named, own_setups, store_setup
from ultenor_tui.store.invitations import login_of
from ultenor_tui.systems import find_game


def library_of(**files):
    folder = section_folder("cof", "creatures")
    folder.mkdir(parents=True, exist_ok=True)
    for stem, name in files.items():
        (folder / f"{stem}.toml").write_text(f'name = "{name}"\n', encoding="utf-8")
    library = Library(find_game("cof"), folder)
    library.refresh()
    return library


def test_an_index_of_the_first_release_is_rebuilt():
    folder = library_of(œil="Œil d’or").folder
    status = (folder / "œil.toml").stat()
    card = ["œil.toml", [status.st_mtime_ns, status.st_size], "Œil d’or", "œild’or", "foes", "", None]
    (folder.parent / ".index.json").write_text(json.dumps([card]))
    library = library_of()
    assert library.find("oeil d'or").name == "Œil d’or"
    assert [item.name for item in Catalogue(library).search("oeil d'or")] == ["Œil d’or"]


def test_two_files_whose_names_fold_alike_are_both_reached():
    library = library_of(œil="Œil", oeil="Oeil")
    assert [library.find(name).name for name in ("Œil", "Oeil")] == ["Œil", "Oeil"]
    assert library.problems() == []


@pytest.mark.parametrize(("stem", "name"), [("œil", "Oeil"), ("œil", "Œil"), ("क-ल", "किला"), ("ปา", "ป่า")])
def test_an_encounter_is_found_in_the_file_that_the_first_release_gave_it(stem, name):
    folder = section_folder("cof", "encounters")
    folder.mkdir(parents=True)
    (folder / f"{stem}.toml").touch()
    assert named(own_setups("cof", "encounters"), name).name == stem


def test_encounters_whose_names_differ_by_their_marks_each_have_a_file():
    for name in ("ปา", "ป่า", "किला", "कील"):
        store_setup("cof", "encounters", name, f"title = '{name}'")
        assert named(own_setups("cof", "encounters"), name).name == name


def test_a_guest_keeps_the_login_that_they_were_told():
    assert [login_of(name) for name in ("Søren d’Œil", "ป่า")] == ["sørendœil", "ปา"]

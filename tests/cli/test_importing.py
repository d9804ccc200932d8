import pytest

from tests.libraries import library, sheets, stock, written
from tests.shells import ultenor
from ultenor_tui.exchange.library.creature import Creature, shipped_creatures
from ultenor_tui.systems import BUILT_IN


@pytest.fixture
def roster(tmp_path):
    return written(tmp_path / "orcs.csv", "name,forca\nOrc,8\nOgre,11\n")


def test_json_gives_each_sheet_with_its_defaults(roster):
    ran = ultenor("import", roster, "--system", "ultenor", "--json")
    assert (ran.status, ran.err) == (0, "")
    assert {name: (sheet["forca"], sheet["vigor"]) for name, sheet in ran.json.items()} == {
        "Orc": (8, 6),
        "Ogre": (11, 6),
    }


def test_importing_twice_makes_no_duplicates(roster):
    assert ultenor("import", roster).out == "Added: 2\n"
    assert ultenor("import", roster).out == "Added: 0 · unchanged: 2\n"
    assert len(list(library().folder.iterdir())) == 2


def test_a_changed_roster_updates_all_but_what_was_edited(roster):
    ultenor("import", roster)
    orc = library().path_of("Orc")
    orc.write_text(orc.read_text().replace("forca = 8", "forca = 9"))
    stock("Elf", forca=4)
    written(roster, "name,forca\nOrc,1\nOgre,1\nElf,1\n")
    ran = ultenor("import", roster)
    assert "“Orc” was edited" in ran.err
    assert "“Ogre” was updated" in ran.err
    assert sheets() == {"Orc": {"forca": 9}, "Ogre": {"forca": 1}, "Elf": {"forca": 4}}
    ultenor("import", roster, "--replace")
    assert sheets()["Orc"] == {"forca": 1}


def test_namesakes_that_differ_are_both_kept_however_often_they_come(roster):
    written(roster, "name,forca\nOrc,8\nOrc,8\nOrc,9\n")
    for _again in range(2):
        assert "“Orc (2)”" in ultenor("import", roster).err
        assert sheets() == {"Orc": {"forca": 8}, "Orc (2)": {"forca": 9}}


def test_one_bad_file_does_not_stop_the_others(roster, tmp_path):
    bad = [
        written(tmp_path / "a.json", b"\x00\x01"),
        written(tmp_path / "b.toml", "["),
        tmp_path / "none.csv",
    ]
    ran = ultenor("import", *bad, roster)
    assert ran.status == 1
    assert [path.name in line for path, line in zip(bad, ran.err.splitlines(), strict=True)] == [True] * 3
    assert set(sheets()) == {"Orc", "Ogre"}


def test_toml_keeps_unknown_keys_as_notes(tmp_path):
    file = written(
        tmp_path / "b.toml", '[[Criatura]]\nNome = "Orc"\nloot = 3\n[[Criatura]]\nNome = "X"\nforca = "muita"'
    )
    ran = ultenor("import", file)
    assert sheets() == {"Orc": {"notes": "loot: 3"}}
    assert "kept as notes: loot" in ran.err
    assert "b.toml: X: forca: “muita”" in ran.err


@pytest.mark.parametrize("system", BUILT_IN)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_exported_library_imports_back_the_same(tmp_path, system, language):
    stocked = [Creature("=1+1", {}, "heroes"), *shipped_creatures(library(system).game).values()]
    library(system).store(stocked[0])
    file = tmp_path / "all.csv"
    ultenor("library", "--system", system, "--shipped", "-o", file, "--lang", language)
    library(system).path_of("=1+1").unlink()
    assert ultenor("import", file, "--system", system).status == 0
    assert sheets(system) == {each.name: each.sheet for each in stocked}


def test_the_listing_searches_and_tells_of_damaged_files():
    stock("Ana", "heroes")
    stock("Orc")
    assert ultenor("library", "an").out.splitlines()[0] == "Ana  hero"
    written(library().folder / "bad.toml", "=")
    ran = ultenor("library")
    assert (ran.status, len(ran.out.splitlines())) == (1, 3)
    assert "bad.toml, line 1" in ran.err

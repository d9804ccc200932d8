import os
import re

import pytest

from tests.fights import Fight, english
from tests.libraries import library, sheets, stock, written
from ultenor_tui.core.errors import Refusal
from ultenor_tui.exchange.library import creatures
from ultenor_tui.exchange.library.catalogue import Catalogue
from ultenor_tui.exchange.library.creature import Creature, read_creature, shipped_creatures
from ultenor_tui.exchange.library.files import discard_file
from ultenor_tui.systems import BUILT_IN, find_game


def by_hand(file, text):
    return written(library().folder / file, text)


def test_add_takes_the_sheet_from_the_library_and_copies_stand_apart():
    stock("Orc", forca=8)
    fight = Fight("add 2 orc | set orc1 forca=2")
    assert [each["sheet"]["forca"] for each in fight.view["combatants"].values()] == [2, 8]
    assert sheets() == {"Orc": {"forca": 8}}


def test_a_shipped_creature_comes_only_through_like():
    shipped = next(each for each in shipped_creatures(find_game("cof")).values() if each.sheet.get("weapons"))
    fight = Fight(f'add "{shipped.name}" | add Twin like="{shipped.name}"', "cof")
    assert not fight.who(shipped.name).sheet.get("weapons")
    assert fight.who("Twin").sheet["weapons"] == shipped.sheet["weapons"]


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_shipped_creature_reads_back_as_it_was_written(system):
    shipped = {each.name: each.sheet for each in shipped_creatures(find_game(system)).values()}
    for name, sheet in shipped.items():
        library(system).store(Creature(name, sheet))
    assert sheets(system) == shipped


def test_hand_written_keys_and_values_are_read_in_any_language():
    by_hand(
        "x.toml",
        'NOME = "Trol"\n"Força" = "12 (2d8+3)"\nMobilidade = "20 cm"\nTerror = "sim"\nTaille = "Grand"\n'
        '[skills]\nLuta = "verde"\n[Armas.Tronco]\nDano = 4.0\n',
    )
    assert sheets()["Trol"] == {
        "forca": 12, "mobility": 20, "terror": True, "size": "large", "luta": "green",
        "weapons": {"Tronco": {"damage": 4}}, "weapon": "Tronco",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("forsa = 3", "Did you mean “forca”"),
        ('forca = "lots"', "forca: “lots” is not a whole number"),
        ('forca = 3\n"Força" = 4', "“forca” is given twice"),
        ("forca = ", "line 1"),
        ("[weapons.Axe]\ndamage = 2.5", "weapons, Axe: damage: “2.5”"),
    ],
)
def test_a_damaged_file_says_why_and_leaves_the_rest_usable(text, told):
    stock("Orc", forca=8)
    by_hand("troll.toml", text)
    fight = Fight("add Orc")
    message = fight.refused("add Troll")
    assert "troll.toml" in message
    assert told in message
    assert fight.sheet("Orc")["forca"] == 8
    assert [english(problem) for problem in library().problems()] == [message]


def test_an_edit_by_hand_counts_at_once():
    stock("Orc", forca=8)
    fight = Fight("add Orc")
    by_hand("orc.toml", 'name = "Orc"\nforca = 9')
    assert fight.do("add Orc").sheet("Orc 2")["forca"] == 9


@pytest.mark.parametrize("name", ["../../out", "/etc/x", "a\\b", "..", "CON", "ß" * 60, "𒀀" * 60, "?"])
def test_a_name_is_never_a_path(name, home):
    stock(name, forca=3)
    assert [path.parent for path in home.parent.rglob("*.toml")] == [library().folder]
    assert sheets() == {name: {"forca": 3}}


def test_names_that_share_a_file_name_are_both_kept():
    stock("Orc!", forca=1)
    stock("Orc?", forca=2)
    assert sheets() == {"Orc!": {"forca": 1}, "Orc?": {"forca": 2}}


def test_renaming_never_writes_over_another():
    stock("Orc", forca=1)
    stock("Elf", forca=2)
    with pytest.raises(Refusal):
        library().store(Creature("elf", {}), replacing="Orc")
    library().store(Creature("Ogre", {"forca": 1}), replacing="Orc")
    assert sheets() == {"Ogre": {"forca": 1}, "Elf": {"forca": 2}}


def test_the_index_spares_reading_and_a_broken_one_is_rebuilt(monkeypatch):
    stock("Orc")
    known = library()
    known.write_index()
    with monkeypatch.context() as patch:
        patch.setattr(creatures, "read_creature", None)
        fresh = creatures.Library(known.game, known.folder)
        fresh.refresh()
    assert fresh.names() == ["Orc"]
    written(known.folder.parent / ".index.json", b"[[\xff")
    fresh = creatures.Library(known.game, known.folder)
    fresh.refresh()
    assert fresh.names() == ["Orc"]


def test_a_deleted_creature_can_be_fetched_back():
    stock("Orc", forca=8)
    kept = discard_file(library().path_of("Orc"))
    assert sheets() == {}
    assert "forca = 8" in kept.read_text()


def test_search_puts_the_nearest_name_first_and_looks_in_notes():
    for name, notes in (("Alpha", "hunts the zêbu"), ("Big Zebu", ""), ("Zebu calf", ""), ("Zebu", "")):
        stock(name, notes=notes)
    catalogue = Catalogue(library())
    assert [item.name for item in catalogue.search("ZEBU")] == ["Zebu", "Zebu calf", "Big Zebu", "Alpha"]
    assert [item.name for item in catalogue.search("zebu big")] == ["Big Zebu"]


def test_an_edit_keeps_the_comments_of_a_file_with_their_keys():
    path = by_hand(
        "orc.toml",
        """# From the north
name = "Orc"
"Força" = 8 # was 7
# gone
porte = 6
notes = '''
Room #3'''
[weapons."Cutelo #1"] # rusty
dano = 3 # check
# the end""",
    )
    orc = library().find("Orc")
    library().store(Creature("Orc", {k: v for k, v in orc.sheet.items() if k != "porte"} | {"forca": 9}))
    assert [line for line in path.read_text().split("\n") if line] == [
        "# From the north",
        'name = "Orc"',
        "forca = 9  # was 7",
        "# gone",
        'notes = "Room #3"',
        '[weapons."Cutelo #1"]  # rusty',
        "damage = 3  # check",
        "# the end",
    ]


LAID_OUT = """# From the north

notes = "Room #3"
name = "Orc"

["My figures"]  # by eye
    porte = 6

    forca = 8  # was 7

# The usual one
[weapons.Cutelo]
damage = 3

[weapons.Pedra]
damage = 1
"""


def edit_orc(**changes):
    edited = library().store(Creature("Orc", library().find("Orc").sheet | changes), "Orc")
    assert read_creature(library().sheets, library().path_of("Orc")) == edited


def test_an_edit_keeps_the_layout_of_a_file():
    path = by_hand("orc.toml", LAID_OUT)
    for forca in (9, 10):
        edit_orc(forca=forca)
        assert path.read_text() == LAID_OUT.replace("forca = 8", f"forca = {forca}")


@pytest.mark.parametrize(
    "text",
    [
        LAID_OUT,
        LAID_OUT.replace("\n", "\r\n"),
        "name = “Orc” # curly",
        '# one\n[[creature]] # two\nname = "Orc" # three\n[creature.weapons.Cutelo] # four\ndano = 3',
        'name = "Orc"\nweapons = [ # one\n  {name = "Cutelo #1", dano = 3}, # two\n] # three',
        'name = "Orc"\n# one\nweapons.Cutelo.dano = 3 # two\nmine.porte = 6 # three\nforca = 2',
        'name = "Orc"\n[[weapons]] # one\nname = "Cutelo"\ndano = 3 # two\n[mine] # three\nforca = 2',
        'name = "Orc"\n[weapons] # one\nCutelo = {dano = 3} # two',
    ],
)
def test_an_edit_of_any_shape_of_file_reads_back_and_loses_no_comment(text):
    path = by_hand("orc.toml", text)
    weapons = library().find("Orc").sheet.get("weapons", {}) | {"Lança": {"damage": 2}}
    edit_orc(agilidade=4, notes='a "b" \\ c', weapons=weapons, weapon="Lança")
    comments = re.compile(r"# [^\r\n]+")
    assert sorted(comments.findall(path.read_text(encoding="utf-8"))) == sorted(comments.findall(text))


def test_a_new_key_and_a_new_weapon_follow_the_old():
    path = by_hand("orc.toml", 'forca = 8\nname = "Orc"\n')
    edit_orc(agilidade=4, weapons={"Pedra": {"damage": 1}}, weapon="Pedra")
    assert path.read_text() == 'forca = 8\nname = "Orc"\nagilidade = 4\n\n[weapons.Pedra]\ndamage = 1\n'


def refuse(*_args):
    raise OSError


@pytest.mark.parametrize("link", [os.link, refuse])
def test_an_import_over_many_keeps_each_former_file_and_writes_through_a_link(monkeypatch, tmp_path, link):
    def imported(forca):
        found = (Creature(name, {"forca": forca}) for name in ("Orc", "Lobo", "Urso"))
        return [each.fate for each in creatures.merge(library(), found)]

    assert imported(1) == ["added"] * 3
    urso = library().path_of("Urso")
    urso.symlink_to(urso.replace(tmp_path / "elsewhere.toml"))
    library().path_of("Lobo").chmod(0o600)
    monkeypatch.setattr(os, "link", link)
    assert imported(2) == ["updated"] * 3
    assert list(sheets().values()) == [{"forca": 2}] * 3
    assert urso.is_symlink()
    assert library().path_of("Lobo").stat().st_mode & 0o777 == 0o600
    formers = (read_creature(library().sheets, path) for path in (urso.parent / "deleted").iterdir())
    assert {each.name: each.sheet["forca"] for each in formers} == {"Orc": 1, "Lobo": 1, "Urso": 1}

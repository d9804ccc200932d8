from pathlib import Path

import pytest

from tests.fights import Fight
from tests.libraries import library, sheets, stock, written
from tests.viewers import at_table, see_demo, see_library, see_table
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.exchange.library import creatures
from ultenor_tui.runner.opening import create_save
from ultenor_tui.runner.seats import Seat
from ultenor_tui.systems import BUILT_IN

STAT_BLOCK = "Rat géant\r\nNC 1\r\nFOR +1 DEX +2 CON +0\r\nDEF 13 PV 9 Init 14\r\nMorsure +3 DM 1d6+1"


def test_six_combatants_on_a_map_from_an_empty_library_by_keys_alone(tmp_path):
    narrator = see_library().press("last-bridge tab m")
    for name in ("Ana", "Bia"):
        narrator.press(f"'{name} Luz' enter down enter 0 down 7 enter w Espada enter escape")
        narrator.press("enter shift+left enter")
    narrator.press("Zorg enter down down 9 enter escape home '4 ' enter")
    narrator.press("shift+right enter right right enter right right space")
    narrator.press("tab k 'Ponte nova' enter escape")

    built = narrator.fight
    assert list(built.view["combatants"]) == ["Ana Luz", "Bia Luz", "Zorg 1", "Zorg 2", "Zorg 3", "Zorg 4"]
    assert len({tuple(each["at"]) for each in built.view["combatants"].values()}) == 6
    assert [built.sheet(name)["forca"] for name in ("Bia Luz", "Zorg 4")] == [7, 9]
    assert (built["Ana Luz"]["side"], built.sheet("Ana Luz")["weapon"]) == ("heroes", "Espada")
    assert "~" in "".join(built.state.table.rows)
    kept = Fight(runner=create_save(tmp_path / "a.jsonl", source=Path("ponte-nova")))
    assert (kept.view["combatants"], kept.state.table) == (built.view["combatants"], built.state.table)


def test_starting_never_opens_the_library(monkeypatch):
    monkeypatch.setattr(creatures, "Library", None)
    assert "Round 1" in see_demo().text


def test_in_a_fight_the_library_adds_and_gets_out_of_the_way():
    stock("Zorg", forca=9)
    narrator = see_table("option table=physical | add Ana side=heroes | start").press("L '2 zor' tab h")
    assert (narrator.fight["Zorg 2"]["hidden"], narrator.fight.sheet("Zorg 2")["forca"]) == (True, 9)
    assert narrator.controller.gestures == []


def test_copying_editing_and_deleting_reach_the_files():
    stock("Zorg", forca=9)
    narrator = see_table().press("L zorg tab c zorg enter")
    assert "already has" in narrator.footer
    narrator.press("' chefe' enter down down 1000 enter")
    assert "not a whole number" in narrator.footer
    narrator.press("backspace backspace enter escape")
    assert sheets() == {"Zorg": {"forca": 9}, "zorg chefe": {"forca": 10}}
    narrator.press("up tab x x")
    assert list(sheets()) == ["zorg chefe"]


def test_a_creatures_powers_are_written_changed_and_renamed_by_keys():
    stock("Zorg", items={"Rope": {"count": 1}})
    narrator = see_table().press("L zorg tab e p p Bolt enter tab tab down enter 1")
    assert "Not saved yet. Bolt: area= needs size= too." in narrator.text
    assert sheets()["Zorg"]["powers"] == {"Bolt": {}}
    narrator.press("down 9 enter escape p 1 enter" + " backspace" * 4 + " rope enter")
    assert "already has something called “Rope”" in narrator.footer
    narrator.press("s enter escape p 2 down 3 enter")
    assert sheets()["Zorg"] == {
        "powers": {"ropes": {"area": "cone", "size": 9}},
        "items": {"Rope": {"count": 3}},
    }


def test_editing_a_shipped_creature_makes_it_the_users_own():
    narrator = see_library("cof")
    narrator.press("end " + "down " * 3)
    name = narrator.controller.item.name
    narrator.press("tab e down enter 2 escape")
    assert library("cof").find(name).side == "neutral"
    assert [item.shipped for item in narrator.controller.catalogue.items if item.name == name] == [False]


def test_a_damaged_file_shows_why_and_can_be_deleted():
    written(library().folder / "zorg.toml", "forsa = 3")
    narrator = see_table(size=(160, 30)).press("L zorg")
    assert "“forca”" in narrator.text
    narrator.press("enter x x")
    assert library().problems() == []


def test_keeping_a_combatant_asks_before_it_writes_over():
    stock("Orc", forca=1)
    narrator = see_table("add Orc forca=8").press("L tab s o enter")
    assert sheets()["Orc"]["forca"] == 1
    narrator.press("r")
    assert sheets()["Orc"]["forca"] == 8
    assert "Kept in the library: Orc" in narrator.footer


def test_the_next_encounter_is_chosen_by_keys():
    narrator = see_table("add Ana side=heroes wounds=1 | add Orc | start").press("M p toll enter")
    assert "The toll gate" in narrator.text
    assert (narrator.fight.sheet("Ana")["wounds"], narrator.fight["Ana"]["at"]) == (1, [45, 33])


def test_a_stray_enter_in_the_library_never_ends_the_fight():
    narrator = see_table("add Ana side=heroes | start").press("L toll enter enter")
    assert "This ends the fight." in narrator.footer
    assert narrator.controller.encounter.runner.state.fighting


def test_a_pasted_stat_block_is_shown_then_kept_and_added():
    narrator = at_table("option table=physical", "cof")
    narrator.paste(STAT_BLOCK)
    assert "DEF 13" in narrator.footer
    assert sheets("cof") == {}
    narrator.press("enter")
    assert [narrator.fight.sheet("Rat géant")[key] for key in ("def", "pv")] == [13, 9]
    assert list(sheets("cof")) == ["Rat géant"]


def test_pasted_rows_never_write_over_an_edit_unasked():
    stock("Orc", forca=1)
    narrator = see_table().press("L")
    narrator.paste("Nome\tForça\nOrc\t8\nOgro\t11")
    narrator.press("enter")
    assert sheets() == {"Orc": {"forca": 1}, "Ogro": {"forca": 11}}
    assert "Edited in the library: Orc" in narrator.footer
    narrator.press("r")
    assert sheets()["Orc"] == {"forca": 8}


def test_a_remote_narrator_adds_but_changes_no_file():
    stock("Zorg")
    guest = see_table(seat=Seat("Rui"), is_local=False).press("L zorg tab")
    assert [word for word in ("edit", "delete", "import") if word in guest.footer] == []
    guest.press("enter")
    assert list(guest.fight.view["combatants"]) == ["Zorg"]


@pytest.mark.parametrize(("system", "language"), list(zip(BUILT_IN, LANGUAGES, strict=True)))
def test_everything_that_is_shipped_can_be_shown(system, language):
    narrator = see_library(system, language=language)
    for item in narrator.controller.catalogue.items:
        assert narrator.controller.item == item
        assert ".toml" not in narrator.text
        narrator.press("down")


def test_the_preview_of_a_paste_has_room_for_its_attacks():
    block = "Ogre\nNC 3\nFOR +6* DEX -1 CON +6 INT -2 SAG +0 CHA -2\nDEF 17 PV 40 Init 8\n"
    viewer = see_table(system="cof")
    viewer.paste(block + "Gourdin +7 DM 2d6+6\nRocher (20 m) +3 DM 2d6")
    assert all(words in viewer.text for words in ("DEF 17", "Gourdin", "Rocher"))


def test_one_click_lights_a_row_and_the_next_uses_it():
    stock("Zorg")
    stock("Zorro")
    narrator = see_table("option table=physical | add Ana | start").press("L zor")
    assert narrator.click("Zorro").controller.item.name == "Zorro"
    assert set(narrator.click((2, 3)).fight.view["combatants"]) == {"Ana", "Zorro"}

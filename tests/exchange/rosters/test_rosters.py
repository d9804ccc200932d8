import csv
import io
import re
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.fights import english
from tests.libraries import library, written
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.exchange.creature_import import creatures_in_file, creatures_in_text
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.rosters.writing import roster_csv

CLEAN = "name,forca,agilidade,mobility,terror\nJoão,7,6,15,no\nTroll,12,3,20,yes\n"
TRANSITIONAL = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
STRICT = b"purl.oclc.org/ooxml/spreadsheetml/main"
EXPECTED = {
    "João": {"forca": 7, "agilidade": 6, "mobility": 15, "terror": False},
    "Troll": {"forca": 12, "agilidade": 3, "mobility": 20, "terror": True},
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="roster.csv"):
        found = creatures_in_file(library(), written(tmp_path / name, content))
        sheets = {creature.name: creature.sheet for creature in found.creatures}
        return sheets, "\n".join(map(english, found.faults)), "\n".join(map(english, found.remarks))

    return read


def workbook(*rows, change=lambda book: None):
    book, data = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(data)
    return data.getvalue()


def rewritten(book, pattern, replacement):
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(data, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(pattern, replacement, old.read(name)))
    return data.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("15", "1.5E+01"),
        CLEAN.replace(",", ";").replace("15", "15,0").encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode("utf-8-sig"),
        "Monstros da torre, nível 2\n\n,,,,\n" + CLEAN.replace("\nT", "\n,,,,\n\nT") + "Total,19,9,35,\n",
        "Nome;FORÇA;AGI;Mobilidade (cm);Terror\nJoão;7;6;15 cm;não\nTroll;12 (2d8+3);3;20cm;Sim\n",
        "Nom de la créature,Force,Agilité,Mobilité,Terreur\nJoão,7,6,15,non\nTroll,12,3,20,VRAI\n",
        CLEAN + CLEAN.splitlines()[0] + "\nExported on Tuesday\n",
        "".join(f",{line},,\n" for line in CLEAN.splitlines()),
        workbook(["Tower"], [], *(line.split(",") for line in CLEAN.splitlines())),
        workbook(CLEAN.split()[0].split(","), ["João", 7.0, 6, 15, False], ["Troll", 12, 3, 20, True]),
        rewritten(
            workbook(CLEAN.split()[0].split(","), ["João", 7, 6, 15, 0], ["Troll", 12, 3, 20, 1]),
            b">15<",
            b">15.00000000000001<",
        ),
        CLEAN.replace("Troll", "\x1b[32mTroll\x1b[0m"),
        CLEAN.replace("20", "19.999999999999996"),
        CLEAN.replace("\n", "\r").encode("mac_roman"),
    ],
    ids=range(16),
)
def test_a_roster_as_people_save_it_reads_like_a_clean_one(read, content):
    assert read(content)[:2] == (EXPECTED, "")


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("Orc,7.5,6,15,no", "row 4: column B (forca): “7.5” is not a whole number"),
        ("Orc,7,6,15 m,no", "row 4: column D (mobility): “15 m”"),
        ("Orc,7,6,1.000,no", "row 4: column D (mobility): “1.000”"),
        ("Orc,7,5,6,15,no", "row 4: It has more cells"),
        ("Orc,#REF!,6,15,no", "row 4: column B (forca): The spreadsheet's formula failed"),
        (",7,6,15,no", "row 4: The name is missing"),
    ],
)
def test_a_bad_row_is_named_and_the_others_are_read(read, row, told):
    sheets, faults, _remarks = read(CLEAN + row)
    assert sheets == EXPECTED
    assert f"roster.csv: {told}" in faults


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("", "empty"),
        ("a,b\n1,2\n", "“name”"),
        ("name,forca,Força\nOrc,1,2\n", "“forca” and “Força” mean the same"),
        ('name,notes\nOrc,"big\nElf,small\n', "Row 2 has a quotation mark that is never closed"),
        ("name,mobility (m)\nOrc,9\n", "must be in cm, not m"),
        ("name,forca\n" + "Orc,1\n" * 20_001, "at most 20000 rows"),
        (b"PK\x03\x04 cut short", "damaged"),
        (workbook(["name", "forca"], ["Orc", "=3+4"]), "The formula in B2 was never calculated"),
        (
            rewritten(workbook(["name", "forca"], ["Orc", "=3+4"]), rb"<v ?/>|<v></v>", b"<v>0</v>"),
            "formula in B2",
        ),
        (rewritten(workbook(["name"], ["Orc"]), TRANSITIONAL, STRICT), "Strict Open XML. Save it as"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_rightly_is_refused(read, content, told):
    sheets, faults, _remarks = read(content)
    assert sheets == {}
    assert told in faults


def test_a_workbook_that_unpacks_too_far_is_refused(read):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    assert "more than 50 MB" in read(data.getvalue())[1]


def test_merged_cells_and_every_visible_tab_are_read(read):
    def change(book):
        book.active.merge_cells("B2:B3")
        for title, state in (("Caves", "visible"), ("Old", "hidden")):
            tab = book.create_sheet(title)
            tab.append(["Nome", "Força"])
            tab.append([title, 2])
            tab.sheet_state = state

    sheets = read(workbook(["name", "forca", "vigor"], ["Orc", 8, 1], ["Ogre", None, 2], change=change))[0]
    assert {name: sheet["forca"] for name, sheet in sheets.items()} == {"Orc": 8, "Ogre": 8, "Caves": 2}


def test_a_zero_that_was_calculated_is_a_zero(read):
    book = rewritten(workbook(["name", "wounds"], ["Orc", "=3-3"]), rb"<v ?/>|<v></v>", b"<v>0</v>")
    assert read(rewritten(book, b'fullCalcOnLoad="1"', b"")) == ({"Orc": {"wounds": 0}}, "", "")


def test_an_escaped_line_break_parts_words(read):
    book = workbook(["name", "notes"], ["Cave_x000D_\ntroll", "Slow_x000D_Hungry"])
    assert read(book)[0] == {"Cave troll": {"notes": "Slow Hungry"}}


def hide_a_tab(book):
    book.create_sheet("Old").sheet_state = "hidden"


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("The tower\n" + CLEAN, "Row 1 is no creature, and was passed over: The tower"),
        (workbook(["name"], ["Orc"], change=hide_a_tab), "The tab “Old” is hidden"),
        (CLEAN.replace("15", "15 (swims)"), "“mobility” says more than the sheet can hold for João"),
        (CLEAN.encode("mac_roman"), "It was read as Mac Roman"),
    ],
    ids=range(4),
)
def test_what_is_dropped_or_guessed_is_reported(read, content, told):
    assert told in read(content)[2]


@pytest.mark.parametrize(
    "prose",
    [
        "The wyrm\ncreature, winged\nIt is old.\nIt sleeps, then wakes, then eats.\nSize large, slow\n",
        "The wyrm\nCreature\nIt is old.\nBite +3\n",
    ],
)
def test_prose_with_a_line_like_headings_is_no_roster(read, prose):
    sheets, faults, _remarks = read(prose, "wyrm.txt")
    assert (sheets, "No creature was found" in faults) == ({}, True)


@pytest.mark.parametrize("text", ["name\nOrc\nElf\n", "Monsters\nname;loot\nOrc;3\nElf;4\n"])
def test_names_alone_make_a_roster_when_its_rows_agree(read, text):
    assert list(read(text, "list.txt")[0]) == ["Orc", "Elf"]


def test_unknown_columns_are_reported_and_kept_as_notes(read):
    sheets, _faults, remarks = read("name,Loot,notes,forca\nOrc,3 coins,Smells,-\n")
    assert sheets == {"Orc": {"notes": "Smells · Loot: 3 coins"}}
    assert "kept as notes: Loot" in remarks


def test_weapons_take_numbered_columns(read):
    sheet = read("Nome,Arma,Dano,Arma 2,Dano da arma 2\nOrc,Malho,4,Pedra,1\n")[0]["Orc"]
    assert sheet == {"weapons": {"Malho": {"damage": 4}, "Pedra": {"damage": 1}}, "weapon": "Malho"}


words = (
    st.text("=+-@'\";, aç|#(1", min_size=1, max_size=8).map(lambda text: " ".join(text.split())).filter(bool)
)


@settings(max_examples=80)
@given(name=words.filter(fold), notes=words, weapon=words, separator=st.sampled_from(",;"))
def test_an_export_runs_no_formula_and_imports_back_the_same(name, notes, weapon, separator):
    sheet = {"forca": 3, "notes": notes, "weapons": {weapon + "a": {"damage": 2}}, "weapon": weapon + "a"}
    creature = Creature(name, sheet, "heroes")
    text = roster_csv(library().sheets, [creature], separator).removeprefix("\ufeff")
    for opened_with in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=opened_with) for cell in row]
        assert not [cell for cell in cells if cell.strip()[:1] in tuple("=+-@") and not cell[1:].isdigit()]
    assert creatures_in_text(library(), text, is_roster=True).creatures == [creature]


def test_a_hole_in_a_column_of_numbers_is_remarked_on(read):
    sheets, faults, remarks = read("name,forca,wounds,mobility\nA,7,1,9\nB,n/a,,\nC,,1,\nD,4,1,")
    assert (sheets["B"], faults) == ({}, "")
    assert remarks.endswith("The column “forca” has no value for B, C: the game's default stands in.")
    assert remarks.count("\n") == 0


def test_a_fraction_that_became_a_date_is_called_so(read):
    assert "made a date of it (2026-02-01)" in read(workbook(["name", "forca"], ["A", date(2026, 2, 1)]))[1]


def test_a_name_of_quotation_marks_alone_is_refused_with_its_row():
    found = creatures_in_text(library(), 'name,forca\nOrc,4\n"""",3\n', is_roster=True)
    assert [creature.name for creature in found.creatures] == ["Orc"] and len(found.faults) == 1

from pathlib import Path

import pytest

from tests.core.table.reference import drawn
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.table.terrain import Caption
from ultenor_tui.exchange.maps import drawing_to_table, read_map

FIXTURES = Path(__file__).parent / "fixtures"
CRYPT = (FIXTURES / "crypt.txt").read_text()
CELLAR = (FIXTURES / "cellar.tsv").read_text()


@pytest.fixture
def load(tmp_path):
    def load(text, square_cm=1):
        (tmp_path / "map.txt").write_bytes(text.encode())
        return read_map(tmp_path / "map.txt", square_cm)

    return load


def test_a_drawing_is_three_centimetres_to_a_character():
    table, dropped = read_map(FIXTURES / "crypt.txt")
    assert (table.width, table.height, dropped) == (36, 21, ())
    assert [row[::3] for row in table.rows[::3]] == CRYPT.split()


@pytest.mark.parametrize(
    ("drawing", "ground"),
    [
        ("+-+-+\n|   |\n+-+-+", "##### #...# #####"),
        ("+===+\n|   |\n+   D\n+---+", "##### #...# #...+ #####"),
        ("##+##\n#   +\n#####", "##+## #...+ #####"),
        ("--+--\n|...+\n-----", "##+## #...+ #####"),
        ("┌+┐\n│ │\n└─┘", "#+# #.# ###"),
    ],
)
def test_a_plus_is_a_joint_where_corners_are_drawn_with_it_and_otherwise_a_door(load, drawing, ground):
    assert load(drawing).table == drawn(ground)


def test_words_become_the_narrators_labels(load):
    table = load("############\n#.Side room#\n############").table
    assert table.rows[1] == "#..........#"
    assert table.captions == (Caption((2, 1), "Side room", secret=True),)


def test_a_title_and_unknown_marks_are_reported(load):
    table, (marks, title) = load("The crypt\n\n" + CRYPT.replace("::", "$%"))
    assert table == drawn(CRYPT.replace("::", ".."))
    assert (marks.args, title.args) == ({"marks": "$ %"}, {"count": 1})


def test_an_embedded_drawing_may_be_indented_but_not_mistyped():
    assert drawing_to_table("\n    #.\n    :~\n  ", 2) == drawn("##.. ##.. ::~~ ::~~")
    for wrong in ("###\n#$#", "\n"):
        with pytest.raises(Malformed):
            drawing_to_table(wrong, 2)


def test_donjon_has_rock_doors_and_stairs():
    table, dropped = read_map(FIXTURES / "cellar.tsv")
    assert " ".join(row[::3] for row in table.rows[::3]) == "####### #..+..# #..#+## #S##..# #...#.# #######"
    assert [(caption.at, caption.text) for caption in table.captions] == [((10, 13), ">")]
    assert ["portcullis" in note.key for note in dropped] == [True]


@pytest.mark.parametrize(
    "resaved",
    [
        CELLAR.replace("\t", ";"),
        CELLAR.replace("F", '"f" '),
        CELLAR.replace("\n", "\r\n") + "\r\n\r\n",
        "\n".join(line.rstrip() for line in CELLAR.split("\n")),
        "Level one\n\n" + CELLAR,
        "\t\t\nLevel one\t\t\n\t\t\n" + CELLAR + "\t\t\nMade on Friday\t\t\n",
        CELLAR.replace("\n", "\t\n"),
        CELLAR.replace("\n", "\t\tchecked\n"),
        "".join(f"{number}\t{line}" for number, line in enumerate(CELLAR.splitlines(keepends=True))),
    ],
)
def test_donjon_reads_the_same_after_an_editor(load, resaved):
    assert load(resaved).table == load(CELLAR).table


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Dear diary,\nnothing happened.", "not a map"),
        ("name\tsex\tage\nAna\tF\t30\n", "not a map"),
        ("# Notes\n\n- buy dice\n- paint the orcs\n\n---\n", "not a map"),
        ('{"cells": []}', "Universal VTT"),
        (("#" * 501 + "\n") * 2, "at most"),
    ],
)
def test_what_is_no_map_is_refused_with_the_reason(load, text, cause):
    with pytest.raises(Malformed) as caught:
        load(text)
    assert cause in caught.value.reason.args["reason"].key


def test_a_map_too_large_is_told_the_scale_that_fits(load):
    with pytest.raises(Malformed) as caught:
        load(("#" * 200 + "\n") * 2, 3)
    assert caught.value.reason.args["reason"].args["size"] == 2


def test_text_beside_a_donjon_map_is_reported(load):
    _portcullis, beside = load(CELLAR.replace("\t\n", "\t\tchecked\n", 2), 3).dropped[::2]
    assert (beside.key, beside.args) == ("map.columns", {"count": 1})


def test_a_lone_d_is_a_door_and_a_word_with_one_is_a_label(load):
    table = load("##DD#S#\n#.Den.D\n#######").table
    assert table.rows == ("##++#S#", "#.....+", "#######")
    assert [caption.text for caption in table.captions] == ["Den"]

import pytest

from tests.fights import Fight


@pytest.fixture
def room(tmp_path):
    path = tmp_path / "the old, cold room=2 (tsv).txt"
    path.write_text("#####\n#.?.#\n##+##\n")
    return path


@pytest.mark.parametrize(
    ("line", "width"),
    [("map {}", 15), ('map "{}"', 15), ("map {} scale=4", 20), ('carte échelle=2cm "{}"', 10)],
)
def test_a_map_resizes_the_table(room, line, width):
    assert Fight(line.format(room)).view["table"]["width"] == width


def test_only_the_narrator_reads_the_file_name_and_what_was_not_used(room):
    fight = Fight(f"map {room}")
    assert fight.log().splitlines() == [f"Map {room.name}: 15 × 9 cm", "Unknown marks became floor: ?"]
    assert fight.log("players") == ""


def test_a_new_map_tells_of_those_off_its_edge_or_in_its_walls(room):
    fight = Fight(f"add Ana at=50,50 | add Bia at=1,1 | add Caio at=4,4 | map {room}")
    assert [fight[name]["at"] for name in ("Ana", "Bia", "Caio")] == [None, [1, 1], [4, 4]]
    assert fight.log().endswith("taken off the table: Ana\nNow inside a wall or a shut door: Bia")


@pytest.mark.parametrize(
    ("line", "reason"),
    [("map {} scale=0", "scale: “0”"), ("map scale=3", "FILE is missing"), ("map {}.gone", "gone")],
)
def test_a_map_that_cannot_be_loaded_changes_nothing(room, line, reason):
    assert reason in Fight().refused(line.format(room))


@pytest.mark.parametrize("size", ["200x150", "200 × 150 cm", "200,150", "200 150"])
def test_resizing_keeps_the_ground(size):
    table = Fight(f"terrain water 119,89 | resize {size}").state.table
    assert (table.width, table.height, table.ground((119, 89)), table.ground((199, 149))) == (
        200,
        150,
        "~",
        ".",
    )


@pytest.mark.parametrize(
    ("size", "reason"), [("501x10", "1 to 500"), ("0x10", "1 to 500"), ("big", "not a size")]
)
def test_impossible_sizes(size, reason):
    assert reason in Fight().refused(f"resize {size}")


def test_cutting_the_table_names_all_that_falls_off():
    fight = Fight("add Ana at=50,50 | label 60,60 Well | resize 50x50")
    assert fight["Ana"]["at"] is None
    assert "removed: Well\nPast the new edge, and so taken off the table: Ana" in fight.log()
    assert fight.do("undo")["Ana"]["at"] == [50, 50]

"""Each limit that the manual states, at its figure and one past it."""

import json

import pytest

from tests.fights import Fight
from tests.shells import ultenor
from ultenor_tui.core.errors import Refusal
from ultenor_tui.exchange.maps import read_map
from ultenor_tui.exchange.rosters.grids import text_grid
from ultenor_tui.store.invitations import Invitation, require_sound


@pytest.mark.parametrize(
    ("most", "line"),
    [
        (500, lambda n: f"add {n - 1} Rat"),
        (1000, lambda n: f"roll {n}d6"),
        (1000, lambda n: f"roll 1d{n}"),
        (60, lambda n: "add " + "x" * n),
        (60, lambda n: "set Orc name=" + "x" * n),
        (80, lambda n: "effect Orc " + "x" * n),
        (4000, lambda n: "note " + "x" * n),
        (4000, lambda n: "set Orc notes=" + "x" * n),
        (8000, lambda n: "roll" + "d6".rjust(n - 4)),
        (1000, lambda n: f"effect Orc wet {n}"),
        (500, lambda n: f"resize {n}x{n}"),
    ],
)
def test_what_a_line_may_hold(most, line):
    fight = Fight("add Orc")
    assert str(most) in fight.refused(line(most + 1))
    assert fight.runner.submit(line(most)).step


def test_a_guests_name():
    require_sound(Invitation("a" * 24, "player"))
    with pytest.raises(Refusal, match="24"):
        require_sound(Invitation("a" * 25, "player"))


def padded(text, size):
    return (text + "\n").encode().ljust(size, b"\n")


def test_piped_text_is_refused_rather_than_cut_short():
    roster = "name,notes\nOrc,é"
    assert "10 MB" in ultenor("import", "-", given=padded(roster, 10_000_001)).err
    script = "add Orc".encode("utf-16").ljust(10_000_002, b"\0")
    assert "10 MB" in ultenor("run", "fight", given=script).err


@pytest.mark.parametrize(
    ("most", "roster"),
    [(20_000, lambda n: "name\n" + "Orc\n" * n), (500, lambda n: ",".join("x" * n))],
)
def test_a_rosters_rows_and_columns(most, roster):
    assert text_grid(roster(most), ",").rows
    with pytest.raises(Refusal, match=str(most)):
        text_grid(roster(most + 1), ",")


def test_a_maps_pieces_of_wall(tmp_path, monkeypatch):
    monkeypatch.setattr("ultenor_tui.exchange.maps.universal_vtt.MOST_WALL_PIECES", 3)

    def read(pieces):
        outline = [{"x": x, "y": 1} for x in range(pieces + 1)]
        file = {"resolution": {"map_size": {"x": 8, "y": 4}}, "line_of_sight": [outline]}
        (tmp_path / "map.uvtt").write_text(json.dumps(file))
        return read_map(tmp_path / "map.uvtt", 3).table

    assert "#" in "".join(read(3).rows)
    with pytest.raises(Refusal):
        read(4)


@pytest.mark.parametrize(
    ("most", "text", "command"),
    [(2_000_000, "###\n#.#\n###", "map"), (10_000_000, "name,forca\nOrc,3", "import")],
)
def test_a_files_size(most, text, command, tmp_path):
    def read(size):
        path = tmp_path / "file.txt"
        path.write_bytes(text.encode().ljust(size))
        return ultenor("run", "fight", given=f'map "{path}"') if command == "map" else ultenor("import", path)

    assert "too large" in read(most + 1).err
    assert "too large" not in read(most).err

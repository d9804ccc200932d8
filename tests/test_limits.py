"""Each limit that the manual states, at its figure and one past it."""

import pytest

from tests.fights import Fight
from tests.shells import ultenor
from ultenor_tui.core.errors import Refusal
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

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ultenor_tui.ui.drawing.surface import Surface
from ultenor_tui.ui.terminal.painter import Painter

from ultenor_tui.ui.text.lines import clipped, plain, width_of, wrapped
from ultenor_tui.ui.themes import load_theme

texts = st.text("ab çã龍 [/]", max_size=30)
inks = st.sampled_from(["", "heroes", "dim selected", "lit", "strong", "speech"])
lines = st.lists(st.tuples(texts, inks), max_size=4)
writes = st.lists(st.tuples(st.integers(-3, 20), st.integers(0, 3), texts, inks), max_size=6)


@given(lines, st.integers(0, 40))
def test_a_clipped_line_fits(line, width):
    assert width_of(clipped(line, width)) <= width


@given(lines, st.integers(4, 40))
def test_wrapping_fits_and_loses_no_letter(line, width):
    broken = wrapped(line, width, 1)
    assert all(width_of(each) <= width for each in broken)
    assert "".join(map(plain, broken)).replace(" ", "") == plain(line).replace(" ", "")


def test_drawing_stays_inside_its_part():
    surface = Surface(8, 2)
    surface.part(2, 1, 3, 5).write(-1, 0, "abcdef")
    assert surface.text() == "\n  bcd"


def shown_after(*frames, colours=2**24, ascii_only=False):
    screen = pyte.Screen(20, 4)
    painter = Painter(load_theme("ember"), colours, ascii_only)
    for frame in frames:
        pyte.Stream(screen).feed(painter.paint(frame))
    cells = [screen.buffer[y][x] for y in range(4) for x in range(20)]
    return [(c.data, c.bg) if c.data in (" ", "") else c for c in cells]


def frame_of(drawn):
    surface = Surface(20, 4)
    for write in drawn:
        surface.write(*write)
    return surface


@given(writes, writes)
def test_painting_the_changes_gives_the_same_screen_as_painting_it_all(first, second):
    assert shown_after(frame_of(first), frame_of(second)) == shown_after(frame_of(second))


def test_an_unchanged_frame_costs_nothing():
    painter = Painter(load_theme("ember"), 256, False)
    assert painter.paint(frame_of([(0, 0, "Ana", "heroes")]))
    assert painter.paint(frame_of([(0, 0, "Ana", "heroes")])) == ""


@pytest.mark.parametrize(
    ("colours", "present", "absent"), [(2**24, "38;2;", "38;5;"), (256, "38;5;", "38;2;"), (16, "[0;", "38;")]
)
def test_colours_are_those_that_the_terminal_has(colours, present, absent):
    painted = Painter(load_theme("ember"), colours, False).paint(frame_of([(0, 0, "Ana", "heroes")]))
    assert present in painted
    assert absent not in painted


def test_ascii_mode_writes_only_ascii():
    painted = Painter(load_theme("ember"), 16, True).paint(frame_of([(0, 0, "▶ João ●○ −2 龍", "")]))
    assert painted.isascii()
    assert "> Joao *o -2 ? " in painted


def test_with_256_colours_a_dark_brown_stays_dark():
    painted = Painter(load_theme("ember"), 256, False).paint(frame_of([(0, 0, "Ana", "selected")]))
    assert "48;5;237" in painted

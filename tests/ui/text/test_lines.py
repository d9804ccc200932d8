from hypothesis import given
from hypothesis import strategies as st

from ultenor_tui.ui.text.lines import clipped, plain, width_of, wrapped

texts = st.text("ab çã龍 [/]", max_size=30)
inks = st.sampled_from(["", "heroes", "dim selected", "lit", "strong", "speech"])
lines = st.lists(st.tuples(texts, inks), max_size=4)


@given(lines, st.integers(0, 40))
def test_a_clipped_line_fits(line, width):
    assert width_of(clipped(line, width)) <= width


@given(lines, st.integers(4, 40))
def test_wrapping_fits_and_loses_no_letter(line, width):
    broken = wrapped(line, width, 1)
    assert all(width_of(each) <= width for each in broken)
    assert "".join(map(plain, broken)).replace(" ", "") == plain(line).replace(" ", "")

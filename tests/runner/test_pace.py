import pytest

from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner import seats


def taken(limit, line):
    """How many get through, one upon another."""
    for count in range(1000):
        try:
            limit.count(line)
        except Refusal:
            return count
    return None


@pytest.mark.parametrize(("line", "burst", "ten_seconds_on"), [("next", 30, 5), ("say " + "a" * 996, 5, 1)])
def test_a_burst_and_then_a_steady_pace(monkeypatch, line, burst, ten_seconds_on):
    now = 0.0
    monkeypatch.setattr(seats, "monotonic", lambda: now)
    limit = seats.Pace()
    assert taken(limit, line) == burst
    now += 10
    assert taken(limit, line) == ten_seconds_on
    now += 3600
    assert taken(limit, line) == burst

"""The day and the hour. They are only a way to read the clock, so setting them moves no timer."""

from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.events import EncounterSet
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.words import Phrase, Words

HOUR, DAY = 3600, 86400
NIGHT = 8 * HOUR
DATE = Phrase("date", "Day {day}, {hour}")


def day_and_time(state: State) -> tuple[int, int] | None:
    """The day, from 1, and the seconds since its midnight. None until the campaign has an hour."""
    if state.first_midnight is None:
        return None
    days, seconds = divmod(state.clock - state.first_midnight, DAY)
    return days + 1, seconds


def hour_face(seconds: int) -> str:
    """Such as `08:30`."""
    return f"{seconds // HOUR:02}:{seconds % HOUR // 60:02}"


def date_of(state: State) -> Words:
    now = day_and_time(state)
    return DATE(day=now[0], hour=hour_face(now[1])) if now else ""


def set_date(play: Play, time: int, day: int | None = None) -> Rule[None]:
    """Without a day, it stays the one that it is."""
    today, _time = day_and_time(play.state) or (1, 0)
    yield EncounterSet("first_midnight", play.state.clock - ((day or today) - 1) * DAY - time)

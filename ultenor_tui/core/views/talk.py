"""What people say to each other at the table, as the log holds it."""

from collections.abc import Iterable

from ultenor_tui.core.state.events import Event, Said
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import Phrase

PINGS = Phrase("ping", "{name} points at {place}")


def ping_in(events: Iterable[Event]) -> Point | None:
    said = (each.text for each in events if isinstance(each, Said) and each.text.key == PINGS.key)
    for text in said:
        x, y = str(text.args["place"]).split(",")
        return int(x), int(y)
    return None

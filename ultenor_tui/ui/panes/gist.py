"""What matters most in a step that is too long to read, such as a horde's attack."""

from collections.abc import Sequence

from ultenor_tui.core.log import Entry
from ultenor_tui.core.text import Words, _n
from ultenor_tui.ui.drawing.voice import Voice

_GRAVE = ("death", "rout", "wound")
_WEIGHTIEST_FIRST = ("turn", *_GRAVE, "round", "warning")


def is_grave(entry: Entry) -> bool:
    return entry.tone in _GRAVE


def tally(entries: Sequence[Entry]) -> Words:
    outcomes = [entry.outcome for entry in entries if entry.outcome]
    if len(outcomes) < 2:
        return ""
    passed = sum(outcome.success for outcome in outcomes)
    return _n(
        "{count} of {rolls} rolls succeeds",
        "{count} of {rolls} rolls succeed",
        count=passed,
        rolls=len(outcomes),
    )


def gist(voice: Voice, entries: Sequence[Entry], most: int) -> list[Entry]:
    """The weightiest lines, in their order. Of several alike about one combatant, the last speaks for all."""
    news = [(place, entry) for place, entry in enumerate(entries) if entry.tone in _WEIGHTIEST_FIRST]
    news.sort(key=lambda item: (_WEIGHTIEST_FIRST.index(item[1].tone), -item[0]))
    kept: dict[object, int] = {}
    for place, entry in news:
        if len(kept) >= most:
            break
        subject = next((name.id for _text, name in voice.pieces(entry.words) if name), None)
        kept.setdefault(place if subject is None else (entry.tone, subject), place)
    return [entries[place] for place in sorted(kept.values())]

"""What matters most in a step that is too long to read, such as a horde's attack."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from ultenor_tui.core.text.words import Name, Text, Words, _, _n, mentioned
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.voice import LEAST_FOLDED, Voice, kind_of, numbers_of

_MOST_KEPT = 200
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


class Folds:
    """Keeps the steps lately folded, since a few lines in sight may stand for thousands."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[object, list[Entry]]] = {}

    def of(self, voice: Voice, view: View, number: int) -> list[Entry]:
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()
        source = (voice, entries := view.log(number))
        if number not in self._kept or self._kept[number][0] != source:
            self._kept[number] = source, folded(voice, entries)
        return self._kept[number][1]


def folded(voice: Voice, entries: list[Entry]) -> list[Entry]:
    """Lines in a row that differ only in whom they begin with become one."""
    if len(entries) < LEAST_FOLDED:
        return entries
    lines: list[Entry] = []
    for _pattern, alike in groupby(entries, key=_pattern_of):
        run = list(alike)
        names = [name for entry in run if (name := _subject(entry))]
        if len(set(names)) == len(run) >= LEAST_FOLDED and _begins_with(voice, run[0], names[0]):
            kind = Name(names[0].id, kind_of(names[0]))
            each = _("Each {kind} ({numbers})", kind=kind, numbers=numbers_of(names))
            run = [Entry(_swapped(run[0].words, names[0], each), run[0].tone, run[0].secret)]
        lines += run
    return lines


def _subject(entry: Entry) -> Name | None:
    """A roll, or an offer, always keeps its own line."""
    name = None if entry.outcome or entry.offer else next(mentioned(entry.words), None)
    return name if kind_of(name) else None


def _pattern_of(entry: Entry) -> object:
    name = _subject(entry)
    return name and (_swapped(entry.words, name, kind_of(name)), entry.tone, entry.secret)


def _begins_with(voice: Voice, entry: Entry, name: Name) -> bool:
    return next((named for text, named in voice.pieces(entry.words) if text), None) == name


def _swapped(words: Any, name: Name, stand_in: Words) -> Any:
    if isinstance(words, Text):
        return type(words)(
            words.key, {key: _swapped(each, name, stand_in) for key, each in words.args.items()}
        )
    if isinstance(words, tuple):
        return tuple([_swapped(each, name, stand_in) for each in words])
    return stand_in if words == name else words

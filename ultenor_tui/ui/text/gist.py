"""A step in fewer lines: those that are alike said once, and what matters most when it is still too long."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from ultenor_tui.core.game import sentences_of
from ultenor_tui.core.text.words import Name, Text, Words, _, gender_of, mentioned
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.sentences.sentence import GRAVE, Sentence
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.text.voice import LEAST_FOLDED, Voice, kind_of, numbers_of

_WEIGHTIEST_FIRST = ("turn", *GRAVE, "round", "warning")


def gist(sentences: Sequence[Sentence], most: int) -> list[Sentence]:
    """The weightiest, in their order."""
    news = [place for place, each in enumerate(sentences) if each.tone in _WEIGHTIEST_FIRST]
    news.sort(key=lambda place: (_WEIGHTIEST_FIRST.index(sentences[place].tone), -place))
    return [sentences[place] for place in sorted(news[:most])]


def folded(voice: Voice, view: View, entries: Sequence[Entry]) -> list[Sentence]:
    """A step's sentences. Those in a row that differ only in whom they begin with become one."""
    told: list[Sentence] = []
    for _pattern, alike in groupby(sentences_of(view.game, entries), key=_pattern_of):
        run = list(alike)
        names = [name for each in run if (name := _subject(each))]
        if len(set(names)) == len(run) >= LEAST_FOLDED and _begins_with(voice, run[0], names[0]):
            kind = Name(names[0].id, kind_of(names[0]), gender_of(tuple(names)))
            each = _("Each {kind} ({numbers})", kind=kind, numbers=numbers_of(names))
            saved = tuple([entry for sentence in run for entry in sentence.entries])
            run = [replace(run[0], words=_swapped(run[0].words, names[0], each), entries=saved)]
        told += run
    return told


def _subject(sentence: Sentence) -> Name | None:
    """A roll, or an offer, always keeps its own line."""
    stands_alone = any(entry.outcome or entry.offer for entry in sentence.entries)
    name = None if stands_alone else next(mentioned(sentence.words), None)
    return name if kind_of(name) else None


def _pattern_of(sentence: Sentence) -> object:
    name = _subject(sentence)
    return name and (_swapped(sentence.words, name, kind_of(name)), sentence.tone, sentence.entries[0].secret)


def _begins_with(voice: Voice, sentence: Sentence, name: Name) -> bool:
    return next((named for text, named in voice.pieces(sentence.words) if text), None) == name


def _swapped(words: Any, name: Name, stand_in: Words) -> Any:
    if isinstance(words, Text):
        return type(words)(
            words.key, {key: _swapped(each, name, stand_in) for key, each in words.args.items()}
        )
    if isinstance(words, tuple):
        return tuple([_swapped(each, name, stand_in) for each in words])
    return stand_in if words == name else words

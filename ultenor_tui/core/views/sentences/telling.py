"""From a step's saved lines to its sentences."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from ultenor_tui.core.text.words import Text
from ultenor_tui.core.views.log import CAMPS, MARCHES, Entry
from ultenor_tui.core.views.log_parts import (
    LogLine,
    Part,
    parts_of,
    shared_part,
)
from ultenor_tui.core.views.sentences.sentence import Sentence
from ultenor_tui.core.views.sentences.sorting import Sorter
from ultenor_tui.core.views.sentences.summing_up import by_use, summed_up, use_of_power

Narrate: TypeAlias = Callable[[LogLine], Part | None]


def sentences(narrate: Narrate, entries: Iterable[Entry]) -> list[Sentence]:
    step, (summaries, entries) = Sorter(), _summary_apart(list(entries))
    for entry in entries:
        line = LogLine(entry)
        # An offer is waiting for a key, so it must stay in sight.
        step.take(entry, line, None if entry.offer else narrate(line) or shared_part(line))
    before, *uses = by_use(step.finished())
    return summaries + summed_up(before) + [each for actions in uses for each in use_of_power(*actions)]


def _summary_apart(entries: list[Entry]) -> tuple[list[Sentence], list[Entry]]:
    """A march or a night as one sentence, and the lines that it does not stand for."""
    for place, summary in enumerate(entries):
        head = parts_of(summary.words)[0]
        if isinstance(head, Text) and head.key in (MARCHES.key, CAMPS.key):
            working = [each for each in entries[:place] if not (each.secret or each.offer)]
            apart = [each for each in entries[:place] if each.secret or each.offer]
            return [Sentence(summary.words, (*working, summary))], apart + entries[place + 1 :]
    return [], entries

"""A recording as the page's data: for each step, only what changed, with each value written once.

A scene maps keys to what is on show. A frame is `[changes, lines, trails, aims]`: `changes` is a flat list
of key and value, both as places in the pool, and a null value removes its key. film.js reads it back.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import msgspec

from ultenor_tui.core.game import sentences_of
from ultenor_tui.core.rules.placement import base_size
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Cell, Words, mentioned
from ultenor_tui.core.views.descriptions import effect_words, effects_of, headline, owed_words, standing_of
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.sentences import SIGNS, Sentence
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.export.recording import Recording


class Film:
    def __init__(self, recording: Recording, translate: Translator) -> None:
        self._recording, self._translate = recording, translate
        self._pool: dict[bytes, int] = {}
        self._cast: dict[int, int] = {}
        """The page's own number for each combatant. A gap in the save's ids would betray a hidden one."""
        self._scene: dict[str, Any] = {}

    def packed(self) -> dict[str, Any]:
        frames = []
        before: View | None = None
        for position, view in enumerate(self._recording.views()):
            changes = self._changes(view, before)
            entries, retracted = self._recording.lines(position), self._recording.is_retracted(position)
            told = sentences_of(view.game, entries)
            lines = [self._pooled(line) for each in told for line in self._lines(view, each, retracted)]
            frame: list[list[Any]] = [changes, lines, view.trails, list(_aims(view, entries))]
            while frame and not frame[-1]:
                frame.pop()
            frames.append(frame)
            before = view
        return {"pool": list(map(msgspec.Raw, self._pool)), "frames": frames}

    def _changes(self, view: View, before: View | None) -> list[int]:
        scene = dict(self._on_show(view))
        if before is None or view.state.table != before.state.table:
            scene.update(self._ground(view.state.table))
        else:
            scene.update({key: value for key, value in self._scene.items() if key.startswith("table")})
        changed = {key: value for key, value in scene.items() if self._scene.get(key) != value}
        changed |= {key: None for key in self._scene if key not in scene}
        self._scene = scene
        return [self._pooled(self._worded(part)) for pair in changed.items() for part in pair]

    def _on_show(self, view: View) -> Iterator[tuple[str, Any]]:
        """Words stay untranslated here, because few of them change from one step to the next."""
        state, game = view.state, view.game
        yield "headline", Cell(headline(view))
        yield "lineup", [self._number(who) for who in view.lineup]
        yield "active", [self._number(who) for who in view.lineup if state.has_turn(who) and not who.out]
        yield "due", [[*map(Cell, (owed.who.name, *owed_words(view, owed)))] for owed in view.owed_rolls]
        if state.current and view.knows(state.current):
            yield "details", [list(map(_as_cell, line)) for line in game.details(state, state.current)]
        for who in view.lineup:
            number = self._number(who)
            effects = [Cell(effect_words(view, each), "note") for each in effects_of(who)]
            looks = who.side, base_size(who), bool(who.out), who.visible
            yield f"who{number}", [who.name, who.label, who.initiative, *looks]
            yield f"pips{number}", game.action_pips(state, who) if state.fighting and not who.out else None
            yield f"state{number}", [*standing_of(view, who), *effects]
            yield f"at{number}", who.at

    def _ground(self, table: Table) -> Iterator[tuple[str, Any]]:
        captions = [[*caption.at, caption.text, caption.secret] for caption in table.captions]
        yield "table", [table.width, table.height, captions]
        for y, row in enumerate(table.rows):
            yield f"table{y}", _Row(row)

    def _lines(self, view: View, sentence: Sentence, retracted: bool) -> Iterator[list[Any]]:
        """The sentence, then its working, each as its classes and runs. Names take their side's colour."""
        state, is_secret = view.state, all(entry.secret for entry in sentence.entries)
        pieces: list[tuple[str, str]] = [
            (state.combatants[name.id].side if name and name.id in state.combatants else "", piece)
            for piece, name in self._translate.pieces(sentence.words)
        ]
        if favour := sentence.favour(state):
            pieces.insert(0, ("", f"{SIGNS[favour]} "))
        if sentence.dice:
            pieces.append(("dice", f" {self._translate(sentence.dice)}"))
        yield self._line(sentence.ink(state), is_secret, retracted, pieces)
        for entry in sentence.working:
            yield self._line("working", entry.secret, retracted, [("", self._translate(entry.words))])

    def _line(self, kind: str, secret: bool, retracted: bool, pieces: list[tuple[str, str]]) -> list[Any]:
        classes = [kind, "secret" * secret, "retracted" * retracted]
        runs = [("".join(piece for _side, piece in run), side) for side, run in groupby(pieces, _side_of)]
        return [" ".join(filter(None, classes)), *(self._pooled(run) for run in runs if run[0])]

    def _worded(self, value: Any) -> Any:
        if isinstance(value, _Row):
            return [[ground, len(list(run))] for ground, run in groupby(value)]
        if isinstance(value, Cell):
            return [self._translate(value.words), value.ink]
        if isinstance(value, list):
            return [self._worded(each) for each in value]
        return self._translate(value) if isinstance(value, str) else value

    def _pooled(self, value: Any) -> int:
        return self._pool.setdefault(msgspec.json.encode(value), len(self._pool))

    def _number(self, who: Combatant) -> int:
        return self._cast.setdefault(who.id, len(self._cast))


class _Row(str):
    """A row of ground, which is written as runs."""


def _side_of(piece: tuple[str, str]) -> str:
    return piece[0]


def _as_cell(part: Cell | Words) -> Cell:
    return part if isinstance(part, Cell) else Cell(part)


def _aims(view: View, entries: Iterable[Entry]) -> Iterator[list[Any]]:
    """From whoever rolled to whomever the test names, and whether it succeeded."""
    everyone = view.state.combatants
    for outcome in filter(None, (entry.outcome for entry in entries)):
        roller = everyone.get(outcome.who.id)
        for name in mentioned(outcome.odds.title):
            target = everyone.get(name.id)
            if roller and roller.at and target and target.at and target.at != roller.at:
                yield [roller.at, target.at, outcome.success]

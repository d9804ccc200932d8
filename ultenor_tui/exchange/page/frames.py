"""A view as the page draws it, in one viewer's language. static/types.d.ts gives the same shapes.

A scene maps keys to what is on show, so that a step need send only the keys that it changed.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeAlias

from msgspec import Struct

from ultenor_tui.core.game import sentences_of, whole_game
from ultenor_tui.core.rules.placement import base_size
from ultenor_tui.core.rules.powers.writing import described, stock_of
from ultenor_tui.core.state.state import Combatant, Effect, State
from ultenor_tui.core.table.terrain import Point, Table
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import PRIVATE, Cell, Text, Words, _, joined, mentioned
from ultenor_tui.core.values.fields import JOTTINGS, NOTES, TABLE
from ultenor_tui.core.values.power import held_by
from ultenor_tui.core.views.descriptions import (
    effect_words,
    effects_of,
    headline,
    owed_words,
    standing_of,
    vitals_of,
    weapon_facts,
)
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.sentences.sentence import SIGNS, Sentence
from ultenor_tui.core.views.view import View

Run: TypeAlias = tuple[str, str]
"""Some text, and its ink."""
Fact: TypeAlias = tuple[str, Run]
"""A label, which may be empty, and its value."""


class Line(Struct, frozen=True, array_like=True):
    kinds: str
    """Its tone or `working`, then any of `secret`, `partly-secret` and `retracted`."""
    runs: list[Run]


class Sheet(Struct, frozen=True):
    name: str
    vitals: list[Fact]
    parts: list[tuple[str, list[Fact]]]
    """Each under its title."""


class Painter:
    """It remembers what it has given, so each browser or file needs its own."""

    def __init__(self, translate: Translator) -> None:
        self._translate = translate
        self._numbers: dict[int, int] = {}
        self._scene: dict[str, object] = {}

    def number(self, who: Combatant) -> int:
        """The page's own. A gap in the save's ids would betray a hidden combatant."""
        return self._numbers.setdefault(who.id, len(self._numbers))

    def changes(self, view: View) -> dict[str, object]:
        """The keys whose values differ from last time's. None removes a key."""
        before = self._scene
        self._scene = scene = {key: value for key, value in self._on_show(view) if value is not None}
        changed = {key: self._worded(value) for key, value in scene.items() if before.get(key) != value}
        return changed | {key: None for key in before if key not in scene}

    def lines(self, view: View, entries: Iterable[Entry], retracted: bool = False) -> list[Line]:
        """Each sentence, followed by its working."""
        lines = []
        for sentence in sentences_of(view.game, entries):
            kinds = _kinds(sentence.ink(view.state), sentence.entries, retracted)
            lines.append(Line(kinds, self._said(view.state, sentence)))
            for entry in sentence.working:
                lines.append(Line(_kinds("working", (entry,), retracted), [self.run(entry.words)]))
        return lines

    def sheet(self, view: View, who: Combatant) -> Sheet:
        def facts(rows: Iterable[tuple[Words, Cell | Words]]) -> list[Fact]:
            return [(self._translate(label), self.run(value)) for label, value in rows]

        parts: dict[str, list[Fact]] = {}
        for title, label, value in _sheet_rows(view, who) if view.knows(who) else ():
            parts.setdefault(self._translate(title), []).extend(facts([(label, value)]))
        vitals = facts((label, cell) for label, cell in vitals_of(view, who) if cell.words)
        return Sheet(self._translate(who.name), vitals, list(parts.items()))

    def run(self, part: Cell | Words) -> Run:
        if isinstance(part, Cell):
            return self._translate(part.words), "" if part.ink == "plain" else part.ink
        return self._translate(part), ""

    def _on_show(self, view: View) -> Iterator[tuple[str, object]]:
        """Words stay untranslated here, because few of them change from one step to the next."""
        state, game = view.state, view.game
        yield "title", _Words(state.title or _("Encounter"))
        yield "headline", _Words(headline(view))
        yield "lineup", [self.number(who) for who in view.lineup]
        yield "active", [self.number(who) for who in view.lineup if state.has_turn(who) and not who.out]
        yield "due", list(_dues(view))
        if state.current and view.knows(state.current):
            yield "details", [list(map(_as_cell, line)) for line in game.details(state, state.current)]
        for who in view.lineup:
            yield from self._combatant(view, who)
        if has_map(state):
            yield from _ground(state.table)
            yield "ruler", _ruler(view)
            yield "ping", view.ping
            yield "trails", view.trails or None
            yield "aims", list(_aims(view)) or None

    def _combatant(self, view: View, who: Combatant) -> Iterator[tuple[str, object]]:
        state, game, number = view.state, view.game, self.number(who)
        looks = who.side, base_size(who), bool(who.out), who.visible
        yield f"who{number}", [who.name, who.label, who.initiative, *looks]
        if state.fighting and not who.out:
            meaning = game.actions_left(state, who) if view.knows(who) else ""
            yield f"pips{number}", [game.action_pips(state, who), _Words(meaning)]
        yield f"state{number}", [*standing_of(view, who), *(_effect(view, each) for each in effects_of(who))]
        yield f"at{number}", who.at

    def _said(self, state: State, sentence: Sentence) -> list[Run]:
        """Names take their side's colour."""
        pieces: list[Run] = [
            (piece, state.combatants[name.id].side if name and name.id in state.combatants else "")
            for piece, name in self._translate.pieces(sentence.words)
        ]
        if favour := sentence.favour(state):
            pieces.insert(0, (f"{SIGNS[favour]} ", ""))
        if sentence.dice:
            pieces.append((f" {self._translate(sentence.dice)}", "dice"))
        runs = groupby((piece for piece in pieces if piece[0]), lambda piece: piece[1])
        return [("".join(text for text, _ink in run), ink) for ink, run in runs]

    def _worded(self, value: object) -> object:
        if isinstance(value, _Row):
            return [[ground, len(list(run))] for ground, run in groupby(value)]
        if isinstance(value, Cell):
            return self.run(value)
        if isinstance(value, _Secret):
            return self._translate(value.words), "secret"
        if isinstance(value, _Words):
            return self._translate(value.words)
        if isinstance(value, list):
            return [self._worded(each) for each in value]
        return self._translate(value) if isinstance(value, str) else value


def has_map(state: State) -> bool:
    """With real miniatures there is nothing to draw, unless the narrator places people all the same."""
    return TABLE.of(state) != "physical" or any(who.at for who in state.combatants.values())


class _Row(str):
    """A row of ground, which is written as runs."""


class _Words(Struct, frozen=True):
    words: Words


class _Secret(Struct, frozen=True):
    words: Words


def _as_cell(part: Cell | Words) -> Cell:
    return part if isinstance(part, Cell) else Cell(part)


def _effect(view: View, effect: Effect) -> Cell | _Secret:
    words = effect_words(view, effect)
    return _Secret(words) if effect.secret else Cell(words, "note")


def _dues(view: View) -> Iterator[list[Cell | _Secret]]:
    for owed in view.owed_rolls:
        test, *rest = owed_words(view, owed)
        is_secret = all(entry.secret for entry in owed.entries)
        yield [
            Cell(owed.who.name, owed.who.side),
            _Secret(test) if is_secret else Cell(test),
            *map(Cell, rest),
        ]


def _ground(table: Table) -> Iterator[tuple[str, object]]:
    captions = [[*caption.at, caption.text, caption.secret] for caption in table.captions]
    yield "table", [table.width, table.height, captions]
    for y, row in enumerate(table.rows):
        yield f"row{y}", _Row(row)


def _ruler(view: View) -> list[object]:
    """Two bases make a round figure in a game's own unit, such as 10 feet."""
    unit, per_cm = view.game.own_unit() or ("cm", 1)
    cm = 10 if unit == "cm" else 6
    return [cm, f"{round(cm * per_cm, 1):g} {unit}"]


def _aims(view: View) -> Iterator[tuple[Point, Point, bool]]:
    """From whoever rolled to whomever the test names, and whether it succeeded."""
    everyone = view.state.combatants
    for outcome in filter(None, (entry.outcome for entry in view.latest)):
        roller = everyone.get(outcome.who.id)
        for name in mentioned(outcome.odds.title):
            target = everyone.get(name.id)
            if roller and roller.at and target and target.at and target.at != roller.at:
                yield roller.at, target.at, outcome.success


def _kinds(tone: str, entries: tuple[Entry, ...], retracted: bool) -> str:
    if all(entry.secret for entry in entries):
        secrecy = "secret"
    else:
        secrecy = "partly-secret" * any(entry.secret or _has_private(entry.words) for entry in entries)
    return " ".join(filter(None, (tone, secrecy, "retracted" * retracted)))


def _has_private(words: object) -> bool:
    if isinstance(words, Text):
        return words.key == PRIVATE or _has_private(tuple(words.args.values()))
    return isinstance(words, tuple) and any(map(_has_private, words))


def _sheet_rows(view: View, who: Combatant) -> Iterator[tuple[Words, Words, Cell | Words]]:
    """A title, a label and a value each. What is blank is left out."""
    prose = (JOTTINGS, NOTES)
    yield from ((field.label, "", text) for field in prose if (text := field.on(who)))
    for effect in effects_of(who):
        yield _("Effects"), "", effect_words(view, effect)
    for name, values in who.sheet.get("weapons", {}).items() if view.game.weapon_fields else ():
        yield _("Weapons"), name, weapon_facts(view, values)
    rules = whole_game(view.game).powers
    for power in held_by(who):
        facts = joined(described(rules, view.state, power), power.notes, by=". ")
        name = joined(power.name, stock_of(rules, power), by=" · ")
        yield _("Items") if power.is_item else _("Powers"), name, Cell(facts, "dim")
    sheet = view.game.full_sheet(view.state, who)
    for field in view.game.sheet_fields(view.state):
        value = sheet.get(field.id, field.default)
        if field not in prose and value is not None and (shown := field.kind.show(value)):
            cell = Cell(shown, "dim" if value == field.default else "strong")
            yield field.section or _("Other"), field.label, cell

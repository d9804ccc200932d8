"""A pack's `[stat_block]` made ready: its patterns compiled, and what they find turned into values."""

import re
import time
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from ultenor_tui.api.kinds import (
    DiceExpression,
    Harm,
    Kind,
    Malformed,
    OneOf,
    Several,
    Whole,
    Wording,
    conditions_of,
)
from ultenor_tui.api.powers import Amount, Power
from ultenor_tui.api.sheets import Field
from ultenor_tui.api.state import State, Value, Values
from ultenor_tui.api.words import Text, _, fold_key, joined
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.importing import patterns
from ultenor_tui.systems.packs.importing.patterns import Match, Pattern, without
from ultenor_tui.systems.packs.rulebook import BookedGame, text_of

LONGEST_BLOCK = 30_000
PICKED = "powers"
"""In `traits`, the name that stands for a list of ready-made powers."""
INLINE_SHAPES = {"name": patterns.TITLE, "text": patterns.ASIDE}


class Clock:
    """A pattern is quick, but a pack may have thousands."""

    def __init__(self, seconds: float) -> None:
        self._end = time.thread_time() + seconds

    def check(self) -> None:
        if time.thread_time() > self._end:
            raise Malformed(_("This game's patterns take too long to read this text."))


def require_short(length: int, most: int = LONGEST_BLOCK) -> None:
    if length > most:
        raise Malformed(_("The text is longer than {most} characters.", most=most))


class Rule(NamedTuple):
    match: Pattern
    unless: Pattern | None
    values: Values
    heads: int


class Subject:
    """The fields of a sheet, a weapon or a power, as patterns read them."""

    def __init__(self, fields: Iterable[Field], **kinds: Kind) -> None:
        self.kinds = {each.id: each.kind for each in fields} | kinds
        self.shapes = {id_: _shape(kind) for id_, kind in self.kinds.items()}

    def rule(self, reading: str | declared.Reading) -> Rule:
        """Raises `Malformed` if it is unsound."""
        reading = declared.Reading(match=reading) if isinstance(reading, str) else reading
        unless = Pattern(reading.unless) if reading.unless else None
        return Rule(Pattern(reading.match, self.shapes), unless, self.given(reading.set), reading.heads)

    def given(self, values: Mapping[str, declared.Source]) -> Values:
        for key in values.keys() - self.kinds.keys():
            raise Malformed(_("Nothing here is called “{name}”.", name=key))
        return {key: self.kinds[key].read(text_of(value)) for key, value in values.items()}

    def values_in(self, found: Match, remarks: list[Text]) -> Values:
        values: Values = {}
        for key, text in found.values.items():
            try:
                values[key] = self._value(key, text, remarks)
            except Malformed as fault:
                remarks.append(joined(key, fault.reason, by=": "))
        return values

    def _value(self, key: str, text: str, remarks: list[Text]) -> Value:
        kind = self.kinds[key]
        if isinstance(kind, Several):
            items = [each.strip(" .\0") for each in re.split("[,;]", text) if each.strip(" .\0")]
            if unknown := [each for each in items if not kind.kind.fits(each)]:
                remarks.append(joined(key, _("Passed over: {names}", names=unknown), by=": "))
            return [kind.kind.read(each) for each in items if each not in unknown]
        return kind.read(re.sub("[ ,]", "", text) if self.shapes[key] is patterns.NUMBER else text)


class Read(NamedTuple):
    values: Values
    rest: str
    """The text, without what was read."""
    rules: list[Rule]
    """Those that were found."""


class Readings:
    def __init__(self, game: BookedGame) -> None:
        assert game.book.pack.stat_block is not None
        self.game, self.layout, self.state = game, game.book.pack.stat_block, State(game.id)
        powers = game.powers.fields(self.state)
        self.sheet, self.weapon = Subject(game.fields), Subject(game.weapon_fields)
        self.power = Subject(powers, **{Power.effect.id: conditions_of(game)})
        spent = [each for each in powers if each.id in (Power.uses.id, Power.cost.id)]
        self.traits = Subject((*spent, *game.fields), **{PICKED: Several(Wording(200))})
        self.clock = Clock(0)
        self._rules: dict[str, list[Rule]] = {}
        self._patterns: dict[str, Pattern] = {}

    @cached_property
    def ready_names(self) -> dict[str, str]:
        return {fold_key(name): name for name in self.game.powers.ready_made()}

    def rules(self, section: str) -> list[Rule]:
        """Those of `sheet`, `traits`, `weapon` or `power`."""
        if section not in self._rules:
            self._rules[section] = list(map(getattr(self, section).rule, getattr(self.layout, section)))
        return self._rules[section]

    def pattern(self, source: str, shapes: Mapping[str, str] = {}) -> Pattern:
        if source not in self._patterns:
            self._patterns[source] = Pattern(source, shapes)
        return self._patterns[source]

    def reworded(self, text: str) -> str:
        for source, instead in self.layout.replace.items():
            self.clock.check()
            pieces, end = [], 0
            for found in self.pattern(source).all_in(text):
                pieces += [text[end : found.spans[0][0]], instead]
                end = found.spans[-1][1]
            text = "".join([*pieces, text[end:]])
            require_short(len(text), 2 * LONGEST_BLOCK)
        return text

    def read(self, section: str, text: str, remarks: list[Text]) -> Read:
        """The first pattern to give a field has its way, but lists grow. One that gives none erases."""
        values, rest, used = Values(), text, list[Rule]()
        for rule in self.rules(section):
            self.clock.check()
            found = rule.match.search(rest)
            if found is None or (rule.unless and rule.unless.search(text)):
                continue
            given = getattr(self, section).values_in(found, remarks) | rule.values
            if given and all(key in values and not isinstance(given[key], list) for key in given):
                continue
            for key, value in given.items():
                if isinstance(value, list):
                    values[key] = list(dict.fromkeys([*values.get(key, ()), *value]))
                values.setdefault(key, value)
            for each in [found] if given else list(rule.match.all_in(rest)):
                rest = without(rest, each)
            used.append(rule)
        return Read({key: value for key, value in values.items() if value != []}, rest, used)


def _shape(kind: Kind) -> str:
    if isinstance(kind, OneOf):
        return patterns.words(name for each in kind.members for name in (kind.write(each.value), *each.names))
    if isinstance(kind, Whole):
        return patterns.NUMBER
    if isinstance(kind, DiceExpression | Amount | Harm):
        return patterns.DICE
    return patterns.LINE if isinstance(kind, Several) else patterns.WORD

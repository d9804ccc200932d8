"""Figures that no source gives. They ship as TOML, a user may replace any, and a save embeds them."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import msgspec

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.state.state import State, Values
from ultenor_tui.core.text.spelling import with_suggestion
from ultenor_tui.core.text.words import Text, Words, _

Figures = TypeVar("Figures")


class HouseValues(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a game's house values. A ValueError from `__post_init__` is reported with its key."""


class MissingChart(NamedTuple):
    """A chart that the book names but does not print. Its rows are texts, under a dotted key."""

    key: str
    title: Words
    rows: Sequence[int | str]


class House(Generic[Figures]):
    def __init__(self, path: Path, shape: type[Figures], missing: Sequence[MissingChart] = ()) -> None:
        self.path, self._shape, self.missing = path, shape, missing
        self._latest: tuple[Values, Figures] | None = None

    @cached_property
    def shipped(self) -> Values:
        return msgspec.toml.decode(self.path.read_bytes(), type=dict)

    def of(self, state: State) -> Figures:
        """The values in force. Any that are newer than the save are as shipped."""
        if self._latest is None or self._latest[0] is not state.house:
            try:
                figures = msgspec.convert(state.house, self._shape)
            except msgspec.ValidationError:
                figures = msgspec.convert(self.amended(state.house), self._shape)
            self._latest = (state.house, figures)
        return self._latest[1]

    def amended(self, changes: Values) -> Values:
        """The shipped values with a user's changes, checked."""
        merged = _merged(self.shipped, changes)
        try:
            checked: Values = msgspec.to_builtins(msgspec.convert(merged, self._shape, strict=False))
        except msgspec.ValidationError as error:
            raise Malformed(self._explain(str(error))) from None
        return msgspec.json.decode(msgspec.json.encode(checked), type=dict)

    def _explain(self, message: str) -> Text:
        cause, _at, where = message.partition(" - at `$")
        key = where.strip("`.").replace("[...]", ".*")
        if unknown := re.fullmatch("Object contains unknown field `(.*)`", cause):
            reason = _("{key}: there is no such house value.", key=f"{key}.{unknown[1]}".lstrip("."))
            return with_suggestion(reason, unknown[1], _keys(self.shipped))
        if missing := re.fullmatch("Object missing required field `(.*)`", cause):
            return _("{key}: “{field}” is missing.", key=key, field=missing[1])
        return _("{key}: the value will not do ({cause}).", key=key, cause=cause.replace("`", ""))


def _merged(base: Values, changes: Values) -> Values:
    merged = dict(base)
    for key, value in changes.items():
        both_sections = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_sections else value
    return merged


def _keys(figures: Values) -> set[str]:
    return set(figures).union(*(_keys(value) for value in figures.values() if isinstance(value, dict)))

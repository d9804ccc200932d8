"""Mistakes in a pack's shape: its size, its keys and the types of their values.

msgspec stops at the first, and leaves a table's keys out of its path, so the file is walked here.
"""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import inspect

from ultenor_tui.api.words import Text, Words, _, joined, shorten
from ultenor_tui.systems.packs.format import Pack
from ultenor_tui.systems.packs.mistakes import Keys, Mistake, likely

_HOLDS: dict[type[inspect.Type], tuple[tuple[type, ...], Text]] = {
    inspect.StrType: ((str,), _("text in quotation marks")),
    inspect.LiteralType: ((str,), _("text in quotation marks")),
    inspect.IntType: ((int,), _("a whole number")),
    inspect.FloatType: ((int, float), _("a number")),
    inspect.BoolType: ((bool,), _("true or false")),
    inspect.VarTupleType: ((list, tuple), _("a list in square brackets")),
    inspect.DictType: ((dict,), _("a section, or keys in curly brackets")),
    inspect.StructType: ((dict,), _("a section, or keys in curly brackets")),
}
_USUAL_NAMES = {
    "min": "least", "minimum": "least", "max": "most", "maximum": "most", "type": "kind", "name": "label",
    "description": "summary", "if": "when", "duration": "lasts", "rounds": "lasts", "defence": "opposed",
    "defense": "opposed",
}  # fmt: skip
"""What other formats call a key, which no likeness of spelling would find."""


def misshapen(data: object) -> Iterator[Mistake]:
    return _within(data, inspect.type_info(Pack), ())


def _within(value: Any, expected: inspect.Type, path: Keys) -> Iterator[Mistake]:
    options = expected.types if isinstance(expected, inspect.UnionType) else (expected,)
    options = tuple(each for each in options if type(each) in _HOLDS)
    match next((each for each in options if type(value) in _HOLDS[type(each)][0]), None):
        case None if value is not None or not isinstance(expected, inspect.UnionType):
            wanted = joined(*(_HOLDS[type(each)][1] for each in options), by=" / ")
            message = _("“{text}” cannot stand here.", text=_as_written(value))
            yield Mistake(path, message, _("Write {wanted}.", wanted=wanted))
        case inspect.StructType(fields=fields):
            yield from _section(value, fields, path)
        case inspect.DictType(key_type=keys, value_type=values):
            for key, inner in value.items():
                yield from _within(key, keys, (*path, key))
                yield from _within(inner, values, (*path, key))
        case inspect.VarTupleType(item_type=items):
            for place, inner in enumerate(value):
                yield from _within(inner, items, (*path, place))
        case inspect.LiteralType(values=known) if value not in known:
            message = _("“{text}” cannot stand here.", text=shorten(value))
            yield Mistake(path, message, likely(value, map(str, known)))
        case inspect.StrType() as text:
            yield from _text(value, text, path)
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            if least is not None and most is not None and not least <= value <= most:
                fix = _("Give a number from {least} to {most}.", least=least, most=most)
                yield Mistake(path, _("“{text}” cannot stand here.", text=shorten(str(value))), fix)


def _as_written(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "{…}" if isinstance(value, dict) else "[…]"
    return str(value).lower() if isinstance(value, bool) else shorten(str(value))


def _section(value: dict[str, Any], fields: tuple[inspect.Field, ...], path: Keys) -> Iterator[Mistake]:
    known = {each.encode_name: each for each in fields}
    for key, inner in value.items():
        if key in known:
            yield from _within(inner, known[key].type, (*path, key))
        else:
            meant = _USUAL_NAMES[key] if _USUAL_NAMES.get(key) in known else key
            yield Mistake((*path, key), _("There is no such key here."), likely(meant, known))
    for key, each in known.items():
        if each.required and key not in value:
            yield Mistake(path, _("“{key}” is missing.", key=key), _("Add a line {key} = …", key=key))


def _text(value: str, text: inspect.StrType, path: Keys) -> Iterator[Mistake]:
    if text.max_length is not None and len(value) > text.max_length:
        message = _("“{text}” is longer than {most} characters.", text=shorten(value), most=text.max_length)
        yield Mistake(path, message, _("Shorten it."))
    elif len(value) < (text.min_length or 0):
        yield Mistake(path, _("The text is empty."))
    elif text.pattern and not re.search(text.pattern, value):
        yield Mistake(path, _("“{text}” cannot stand here.", text=shorten(value)), _how_to_spell(path))


def _how_to_spell(path: Keys) -> Words:
    if path == ("id",):
        return _("Use small letters, digits and hyphens, as in my-game.")
    if path == ("demo",):
        return _("Name a .toml file in the same folder.")
    if path[-1] == "key":
        return _("Give one letter.")
    return _("Use letters, digits and _, starting with a letter, as in hit_points.")

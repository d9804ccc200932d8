"""A sheet's powers and items in a file: as tables, or as they would be typed after `power NAME`."""

import re
from collections.abc import Callable, Iterator

from ultenor_tui.commands.tokens import require_closed_quotes, split_list, tokenise, unquote
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.state.state import Value, Values
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.keys_and_values import as_list, as_text, put_once, split_keys

_COMMA_BETWEEN_FIELDS = r",(?=\s*[^\s=,]+\s*=)"
_AFTER_A_NAME = " :-–—,"
_TIMES = re.compile("[x×]([0-9]+)")


def named_powers(raw: Value, language: str) -> Iterator[tuple[str, Value]]:
    """From `[powers.NAME]` tables, or from a list of lines or of tables that each have a name."""
    if isinstance(raw, dict) and all(isinstance(values, dict) for values in raw.values()):
        yield from raw.items()
        return
    for each in as_list(raw):
        if isinstance(each, dict):
            own, values = split_keys(each, "name")
            yield as_text(own.get("name"), language), values
        else:
            yield from (_typed(line) for line in split_list(as_text(each), "[;\n]") if line.strip())


def sets_a_field(text: str, find: Callable[[str], object]) -> bool:
    """What tells a line from the prose that people also write under “Powers”."""
    return any(token.key and find(token.key) for token in tokenise(text))


def as_lines(powers: dict[str, Values]) -> str:
    """For one cell of a spreadsheet. A power with no field is given an empty one, so as not to be prose."""

    def line(name: str, values: Values) -> str:
        pairs = (f"{key}={_word(as_text(value))}" for key, value in values.items())
        return " ".join((_word(name), *(pairs if values else ["notes="])))

    return "; ".join(line(name, values) for name, values in powers.items())


def _word(text: str) -> str:
    return quote(text, always=";" in text or text != text.rstrip(_AFTER_A_NAME))


def _typed(line: str) -> tuple[str, Values]:
    """A cell is written more loosely than a command, as in `Potion x2: heal=1d6 + 2, range=3 m`."""
    require_closed_quotes(line)
    words: list[str] = []
    values: Values = {}
    key = ""
    for token in tokenise(" ".join(split_list(line, _COMMA_BETWEEN_FIELDS))):
        if token.key:
            put_once(values, key := token.key, token.text)
        elif key and values[key][:1].isdigit():
            values[key] += " " + token.text
        elif key:
            raise Malformed(_("“{name}” means nothing here.", name=shorten(token.text)))
        elif words and (times := _TIMES.fullmatch(token.raw.rstrip(_AFTER_A_NAME))):
            put_once(values, "count", times[1])
        else:
            words.append(token.raw)
    return unquote(" ".join(words).rstrip(_AFTER_A_NAME)), values

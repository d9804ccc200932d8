"""Keys as gestures name them: a character, or a name such as `enter`."""

import codecs

from textual.binding import BindingsMap
from textual.events import Key
from textual.keys import key_to_character

_SAME_AS = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace", "ctrl+i": "tab", "space": " "}
_NAMES = {" ": "space", ",": "comma"}
_WORD_KEYS = ("alt+left", "alt+right", "alt+backspace")
_MODIFIERS = ("shift", "control", "alt", "super", "meta", "hyper", "lock")


def keys_in(event: Key) -> list[str]:
    name = event.key
    if name.startswith("alt+") and name not in _WORD_KEYS:
        # Nothing else uses Alt: this is Escape and another key, which a slow line delivered together.
        rest = name.removeprefix("alt+")
        rest = (
            rest.removeprefix("shift+").upper() if len(rest.removeprefix("shift+")) == 1 < len(rest) else rest
        )
        return ["escape", *keys_in(Key(rest, event.character or (rest if len(rest) == 1 else None)))]
    if name.endswith(_MODIFIERS):
        return []
    if event.character and event.character.isprintable() and not name.startswith("ctrl+"):
        return [event.character]
    return [_SAME_AS.get(name, name)]


def our_name(textual_key: str) -> str:
    character = key_to_character(textual_key)
    return character if character and character.isprintable() else textual_key


def textual_name(key: str) -> str:
    """As `BINDINGS` know it."""
    return (
        next(iter(BindingsMap([(key, "")]).key_to_bindings))
        if len(key) == 1 and key not in " ,"
        else _NAMES.get(key, key)
    )


class TolerantDecoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    """UTF-8, but a byte that is not is read as Latin-1, which is what such a terminal meant."""

    def __init__(self) -> None:
        super().__init__("ultenor-latin-1")


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("latin-1"), error.end


codecs.register_error("ultenor-latin-1", _as_latin_1)

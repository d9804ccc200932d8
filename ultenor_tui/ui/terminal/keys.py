"""Keys as the shell names them."""

import codecs

from textual.events import Key

_SAME_AS = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace", "ctrl+i": "tab", "space": " "}
_MODIFIERS = ("shift", "control", "alt", "super", "meta", "hyper", "lock")


def keys_in(event: Key) -> list[str]:
    name = event.key
    if name.startswith("alt+"):
        # Nothing uses Alt: this is Escape and another key, which a slow line delivered together.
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


class TolerantDecoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    """UTF-8, but a byte that is not is read as Latin-1, which is what such a terminal meant."""

    def __init__(self) -> None:
        super().__init__("ultenor-latin-1")


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("latin-1"), error.end


codecs.register_error("ultenor-latin-1", _as_latin_1)

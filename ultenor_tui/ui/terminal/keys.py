"""Keys as gestures name them: a character, or a name such as `enter`."""

import unicodedata

from textual.binding import BindingsMap
from textual.events import Key
from textual.keys import key_to_character

TWO_FACED = {"alt+b": "alt+left", "alt+f": "alt+right"}
"""In a text, they are a Mac's Alt and an arrow. Elsewhere, they are Escape and a letter typed ahead."""
_SAME_AS = {
    "ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace", "ctrl+i": "tab", "space": " ",
    "meta+left": "alt+left", "meta+right": "alt+right", "super+left": "alt+left", "super+right": "alt+right",
}  # fmt: skip
_NAMES = {" ": "space", ",": "comma"}
_MODIFIERS = ("shift", "control", "alt", "super", "meta", "hyper", "lock")
_NOT_TEXT = ("Cc", "Cs", "Co", "Zl", "Zp")


def is_character(text: str) -> bool:
    """Unlike `isprintable`, it allows the no-break and wide spaces and the joiners that people type."""
    return len(text) == 1 and unicodedata.category(text) not in _NOT_TEXT


def keys_in(event: Key) -> list[str]:
    name, character = event.key, event.character or ""
    if name.endswith(_MODIFIERS):
        return []
    if is_character(character) and not name.startswith("ctrl+"):
        # Nothing uses Alt with a letter: this is Escape and a key, which Windows' driver took for one.
        return ["escape", character] if name.startswith("alt+") else [character]
    name = _SAME_AS.get(name, name)
    return [name] if len(name) > 1 or is_character(name) else []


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

"""Stand-ins for a terminal that has only ASCII."""

import unicodedata
from functools import lru_cache

from rich.cells import get_character_cell_size

SPELLED_OUT = str.maketrans(
    {"≤": "<=", "≥": ">=", "…": "...", "→": "->", "±": "+/-", "œ": "oe", "Œ": "OE", "æ": "ae", "ß": "ss"}
)
"""Applied to words before they are laid out, since these change the width."""

_LOOKALIKES = {
    "─━═−–—╸╺▔": "-", "│┃║▏▊▎": "|", "┬┴├┤┼┌┐└┘╭╮╰╯": "+", "▶►▸→›": ">", "◀◄◂←‹": "<", "▲▴↑": "^", "▼▾↓": "v",
    "●•◆★": "*", "○◇◦": "o", "■█▰▓▉▋▌▁▂▃▄▅▆▇": "#", "□▱░·…": ".", "▒": ":",
    "“”«»": '"', "‘’": "'", "×✗": "x", "÷": "/", "†": "+",
}  # fmt: skip
_STAND_INS = {glyph: stand_in for glyphs, stand_in in _LOOKALIKES.items() for glyph in glyphs}


def in_ascii(text: str) -> str:
    """As wide as it was."""
    return text if text.isascii() else "".join(map(_stand_in, text))


@lru_cache(maxsize=1024)
def _stand_in(character: str) -> str:
    bare = _STAND_INS.get(character) or unicodedata.normalize("NFKD", character)[:1]
    return (bare if bare.isascii() else "?") * get_character_cell_size(character)

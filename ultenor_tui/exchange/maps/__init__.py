"""Maps that people already have, recognised by what they hold rather than by their names."""

from pathlib import Path

from ultenor_tui.commands.verbs.table.maps import ImportedMap
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.words import _
from ultenor_tui.exchange.maps.plain_text import drawing_to_table, is_drawing, read_drawing
from ultenor_tui.exchange.textfile import decode, read_bytes, read_text

__all__ = ["ImportedMap", "drawing_to_table", "read_map"]

LARGEST_FILE = 100_000_000
"""A Universal VTT file carries a picture of the map."""
LARGEST_TEXT = 2_000_000


def read_map(path: Path, square_cm: int = 3) -> ImportedMap:
    from ultenor_tui.exchange.maps.universal_vtt import read_universal_vtt  # The demo needs only drawings.

    data = read_bytes(path, LARGEST_FILE)
    is_json = decode(data[:1024]).lstrip().startswith("{")
    text = decode(data) if is_json else read_text(path, LARGEST_TEXT)
    try:
        return read_universal_vtt(text, square_cm) if is_json else _read_plain(text, square_cm)
    except Malformed as refusal:
        raise Malformed(_("{file}: {reason}", file=path, reason=refusal.reason)) from None


def _read_plain(text: str, square_cm: int) -> ImportedMap:
    from ultenor_tui.exchange.maps.donjon import is_donjon, read_donjon

    if not text.strip():
        raise Malformed(_("The file is empty."))
    if is_donjon(text):
        return read_donjon(text, square_cm)
    if is_drawing(text):
        return read_drawing(text, square_cm)
    raise Malformed(_("This is not a map: it is not an ASCII drawing, a donjon TSV or a Universal VTT file."))

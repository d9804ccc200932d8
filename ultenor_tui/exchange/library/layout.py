"""Writes a creature's file afresh, in the layout that someone gave it and with their comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Table, Whitespace

from ultenor_tui.core.state.state import Values
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.exchange.keys_and_values import key_for
from ultenor_tui.exchange.sheets import Sheets

Place: TypeAlias = tuple[str, ...]
"""The way to a key, spelled alike however the file spells it."""
_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|(#.*)""")


class _Entry(NamedTuple):
    item: Item
    place: Place = ()
    heading: str = ""
    """The table of the writer's own, such as `[skills]`, that it stands under."""


def laid_out_like(former: str, values: Values, sheets: Sheets) -> str | None:
    """Keeps the order of keys, their headings, blank lines and indents. None if `former` is not TOML.

    Each comment stays above or beside its key, or goes above the next if that key is gone.
    """
    try:
        before = list(_entries(tomlkit.parse(former.replace("\r\n", "\n")), sheets))
    except (TOMLKitError, RecursionError):
        return None
    document = tomlkit.document()
    document.update(_arranged(values, before, sheets))
    fresh = {entry.place: entry.item for entry in _entries(document, sheets)}
    for item in (*document.values(), *fresh.values()):
        if isinstance(item, Table):  # A blank line goes above each new heading, and only there.
            item.trivia.indent = "" if item.is_super_table() else "\n"
    above = ""
    for item, place, _heading in before:
        if isinstance(item, Whitespace | Comment):
            above += item.as_string()
            continue
        if isinstance(item, Array | InlineTable):  # These are written anew on one line, or as tables.
            above += "".join(f"{each}\n" for each in _STRING_OR_COMMENT.findall(item.as_string()) if each)
        comment = item.trivia.comment.rstrip()
        if (kept := fresh.pop(place, None)) is not None:
            kept.trivia.indent, above = above + item.trivia.indent, ""
            kept.trivia.comment_ws, kept.trivia.comment = "  " if comment else "", comment
        elif comment:
            above += comment + "\n"
    return (document.as_string() + above).rstrip() + "\n"


def _arranged(values: Values, before: list[_Entry], sheets: Sheets) -> Values:
    """New keys follow the old. Weapons keep the order given, since the first is the usual one."""
    left, arranged = dict(values), Values()
    for _item, place, heading in before:
        if place and place[0] in left:
            under = arranged.setdefault(heading, {}) if heading and sheets.fields.find(place[0]) else arranged
            under[place[0]] = left.pop(place[0])
    return dict(sorted((arranged | left).items(), key=lambda pair: isinstance(pair[1], dict)))


def _entries(table: Container, sheets: Sheets, path: Place = (), heading: str = "") -> Iterator[_Entry]:
    for key, found in table.body:
        if key is None:
            yield _Entry(found)
            continue
        meaning = _meaning(key.key, path, sheets)
        place = (*path, meaning or fold_key(key.key))
        for item in found.body if isinstance(found, AoT) else [found]:
            if not (isinstance(item, Table) and item.is_super_table()):
                yield _Entry(item, place, heading)
            if isinstance(item, Table):
                is_heading = not path and not meaning
                inside = () if is_heading or place == ("creature",) else place
                yield from _entries(item.value, sheets, inside, key.key if is_heading else "")


def _meaning(key: str, path: Place, sheets: Sheets) -> str | None:
    if len(path) == 1:
        return None  # The name of a weapon, a power or an item.
    field = (sheets.power_fields.get(path[0], sheets.weapon_fields) if path else sheets.fields).find(key)
    return field.id if field else key_for(key)

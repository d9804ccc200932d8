"""The JSON Schema of a pack, from which editors offer keys and explain them."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec

from ultenor_tui.systems.packs.format import Pack


def pack_schema() -> dict[str, Any]:
    schema = msgspec.json.schema(Pack)
    sections, notes = schema["$defs"], dict(_notes())
    for name, section in sections.items():
        for key, value in section["properties"].items():
            if note := notes.get((name, key)) or _usual_note(key, value, sections, notes):
                value["description"] = note
    top = {"$schema": "https://json-schema.org/draft/2020-12/schema", **sections.pop("Pack")}
    return {key: _for_editors(value) for key, value in (top | {"$defs": sections}).items()}


@cache
def schema_text() -> str:
    return msgspec.json.format(msgspec.json.encode(pack_schema())).decode() + "\n"


def _usual_note(key: str, value: Any, sections: dict[str, Any], notes: dict[tuple[str, str], str]) -> str:
    """A label is the same everywhere, and a key that holds a section says what that section is."""
    if key == "label":
        return notes["Field", key]
    held = re.search(r'"#/\$defs/(\w+)"', msgspec.json.encode(value).decode())
    return str(sections[held[1]]["description"]) if held else ""


def _notes() -> Iterator[tuple[tuple[str, str], str]]:
    """The docstring under each key of each section, which Python keeps only in the source."""
    module = sys.modules[Pack.__module__]
    classes = {
        each.name: each
        for each in ast.parse(inspect.getsource(module)).body
        if isinstance(each, ast.ClassDef)
    }
    for name in classes:
        for base in reversed(getattr(module, name).__mro__):
            for pair in pairwise(classes[base.__name__].body if base.__name__ in classes else ()):
                match pair:
                    case ast.AnnAssign(target=ast.Name(key)), ast.Expr(ast.Constant(str(note))):
                        yield (name, key), note


def _for_editors(schema: Any) -> Any:
    """In JavaScript a word character is ASCII alone, and an editor would mark `força` as wrong."""
    if isinstance(schema, list):
        return list(map(_for_editors, schema))
    if not isinstance(schema, dict):
        return schema
    plain = {key: _for_editors(value) for key, value in schema.items()}
    if isinstance(pattern := plain.get("pattern"), str):
        pattern = pattern.replace(r"[^\W\d]", "[A-Za-z_\xaa-\uffff]").replace(
            r"[\w", "[0-9A-Za-z_\xaa-\uffff"
        )
        plain["pattern"] = pattern.replace(r"\w", "[0-9A-Za-z_\xaa-\uffff]")
    return plain

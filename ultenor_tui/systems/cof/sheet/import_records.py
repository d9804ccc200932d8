"""Records in another program's JSON or YAML, whose shape cannot be trusted."""

import html
import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from ultenor_tui.api.game import Imported
from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.words import _, printable

Record: TypeAlias = dict[str, object]
DEEPEST = 60
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_WRAPPING = re.compile(r"\x1b\[[0-9;]{0,20}m|\ufeff|^```\w*|\A//.*|\A#.*(?=\n[\[{])", re.MULTILINE)
_SPACE = re.compile(r"\s*")


def unwrapped(text: str) -> str:
    """The text without what copying adds: colour codes, hard spaces, a code fence, a comment on top."""
    return _WRAPPING.sub("", text).replace("\xa0", " ")


def is_json(text: str) -> bool:
    return _JSON_START.match(text) is not None


@lru_cache(maxsize=1)
def _json_records(text: str) -> list[Record]:
    """The objects in one document, in a list of them, or one to a line."""
    documents, decoder, text, place = [], json.JSONDecoder(strict=False), text.rstrip(), 0
    try:
        while place < len(text):
            gap = _SPACE.match(text, place)
            document, place = decoder.raw_decode(text, gap.end() if gap else place)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise _broken("JSON", error.lineno) from None
    except (RecursionError, ValueError):
        raise _broken("JSON", 1) from None
    return _records(documents)


def _yaml_records(text: str) -> list[Record]:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        # The C loader recurses without a limit, so depth is checked first on the flat stream of events.
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST:
                raise _broken("YAML", event.start_mark.line + 1 if event.start_mark else 1)
        return _records(list(yaml.load_all(text, loader)))
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise _broken("YAML", mark.line + 1 if mark else 1) from None


def read_creatures(
    text: str, is_creature: Callable[[Record], bool], read: Callable[[Record], Imported], yaml_sign: str = ""
) -> list[Imported] | None:
    """From JSON, or from YAML that matches `yaml_sign`. The last tells of any other records."""
    text = unwrapped(text)
    is_yaml = yaml_sign and not is_json(text) and re.search(yaml_sign, text)
    records = _yaml_records(text) if is_yaml else _json_records(text) if is_json(text) else []
    creatures = [read(record) for record in records if is_creature(record)]
    if creatures and (others := len(records) - len(creatures)):
        remark = _(
            "Other entries of the file that are no creatures, and were passed over: {count}", count=others
        )
        creatures[-1] = replace(creatures[-1], remarks=(*creatures[-1].remarks, remark))
    return creatures or None


def at(value: object, *path: str) -> object:
    """What lies at that path, or None."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def rows(value: object) -> list[Record]:
    """The objects in a list, which may have been written as an object with numbered keys."""
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value, key=lambda key: str(key).zfill(9))]
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def plain(value: object) -> str:
    """A number, or text without its HTML, on one line. Anything else is empty."""
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = re.sub(
        r"\x1b\[[0-9;]{0,20}m|<h1>[^<]{0,40}</h1>|</?(?:p|br|li|div|h\d|t[dr])\b[^<>]{0,500}>",
        " ",
        str(value),
    )
    return " ".join(printable(html.unescape(re.sub(r"</?[a-zA-Z][^<>]{0,500}>", "", text))).split())


def _records(documents: list[object]) -> list[Record]:
    return [record for each in documents for record in rows(each if isinstance(each, list) else [each])]


def _broken(format_: str, line: int) -> Malformed:
    return Malformed(_("The {format} is broken or cut short at line {line}.", format=format_, line=line))

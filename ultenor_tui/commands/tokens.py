"""Splits a line into words and `key=value` pairs."""

import re
import unicodedata
from typing import NamedTuple

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text import _

LONGEST_LINE = 8000

# A quoted run may be left open while the line is still being typed. Inside one, "" is a quotation mark.
_QUOTED = r'"(?:[^"]|"")*(?:"|$)|“[^”]*(?:”|$)'
# People put spaces after commas and round equals signs; a value left empty does not swallow the next pair.
_TOKEN = re.compile(rf'(?:{_QUOTED}|,\s+(?=\S)|\s+=\s+(?=\S)|=\s+(?=[^\s=]+(?:\s|$))|[^\s"“])+')
_PAIR = re.compile(r'([^\s"“=]+|"[^"]+")\s*=\s*(.*)', re.DOTALL)


class Token(NamedTuple):
    text: str
    key: str | None
    quoted: bool
    start: int
    end: int


def tidy(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise Malformed(_("A line holds at most {most} characters.", most=LONGEST_LINE))
    return unicodedata.normalize("NFC", line.encode(errors="replace").decode()).strip()


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def tokenise(line: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        pair = _PAIR.fullmatch(found[0])
        key, raw = (pair[1].strip('"'), pair[2]) if pair else (None, found[0])
        tokens.append(Token(unquote(raw), key, '"' in raw or "“" in raw, *found.span()))
    return tokens


def unquote(raw: str) -> str:
    return re.sub(_QUOTED, _inside, raw)


def require_closed_quotes(line: str) -> None:
    for quoted in re.findall(_QUOTED, line):
        if quoted.count('"') % 2 if quoted[0] == '"' else not quoted.endswith("”"):
            raise Malformed(_("A quotation mark is never closed."))


def _inside(quoted: re.Match[str]) -> str:
    text = quoted[0]
    if text[0] == "“":
        return text[1:].removesuffix("”")
    return (text[1:] if text.count('"') % 2 else text[1:-1]).replace('""', '"')

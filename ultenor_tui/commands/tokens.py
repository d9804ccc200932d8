"""Splits a line into words and `key=value` pairs."""

import re
import unicodedata
from typing import NamedTuple

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.words import _

LONGEST_LINE = 8000

_CLOSERS = {'"': '"', "“": "”", "«": "»", "‹": "›", "„": "“”", "‘": "’"}
# A quoted run may be left open while the line is still being typed. Inside one, "" is a quotation mark.
# ’ is also an apostrophe, so ‘ opens a run only where a word starts, and only if a word ends by closing it.
_QUOTED = (
    r'"(?:[^"]|"")*(?:"|$)|“[^”]*(?:”|$)|«[^»]*(?:»|$)|‹[^›]*(?:›|$)|„[^“”]*(?:[“”]|$)'
    r"|(?<![^\s=,:])‘[^‘]*?’(?![^\s,])"
)
# A no-break or thin space binds a figure to its thousands.
_THOUSANDS = r"(?<=[0-9])[\u00a0\u2000-\u200a\u202f\u205f](?=[0-9]{3}(?![0-9]))"
# People put spaces after commas and round equals signs; a value left empty does not swallow the next pair.
_TOKEN = re.compile(rf"(?:{_QUOTED}|{_THOUSANDS}|,\s+(?=\S)|\s+=\s+(?=\S)|=\s+(?=[^\s=]+(?:\s|$))|\S)+")
# The equals sign of dice that count successes, as in 5d10>=8 or 6d6=6, makes no pair.
_DICE = r"[^\s=]*[<>]=|[(0-9]+[dD][0-9%fF]"
_PAIR = re.compile(rf'(?!‘|{_DICE})([^\s"“«‹„=]+|"[^"]+")\s*=\s*(.*)', re.DOTALL)


class Token(NamedTuple):
    text: str
    key: str | None
    quoted: bool
    start: int
    end: int
    raw: str = ""
    """The text as it was typed, with its quotation marks."""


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
        tokens.append(Token(unquote(raw), key, bool(re.search(_QUOTED, raw)), *found.span(), raw))
    return tokens


def unquote(raw: str) -> str:
    return re.sub(_QUOTED, _inside, raw)


def is_quoted(raw: str) -> bool:
    """Whether it is all within one pair of quotation marks."""
    found = re.match(_QUOTED, raw)
    return found is not None and found[0] == raw and _is_closed(raw)


def split_list(raw: str, separator: str = ",") -> list[str]:
    """The pieces between the separators that stand outside quotation marks, still as they were typed."""
    pieces, start = [], 0
    for found in re.finditer(f"{_QUOTED}|({separator})", raw):
        if found[1]:
            pieces.append(raw[start : found.start()])
            start = found.end()
    return [*pieces, raw[start:]]


def require_closed_quotes(line: str) -> None:
    if not all(map(_is_closed, re.findall(_QUOTED, line))):
        raise Malformed(_("A quotation mark is never closed."))


def _is_closed(run: str) -> bool:
    return run.count('"') % 2 == 0 if run[0] == '"' else run[-1] in _CLOSERS[run[0]]


def _inside(quoted: re.Match[str]) -> str:
    run = quoted[0]
    text = run[1:-1] if _is_closed(run) else run[1:]
    if run[0] in "«‹":
        return text.strip()  # French sets these marks off with spaces.
    return text.replace('""', '"') if run[0] == '"' else text

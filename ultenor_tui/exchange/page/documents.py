"""Puts a page together as one document. Users' text reaches it only as JSON, which is shown only as text."""

import html
import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from ultenor_tui.core.text.language import LANGUAGES, Translator
from ultenor_tui.core.text.words import Words
from ultenor_tui.exchange.page import labels

STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


class Document(msgspec.Struct, frozen=True):
    html: str
    policy: str
    """Its Content-Security-Policy. A file holds its own, and a server must send it as a header."""


def live_page(translate: Translator) -> Document:
    """For phones and the television alike. All that it shows of an encounter comes over its socket."""
    return _document("live", labels.LIVE, {"languages": LANGUAGES}, translate, "connect-src 'self'")


def replay_page(film: Mapping[str, object], words: Mapping[str, Words], translate: Translator) -> Document:
    return _document("replay", {**labels.REPLAY, **words}, film, translate)


def _document(
    name: str, own: Mapping[str, Words], data: Mapping[str, object], translate: Translator, *allowed: str
) -> Document:
    words = {key: translate(each) for key, each in {**labels.SHARED, **own}.items()}
    escaped = {key: html.escape(text) for key, text in words.items()}
    style, script = _read("board.css") + _read(f"{name}.css"), _joined_modules(f"{name}.js", set())
    policy = "; ".join(
        (
            "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:",
            f"style-src {_digest(style)}; script-src {_digest(script)}",
            *allowed,
        )
    )
    text = Template(_read("page.html")).substitute(
        escaped,
        language=translate.language,
        # A second policy in a served page would narrow the header's, to which the server adds its address.
        policy="" if allowed else f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        style=style,
        body=Template(_read(f"{name}.html")).substitute(
            escaped, board=Template(_read("board.html")).substitute(escaped)
        ),
        script=script,
        # With no “<” left, nothing in the data can end its element or open a comment.
        data=msgspec.json.encode({**data, "words": words}).decode().replace("<", "\\u003c"),
    )
    return Document(text, policy)


def _joined_modules(name: str, seen: set[str]) -> str:
    """A module after all that it imports, since one file cannot import another from within itself.

    They then share one scope, so no two may declare the same name.
    """
    if name in seen:
        return ""
    seen.add(name)
    source = _read(name)
    imported = [_joined_modules(each, seen) for each in _IMPORT.findall(source)]
    return "".join(imported) + _EXPORT.sub("", _IMPORT.sub("", source))


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"

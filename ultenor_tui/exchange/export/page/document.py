"""Puts the page together. Users' text reaches it only as JSON, which the script shows only as text."""

import html
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.spelling import IGNORED, LOOKALIKES
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.exchange.export import luck
from ultenor_tui.exchange.export.page.frames import Film
from ultenor_tui.exchange.export.recording import AUDIENCES, Recording

_HERE = Path(__file__).parent
_SCRIPTS = ("film.js", "table.js", "player.js")
_LABELS = {
    "initiative": _("Initiative"),
    "due": _("Due"),
    "table": _("Table"),
    "log": _("Log"),
    "luck": luck.TITLE,
    "method": luck.METHOD,
    "search": _("search"),
    "play": _("play"),
    "pause": _("pause"),
    "step": _("step"),
    "turn": _("turn"),
    "round": _("round"),
    "speed": _("speed"),
    "zoom": _("zoom"),
    "back": _("back"),
    "forward": _("forward"),
    "space": _("space"),
    "wound": _("wound"),
    "rout": _("rout"),
    "death": _("death"),
    "secret": _("secret"),
    "retracted": _("taken back"),
    "noscript": _("This replay needs JavaScript."),
}


def page(recording: Recording, translate: Translator) -> str:
    tallies = [each.row for each in luck.luck_of(recording)]
    data = {
        **Film(recording, translate).packed(),
        "landmarks": recording.landmarks,
        "rounds": recording.rounds,
        "spelling": {"lookalikes": LOOKALIKES, "ignored": IGNORED},
        "luck": [[translate(cell) for cell in row] for row in (luck.HEADINGS, *tallies)],
    }
    words = {
        **_LABELS,
        "title": recording.title,
        "subtitle": joined(recording.game.title, AUDIENCES[recording.audience]),
    }
    style, script = _read("page.css"), "\n".join(map(_read, _SCRIPTS))
    return Template(_read("page.html")).substitute(
        {name: html.escape(translate(each)) for name, each in words.items()},
        language=translate.language,
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}",
        style=style,
        script=script,
        # With no “<” left, nothing in the data can end its element or open a comment.
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"

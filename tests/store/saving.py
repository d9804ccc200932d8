"""Small saves for the store's tests."""

import json
from zlib import crc32

from ultenor_tui.core.state.events import Joined, Said, SheetSet, Step
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import JOINED, Text
from ultenor_tui.store.save import Save

ORIGIN = State("game", "Ruined wall", {"fall": [1, 2]})
JOIN = Step("add João", (Joined(Combatant(1, "João", "j", "heroes", "João")),))


def hit(wounds):
    return Step(
        f"damage João {wounds}", (SheetSet(1, "wounds", wounds), Said(Text("hurt", {"by": "é\u2028🐉"})))
    )


def write_fight(path, hits=3):
    """Line 1 is the header, line 2 adds João, and each later one is a hit."""
    with Save.create(path, ORIGIN, 7) as save:
        for step in (JOIN, *map(hit, range(1, hits + 1))):
            save.append(step)
    return path


def line_of(**fields):
    """A record with a good checksum, made as the format's page says and not by the product."""
    body = json.dumps(fields, separators=(",", ":")).encode()[:-1]
    return body + b',"crc":"%08x"}\n' % crc32(body)


def lines_of(path):
    return path.read_bytes().splitlines(keepends=True)


def words(text):
    """A refusal or a text, in English."""
    text = getattr(text, "reason", text)
    if not isinstance(text, Text):
        return text
    if text.key == JOINED:
        return text.args["by"].join(map(words, text.args["parts"]))
    return text.key.format(**{name: words(value) for name, value in text.args.items()})


def everything(save):
    return save.timeline.state, save.timeline.steps, save.timeline.undone, save.seed, save.next_number

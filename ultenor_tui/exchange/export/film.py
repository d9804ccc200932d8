"""A recording as a page that replays it: for each step, only what changed, with each value written once."""

import msgspec

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.spelling import IGNORED, LOOKALIKES
from ultenor_tui.core.text.words import Words, joined
from ultenor_tui.exchange.export import luck
from ultenor_tui.exchange.export.recording import AUDIENCES, Recording
from ultenor_tui.exchange.page.documents import replay_page
from ultenor_tui.exchange.page.frames import Painter


def page(recording: Recording, translate: Translator) -> str:
    tallies = [each.row for each in luck.luck_of(recording)]
    film = {
        **_packed(recording, Painter(translate)),
        "landmarks": recording.landmarks,
        "rounds": recording.rounds,
        "spelling": {"lookalikes": LOOKALIKES, "ignored": IGNORED},
        "luck": [[translate(cell) for cell in row] for row in (luck.HEADINGS, *tallies)],
    }
    words: dict[str, Words] = {
        "title": recording.title,
        "subtitle": joined(AUDIENCES[recording.audience], recording.game.title),
        "luck": luck.TITLE,
        "method": luck.METHOD,
    }
    return replay_page(film, words, translate).html


def _packed(recording: Recording, painter: Painter) -> dict[str, object]:
    """A frame is its changes and its lines, as places in the pool. page/static/film.js reads it back."""
    pool: dict[bytes, int] = {}

    def pooled(value: object) -> int:
        return pool.setdefault(msgspec.json.encode(value), len(pool))

    frames = []
    for position, view in enumerate(recording.views()):
        changes = [pooled(part) for pair in painter.changes(view).items() for part in pair]
        lines = painter.lines(view, recording.lines(position), recording.is_retracted(position))
        frames.append((changes, [pooled([line.kinds, *map(pooled, line.runs)]) for line in lines]))
    return {"pool": list(map(msgspec.Raw, pool)), "frames": frames}

"""What one browser has on show, and what it must be sent to catch up. All of it comes through its seat."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ultenor_tui.core.rules.requests import gist
from ultenor_tui.core.state.events import Event, Step
from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.core.views.log import entries
from ultenor_tui.core.views.turn_order import next_of
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.page.frames import Line, Painter
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.serve.web.drafts import Drafts
from ultenor_tui.serve.web.messages import Heading, LogChange, Part, Turn, Update
from ultenor_tui.serve.web.offers import barred, offers, present
from ultenor_tui.serve.web.questions import Questions
from ultenor_tui.ui.text.voice import Voice

RECENT_STEPS = 60
"""Of the log, for a browser that has just arrived."""


class Display:
    """It serves one role in one save. A new one sends everything."""

    def __init__(self, seat_view: SeatView, voice: Voice) -> None:
        voice.include(seat_view.runner.game.locales)
        self.seat_view, self.save, self.game = seat_view, seat_view.runner.save, seat_view.runner.game
        self._voice, self._painter = voice, Painter(voice)
        self.questions = Questions(seat_view, voice)
        self.drafts = Drafts(seat_view, voice, self._painter)
        self._log = _Log(seat_view, self._painter)
        self._offers = offers(seat_view, voice)
        self._painted: View | None = None
        self._shown: dict[str, object] = {}

    def update(self) -> Update | None:
        """None if nothing has changed, so that not even an empty message tells of a secret step."""
        view, is_first = self.seat_view.view, self._painted is None
        changes, log = {}, None
        if view is not self._painted:
            changes, log, self._painted = self._painter.changes(view), self._log.change(view), view
        before, self._shown = self._shown, {key: value for key, value in self._own_keys(view) if value}
        changes |= {key: value for key, value in self._shown.items() if before.get(key) != value}
        changes |= {key: None for key in before if key not in self._shown}
        return Update(is_first, changes, log) if changes or log else None

    def _own_keys(self, view: View) -> Iterator[tuple[str, object]]:
        seat_view, voice, painter = self.seat_view, self._voice, self._painter
        seat, title = seat_view.seat, voice(view.state.title or view.game.title)
        paused = _("The narrator has paused the players' input.") if seat_view.runner.players_locked else ""
        yield "seat", Part(seat.name, seat.role, voice.language, title, seat.trusted, voice(paused))
        yield "awaited", voice(_awaited(seat_view))
        yield "unsettled", painter.lines(view, seat_view.unsettled())
        if seat.role != "player":
            return
        own = seat_view.own()
        yield "turn", self._turn(view)
        yield "own", [painter.number(who) for who in own]
        for who in own:
            # Each part has its key, so that a wound does not send every spell again.
            number, sheet = painter.number(who), painter.sheet(view, who)
            yield (
                f"sheet{number}",
                Heading(sheet.name, sheet.vitals, [title for title, _facts in sheet.parts]),
            )
            yield from ((f"part{number} {title}", facts) for title, facts in sheet.parts)
        yield "actions", present(seat_view, self._offers)
        yield "barred", {name: voice(reason) for name, reason in barred(seat_view)}
        yield "requests", list(map(voice, _unanswered(seat_view)))
        yield "questions", self.questions.open()

    def _turn(self, view: View) -> Turn:
        voice, own = self._voice, self.seat_view.own()
        if mine := self.seat_view.in_turn():
            return Turn(True, None, voice(_("Your turn: {who}", who=mine)))
        if not (coming := next_of(view, own)):
            return Turn(False, None, "" if own else voice(_("You play nobody here.")))
        who, count = coming
        wait = _n("{count} turn before yours", "{count} turns before yours", count=count)
        words = joined(wait if count else _("You are next"), who if len(own) > 1 else "", by=": ")
        return Turn(False, count, voice(words))


def _awaited(seat_view: SeatView) -> Words:
    if names := seat_view.awaited_names():
        return _("Waiting for {name}", name=names)
    return _("Waiting for the narrator") if seat_view.waiting() else ""


def _unanswered(seat_view: SeatView) -> Iterator[Words]:
    """The player's requests, and their command while it waits for someone else."""
    for request in seat_view.requests():
        yield joined(_("Waiting for the narrator"), gist(request), by=": ")
    if any(each.seat is seat_view.seat and not seat_view.is_mine(each) for each in seat_view.waiting()):
        yield _awaited(seat_view)


class _Told(NamedTuple):
    number: int
    step: Step
    is_retracted: bool
    events: tuple[Event, ...]
    has_lines: bool
    """A step with none is not sent, since it may be one that laid out what was then hidden."""


class _Log:
    def __init__(self, seat_view: SeatView, painter: Painter) -> None:
        self._save, self._painter = seat_view.runner.save, painter
        self._told: list[_Told] = []
        self._was_fighting = False

    def change(self, view: View) -> LogChange | None:
        steps, told = self._save.timeline.steps, self._told
        public = (number for number in range(view.length, 0, -1) if view.sees(number))
        recent = list(islice(public, RECENT_STEPS))[::-1]
        if told and told[0].number <= view.length:
            recent = [number for number in recent if number >= told[0].number]
        kept = bisect_left(told, recent[0], key=lambda each: each.number) if recent else 0
        # Until a fight begins, to hide something takes it out of earlier steps too.
        is_settled, self._was_fighting = self._was_fighting and view.state.fighting, view.state.fighting
        for number, old in zip(list(recent), told[kept:], strict=False):
            is_same = (old.number, old.is_retracted) == (number, number in view.retracted)
            if not (is_same and old.step is steps[number - 1]):
                break
            if not is_settled and old.events != view.events(number):
                break
            kept, recent = kept + 1, recent[1:]
        drop, add = sum(each.has_lines for each in told[kept:]), list[list[Line]]()
        del told[kept:]
        for number in recent:
            events, is_retracted = view.events(number), number in view.retracted
            if lines := self._painter.lines(view, entries(events, view.audience), is_retracted):
                add.append(lines)
            told.append(_Told(number, steps[number - 1], is_retracted, events, bool(lines)))
        return LogChange(drop, add) if drop or add else None

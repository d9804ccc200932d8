"""What the encounter screen says when no key has asked for anything."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.core.values.fields import REAL_DICE
from ultenor_tui.runner.pending import Pending
from ultenor_tui.ui.drawing.lines import Line, strung, width_of, wrapped
from ultenor_tui.ui.drawing.voice import Hint
from ultenor_tui.ui.encounter.key_bar import bar_hints
from ultenor_tui.ui.encounter.offers import describe_offers, open_offers

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_LONGEST_BANNER = 3


def badge(screen: EncounterScreen) -> Line:
    """The right end of the top bar."""
    runner, voice, seat = screen.runner, screen.voice, screen.seat
    real, guests = REAL_DICE.of(runner.state), len(runner.seats)
    parts: list[tuple[Words, str]] = []
    if screen.as_players:
        parts.append((_("players' view"), "lit"))
    if not seat.narrates:
        parts.append((seat.name, "heroes"))
    elif real != "none":
        parts.append((_("real dice: {whose}", whose=REAL_DICE.kind.show(real)), "dim"))
    if runner.players_locked:
        parts.append((_("paused"), "warning"))
    if guests:
        parts.append((_n("{count} guest", "{count} guests", count=guests), "dim"))
    parts.append((_("saved"), "dim") if runner.save.writable else (_("read-only"), "lit"))
    return strung((voice.line(*part) for part in parts), (" · ", "dim"))


class IdleFooter:
    """The bar of keys, which gives its upper line to anything more pressing."""

    def __init__(self, screen: EncounterScreen) -> None:
        self._screen = screen
        self._read_from: object = None
        self._laid_from: object = None
        self._hints: list[Hint] = []
        self._offered: Words = ""
        self._bar: list[Line] = []
        self._help: Line = []

    def lines(self, width: int) -> list[Line]:
        self._catch_up(width)
        banner = self._banner(width)
        *upper, last = self._bar[: 1 if banner or self._screen.notice else 2]
        return [*banner, *upper, strung([last, self._help])]

    def _catch_up(self, width: int) -> None:
        """The encounter is read once for each step, and the bar laid out only when its keys change."""
        screen, voice = self._screen, self._screen.voice
        if (inputs := (screen.view, screen.keymap, voice)) != self._read_from:
            offers = open_offers(screen)
            self._read_from, self._hints = inputs, bar_hints(screen)
            self._offered = describe_offers(screen, offers) if offers else ""
        if (layout := (self._hints, screen.keymap, voice, width)) != self._laid_from:
            self._laid_from = layout
            self._help = voice.hints([(screen.keymap.key_of("help"), _("help"))], width)[0]
            self._bar = voice.hints(self._hints, width - width_of(self._help) - 2)

    def _banner(self, width: int) -> list[Line]:
        line, guide = self._most_pressing(), self._screen.guide
        return [
            *(wrapped(line, width)[:_LONGEST_BANNER] if line else []),
            *(guide.lines(width) if guide else []),
        ]

    def _most_pressing(self) -> Line:
        screen, voice = self._screen, self._screen.voice
        if not screen.runner.save.writable and screen.shell.is_local:
            return self._with_key(_("Following another writer."), "takeover", _("take over"))
        if pending := next(iter(screen.seat_view.waiting()), None):
            waiting = _waiting_for(screen, pending)
            return (
                self._with_key(waiting, "yes", _("answer"))
                if screen.seat.narrates
                else voice.line(waiting, "dim")
            )
        if screen.acting:
            return self._with_key(_("Acting: {who}", who=screen.actors()), "by", _("change"))
        if self._offered:
            return [(voice.key(screen.keymap.key_of("yes")), "key"), (" " + voice(self._offered), "warning")]
        if not screen.seat.narrates and (mine := screen.seat_view.in_turn()):
            return voice.line(joined(" ", _("Your turn: {who}", who=mine), " ", by=""), "lit")
        return []

    def _with_key(self, words: Words, action: str, label: Words) -> Line:
        voice, key = self._screen.voice, self._screen.keymap.key_of(action)
        return strung([voice.line(words, "warning"), *voice.hints([(key, label)], 80)])


def _waiting_for(screen: EncounterScreen, pending: Pending) -> Words:
    seat_view = screen.seat_view
    awaited = (
        _("Waiting for {name}", name=seat_view.awaited_names()) if seat_view.awaited_player(pending) else ""
    )
    if screen.seat.narrates:
        return joined(awaited or pending.seat.name, seat_view.question(pending).prompt, by=": ")
    return awaited or _("Waiting for the narrator")

"""What the encounter screen says when no key has asked for anything."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.core.fields import REAL_DICE
from ultenor_tui.core.text import Words, _, _n, joined
from ultenor_tui.runner.pending import Pending
from ultenor_tui.ui.drawing.lines import Line, strung, width_of, wrapped
from ultenor_tui.ui.drawing.voice import Hint

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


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


def idle_footer(screen: EncounterScreen, width: int) -> list[Line]:
    """The bar of keys, which gives its upper line to anything more pressing."""
    voice, state = screen.voice, screen.view.state
    left_out = ("start",) if state.fighting else ("next", "end", "attack", "move", "act")
    hints: list[Hint] = [(each.key, each.label) for each in screen.keymap.bar((*left_out, "help"))]
    last = voice.hints([(screen.keymap.key_of("help"), _("help"))], width)[0]
    bar = voice.hints(hints, width - width_of(last) - 2)
    if banner := _banner(screen):
        return [*wrapped(banner, width)[:3], strung([bar[0], last])]
    return [*bar[:2][:-1], strung([bar[:2][-1], last])]


def _banner(screen: EncounterScreen) -> Line:
    voice, seat, state = screen.voice, screen.seat, screen.view.state

    def with_key(words: Words, action: str, label: Words) -> Line:
        return strung(
            [voice.line(words, "warning"), voice.hints([(screen.keymap.key_of(action), label)], 80)[0]]
        )

    if not screen.runner.save.writable and screen.shell.is_local:
        return with_key(_("Following another writer."), "takeover", _("take over"))
    if pending := next(iter(screen.sitting.waiting()), None):
        waiting = _waiting_for(screen, pending)
        return with_key(waiting, "yes", _("answer")) if seat.narrates else voice.line(waiting, "dim")
    if screen.acting:
        return with_key(_("Acting: {who}", who=screen.actors()), "by", _("change"))
    if offer := screen.offer():
        return with_key(offer, "yes", _("apply"))
    if state.current and seat.owns(state.current.name):
        return voice.line(joined(" ", _("Your turn: {who}", who=state.current), " ", by=""), "lit")
    return screen.guide.line(screen) if screen.guide else []


def _waiting_for(screen: EncounterScreen, pending: Pending) -> Words:
    sitting = screen.sitting
    players = dict.fromkeys(seat.name for each in sitting.waiting() if (seat := sitting.awaited_player(each)))
    awaited = _("Waiting for {name}", name=list(players)) if sitting.awaited_player(pending) else ""
    if screen.seat.narrates:
        return joined(awaited or pending.seat.name, sitting.question(pending).prompt, by=": ")
    return awaited or _("Waiting for the narrator")

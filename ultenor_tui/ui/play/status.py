"""What the encounter screen says when no key has asked for anything."""

from ultenor_tui.core.rules.requests import gist
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.core.values.fields import REAL_DICE
from ultenor_tui.core.views.turn_order import next_of
from ultenor_tui.runner.pending import Pending
from ultenor_tui.ui.encounter.due_now import announcement
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.guests.requests import describe_request, first_request
from ultenor_tui.ui.encounter.offers import describe_offers, open_offers
from ultenor_tui.ui.encounter.reminders import due_reminders, reminder_lines
from ultenor_tui.ui.play.guide import Guide
from ultenor_tui.ui.play.key_bar import bar_hints
from ultenor_tui.ui.text.lines import Line, flowed, strung, width_of, wrapped
from ultenor_tui.ui.text.voice import Hint

_LONGEST_BANNER = 3
_ROOM_FOR_ROUTINE = 60
"""In fewer columns, the top bar of a player keeps to what is unusual."""


def badge(encounter: Encounter) -> Line:
    """The right end of the top bar."""
    runner, voice, seat = encounter.runner, encounter.voice, encounter.seat
    real, guests = REAL_DICE.of(runner.state), len(runner.seats)
    parts: list[tuple[Words, str]] = []
    if encounter.as_players:
        parts.append((_("players' view"), "lit"))
    if not seat.narrates:
        parts.append((seat.name, "heroes"))
    elif real != "none":
        parts.append((_("real dice: {whose}", whose=REAL_DICE.kind.show(real)), "dim"))
    if runner.players_locked:
        parts.append((_("paused"), "warning"))
    is_roomy = seat.narrates or encounter.host.size[0] >= _ROOM_FOR_ROUTINE
    if guests and is_roomy:
        parts.append((_n("{count} guest", "{count} guests", count=guests), "dim"))
    if is_roomy or not runner.save.writable:
        parts.append((_("saved"), "dim") if runner.save.writable else (_("read-only"), "lit"))
    return strung((voice.line(*part) for part in parts), (" · ", "dim"))


class IdleFooter:
    """The bar of keys, which gives its upper line to anything more pressing."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._read_from: object = None
        self._laid_from: object = None
        self._hints: list[Hint] = []
        self._offered: Words = ""
        self._bar: list[Line] = []
        self._short_bar: list[Line] = []

    def lines(self, width: int, guide: Guide | None) -> list[Line]:
        self._catch_up(width)
        banner = self._banner(width, guide)
        return [*banner, *(self._short_bar if banner or self._encounter.notice else self._bar)]

    def _catch_up(self, width: int) -> None:
        """The encounter is read once for each step, and the bar laid out only when its keys change."""
        encounter, voice = self._encounter, self._encounter.voice
        if (inputs := (encounter.view, encounter.keymap, voice)) != self._read_from:
            offers = open_offers(encounter)
            self._read_from, self._hints = inputs, bar_hints(encounter)
            self._offered = describe_offers(encounter, offers) if offers else ""
        if (layout := (self._hints, encounter.keymap, voice, width)) != self._laid_from:
            self._laid_from = layout
            self._short_bar, self._bar = self._laid_out(width, 1), self._laid_out(width, 2)

    def _laid_out(self, width: int, height: int) -> list[Line]:
        """The last line ends with the help, and where there are two, with the list of all actions as well."""
        voice, key_of = self._encounter.voice, self._encounter.keymap.key_of
        ways_on = [("more", _("all actions")), ("help", _("help"))][-height:]
        end = strung(voice.hint(key_of(name), words) for name, words in ways_on)
        hints = [voice.hint(*each) for each in self._hints]
        upper: Line = []
        while height > 1 and hints and width_of(longer := strung([upper, hints[0]])) <= width:
            upper, hints = longer, hints[1:]
        return [upper, strung([flowed(hints, width - width_of(end) - 2)[0], end])][-height:]

    def _banner(self, width: int, guide: Guide | None) -> list[Line]:
        line, request = self._most_pressing(), self._next_request()
        return [
            *(wrapped(line, width)[:_LONGEST_BANNER] if line else []),
            *(wrapped(request, width)[:1] if request else []),
            *reminder_lines(self._encounter, due_reminders(self._encounter)[1], width),
            *announcement(self._encounter, width)[:_LONGEST_BANNER],
            *(guide.lines(width) if guide else []),
        ]

    def _most_pressing(self) -> Line:
        encounter, voice = self._encounter, self._encounter.voice
        if not encounter.runner.save.writable and encounter.viewer.is_local:
            return self._with_key(_("Following another writer."), "takeover", _("take over"))
        if encounter.seat.narrates and (request := first_request(encounter)):
            return self._with_key(describe_request(encounter, request), "yes", _("answer"))
        if pending := next(iter(encounter.seat_view.waiting()), None):
            waiting = _waiting_for(encounter, pending)
            return (
                self._with_key(waiting, "yes", _("answer"))
                if encounter.seat.narrates
                else voice.line(waiting, "dim")
            )
        if encounter.acting:
            return self._with_key(_("Acting: {who}", who=encounter.actors()), "by", _("change"))
        if self._offered:
            return [
                (voice.key(encounter.keymap.key_of("yes")), "key"),
                (" " + voice(self._offered), "warning"),
            ]
        if not encounter.seat.narrates and (mine := encounter.seat_view.in_turn()):
            return voice.line(joined(" ", _("Your turn: {who}", who=mine), " ", by=""), "lit")
        if not encounter.seat.narrates and (coming := next_of(encounter.view, encounter.seat_view.own())):
            return voice.line(_wait_of(*coming), "" if coming[1] else "warning")
        return []

    def _next_request(self) -> Line:
        """One that `y` does not answer yet. It must hide nothing more pressing, nor be hidden."""
        encounter = self._encounter
        if not (requests := encounter.seat_view.requests()):
            return []
        if not encounter.seat.narrates:
            words = joined(_("Waiting for the narrator"), gist(requests[0]), by=": ")
        elif others := requests[bool(first_request(encounter)) :]:
            words = _("Then: {request}", request=describe_request(encounter, others[0]))
        else:
            return []
        return encounter.voice.line(words, "dim")

    def _with_key(self, words: Words, action: str, label: Words) -> Line:
        voice, key = self._encounter.voice, self._encounter.keymap.key_of(action)
        return strung([voice.line(words, "warning"), *voice.hints([(key, label)], 80)])


def _wait_of(who: Combatant, turns: int) -> Words:
    if not turns:
        return _("You are next: {who}", who=who)
    return _n(
        "{count} more turn before yours: {who}",
        "{count} more turns before yours: {who}",
        count=turns,
        who=who,
    )


def _waiting_for(encounter: Encounter, pending: Pending) -> Words:
    seat_view = encounter.seat_view
    awaited = (
        _("Waiting for {name}", name=seat_view.awaited_names()) if seat_view.awaited_player(pending) else ""
    )
    if encounter.seat.narrates:
        return joined(awaited or pending.seat.name, seat_view.question(pending).prompt, by=": ")
    return awaited or _("Waiting for the narrator")

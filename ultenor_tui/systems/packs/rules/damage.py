"""The way of damage through a pack's stages and tracks, and healing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ultenor_tui.api.rules import Play, Rule, Said
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Words, joined, told_of
from ultenor_tui.systems.packs.figures import Figures, kept, weapon_figures
from ultenor_tui.systems.packs.rulebook import Rulebook, book_of

TAKES = Phrase("pack.takes", "{who} takes {amount} damage")
REGAINS = Phrase("pack.regains", "{who} regains {amount}")
LEFT = Phrase("pack.left", "{tracks}")


class Wound(NamedTuple):
    """Damage on its way to someone."""

    parts: Sequence[tuple[int, str]]
    """Each amount, with its type."""
    working: Words = ""
    critical: bool = False
    weapon: dict[str, Any] | None = None
    power: dict[str, Any] | None = None
    track: str = ""
    """The one field that it comes off, past every stage, in place of the usual way."""


def take(play: Play, who: Combatant, wound: Wound) -> Rule[dict[str, Any]]:
    """Changes the tracks, and gives the facts that a `damage` trigger reads."""
    book = book_of(play.game)
    before = _facing(book, play.state, play.now(who), wound)
    amount, stages = _reduced(before, wound)
    overflow, lost = amount, dict.fromkeys(book.pack.fields, 0)
    for track in [wound.track] if wound.track else book.tracks:
        lost[track] = min(overflow, max(0, before[track]))
        overflow -= lost[track]
    left = {track: before[track] - loss for track, loss in lost.items() if loss}
    working = joined(wound.working, told_of(who, joined(*stages, by=", ")) if stages else "")
    state = _state(before, left or {book.health: before[book.health]})
    yield Said(joined(TAKES(who=who, amount=amount), working, state), "wound" if amount else "plain")
    for track, value in left.items():
        yield from set_field(play, who, track, value)
    facts = {"amount": amount, "overflow": overflow, "lost": lost, "before": before}
    return before.facts | facts | {"type": wound.parts[0][1] if wound.parts else ""}


def what_gets_through(book: Rulebook, state: State, who: Combatant, wound: Wound) -> int:
    """How much would be left of it after the stages."""
    return _reduced(_facing(book, state, who, wound), wound)[0]


def regain(play: Play, who: Combatant, amount: int, working: Words = "", track: str = "") -> Rule[None]:
    """Never past its `full`, and never taking away what is already past it."""
    book = book_of(play.game)
    track, figures = track or book.health, Figures(book, play.now(who))
    field = book.pack.fields[track]
    gain = max(0, min(amount, (figures[field.full] if field.full else field.most) - figures[track]))
    state = _state(figures, {track: figures[track] + gain})
    yield Said(joined(REGAINS(who=who, amount=gain), working, state), "good")
    if gain:
        yield from set_field(play, who, track, figures[track] + gain)


def gauge(figures: Figures, name: str, value: int) -> str:
    """Such as `3/7`, or a bare number for a figure that has no maximum."""
    field = figures.book.pack.fields.get(name)
    return f"{value}/{figures[field.full]}" if field and field.full else str(value).replace("-", "−")


def _facing(book: Rulebook, state: State, who: Combatant, wound: Wound) -> Figures:
    figures = Figures(
        book, who, state, critical=wound.critical, weapon=wound.weapon or weapon_figures(book, {})
    )
    return figures.plus(power=wound.power) if wound.power else figures


def _reduced(figures: Figures, wound: Wound) -> tuple[int, list[Words]]:
    book, total, working = figures.book, 0, list[Words]()
    stages = book.pack.damage.stages if book.pack.damage and not wound.track else ()
    for amount, type_ in wound.parts:
        amount = max(0, amount)
        for stage in stages:
            now = figures.plus(amount=amount, type=type_)
            if now.holds(stage.when) and (after := max(0, now.number(stage.amount))) != amount:
                working.append(joined(book.words(stage.label), f"{amount} → {after}", by=" "))
                amount = after
        total += amount
    return total, working


def _state(figures: Figures, tracks: dict[str, int]) -> Words:
    book = figures.book
    shown = (
        joined(book.figure_label(id_), gauge(figures, id_, left), by=" ") for id_, left in tracks.items()
    )
    return told_of(figures.who, LEFT(tracks=joined(*shown, by=", ")))


def strength_of(book: Rulebook, who: Combatant) -> int:
    """All that is left on its tracks."""
    return kept(book, who, ":strength", lambda: sum(map(Figures(book, who).__getitem__, book.tracks)))


def is_down(book: Rulebook, who: Combatant) -> bool:
    return bool(book.tracks) and not strength_of(book, who)

"""Keeps what the players can see up to date: the fog over the ground, and who is in view."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ultenor_tui.core.rules.changes import set_own
from ultenor_tui.core.rules.labels import introduce
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.events import FogSet, GroundSeen, Said
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.sight import Seen, seen_from
from ultenor_tui.core.table.terrain import SECRET_DOOR, UNKNOWN, WALL, Point, Span, Table, blank_table
from ultenor_tui.core.text.words import Phrase
from ultenor_tui.core.values.fields import FOG

APPEARS = Phrase("appears", "{who} comes into view")
LOST_TO_SIGHT = Phrase("unseen", "Out of sight: {who}")

_MOST_NAMED = 8
_RUN = re.compile(r"(.)\1*")


def update_visibility(play: Play, before: State) -> Rule[None]:
    yield from _update_ground(play)
    yield from lose_sight(play)
    view = _view(play.state)
    for who in list(play.state.combatants.values()):
        if who.fogged and not _is_in_fog(who, view):
            yield from set_own(play, who, "fogged", False)
    for who in list(play.state.combatants.values()):
        if who.visible and (who.provisional or not before.combatants.get(who.id, who).visible):
            yield from introduce(play, who)
            yield Said(APPEARS(who=play.now(who)), "warning")


def lose_sight(play: Play) -> Rule[None]:
    """Call it between a move and its line, so that players do not read where someone went out of sight."""
    state = play.state
    if not FOG.of(state):
        return
    view = _view(state)
    lost = [who for who in state.combatants.values() if not who.fogged and _is_in_fog(who, view)]
    if missed := [who for who in lost if who.visible]:
        yield Said(LOST_TO_SIGHT(who=missed if len(missed) <= _MOST_NAMED else [*missed[:_MOST_NAMED], "…"]))
    for who in lost:
        yield from set_own(play, who, "fogged", True)


def look_from(play: Play, eyes: Iterable[Point]) -> Rule[None]:
    """The players remember all that can be seen from these points."""
    if remembered := play.state.remembered:
        yield from _news(play.state.table.rows, remembered.rows, frozenset(eyes))


def is_in_view(state: State, point: Point) -> bool:
    """Whether the players see this spot now."""
    view = _view(state)
    return view is None or point in view


def _view(state: State) -> Seen | None:
    """None without fog."""
    return _in_view(state.table.rows, _eyes(state)) if FOG.of(state) else None


def _is_in_fog(who: Combatant, view: Seen | None) -> bool:
    if who.is_hero or view is None:
        return False
    # One who is off the table stays as it was, so that a foe can be added first and placed afterwards.
    return who.fogged if who.at is None else who.at not in view


def _eyes(state: State) -> frozenset[Point]:
    everyone = state.combatants.values()
    return frozenset(
        who.at for who in everyone if who.side == "heroes" and who.at and not (who.out or who.hidden)
    )


def _update_ground(play: Play) -> Rule[None]:
    table, remembered = play.state.table, play.state.remembered
    if bool(FOG.of(play.state)) != bool(remembered):
        yield FogSet(not remembered)
    elif remembered and (remembered.width, remembered.height) != (table.width, table.height):
        yield FogSet(True)
        kept = [
            (y, 0, min(table.width, remembered.width) - 1)
            for y in range(min(table.height, remembered.height))
        ]
        yield from _learnt(remembered.rows, blank_table(table.width, table.height, UNKNOWN).rows, kept)
    yield from look_from(play, _eyes(play.state))


@lru_cache(maxsize=4)
def _in_view(rows: tuple[str, ...], eyes: frozenset[Point]) -> Seen:
    return seen_from(Table(rows), eyes)


@lru_cache(maxsize=4)
def _news(
    rows: tuple[str, ...], remembered: tuple[str, ...], eyes: frozenset[Point]
) -> tuple[GroundSeen, ...]:
    shown = tuple(row.replace(SECRET_DOOR, WALL) for row in rows)
    return _learnt(shown, remembered, _in_view(rows, eyes).where_unlike(shown, remembered))


def _learnt(
    rows: tuple[str, ...], remembered: tuple[str, ...], spans: Iterable[Span]
) -> tuple[GroundSeen, ...]:
    """The ground within the spans that is not as the players remember it."""
    learnt: defaultdict[str, list[Span]] = defaultdict(list)
    for y, first, last in spans:
        seen, known = rows[y][first : last + 1], remembered[y][first : last + 1]
        for run in _RUN.finditer(seen) if seen != known else ():
            if run[0] != known[run.start() : run.end()]:
                learnt[run[1]].append((y, first + run.start(), first + run.end() - 1))
    return tuple(GroundSeen(ground, tuple(runs)) for ground, runs in learnt.items())

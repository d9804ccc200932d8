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
from ultenor_tui.core.table.sight import seen_from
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
    eyes = _eyes(play.state)
    for who in list(play.state.combatants.values()):
        if who.fogged and not _is_in_fog(play.state, who, eyes):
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
    eyes = _eyes(state)
    lost = [who for who in state.combatants.values() if not who.fogged and _is_in_fog(state, who, eyes)]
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
    return not FOG.of(state) or _is_seen(state.table, _eyes(state), point)


def _is_seen(table: Table, eyes: frozenset[Point], point: Point) -> bool:
    runs = _in_view(table.rows, eyes).get(point[1], ())
    return any(first <= point[0] <= last for first, last in runs)


def _is_in_fog(state: State, who: Combatant, eyes: frozenset[Point]) -> bool:
    if who.is_hero or not FOG.of(state):
        return False
    # One who is off the table stays as it was, so that a foe can be added first and placed afterwards.
    return who.fogged if who.at is None else not _is_seen(state.table, eyes, who.at)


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
def _in_view(rows: tuple[str, ...], eyes: frozenset[Point]) -> dict[int, list[tuple[int, int]]]:
    runs = defaultdict(list)
    for y, first, last in seen_from(Table(rows), eyes):
        runs[y].append((first, last))
    return dict(runs)


@lru_cache(maxsize=4)
def _news(
    rows: tuple[str, ...], remembered: tuple[str, ...], eyes: frozenset[Point]
) -> tuple[GroundSeen, ...]:
    return _learnt(rows, remembered, ((y, *run) for y, runs in _in_view(rows, eyes).items() for run in runs))


def _learnt(
    rows: tuple[str, ...], remembered: tuple[str, ...], spans: Iterable[Span]
) -> tuple[GroundSeen, ...]:
    """The ground within the spans that is not as the players remember it."""
    learnt: defaultdict[str, list[Span]] = defaultdict(list)
    for y, first, last in spans:
        seen, known = rows[y][first : last + 1].replace(SECRET_DOOR, WALL), remembered[y][first : last + 1]
        for run in _RUN.finditer(seen) if seen != known else ():
            if run[0] != known[run.start() : run.end()]:
                learnt[run[1]].append((y, first + run.start(), first + run.end() - 1))
    return tuple(GroundSeen(ground, tuple(runs)) for ground, runs in learnt.items())

"""Combatants on the grid: a label, within an outline of its base where that is large enough to see."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import sqrt
from typing import NamedTuple

from ultenor_tui.core.rules.placement import base_size
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.values.fields import BASE_SIZES
from ultenor_tui.ui.table.camera import Camera, Spot
from ultenor_tui.ui.table.picture import Picture

CROWD = "&"
_OVERHANG = max(BASE_SIZES.values())
"""How far beyond the pane a token may stand and still show an edge."""
_NUDGES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CLOSE = [(dx, dy) for dx in range(-3, 4) for dy in (0, 1) if dy or dx > 1]


def token_label(who: Combatant) -> str:
    """Heroes are in capitals, so that colour is not all that tells the sides apart."""
    return who.label.upper() if who.is_hero else who.label


class _Token(NamedTuple):
    who: Combatant
    spot: Spot
    cells: list[Spot]
    """Those that its label takes."""


def draw_tokens(picture: Picture, state: State, marked: frozenset[int]) -> None:
    """The marked and the active have first claim to their own cells, and the fallen last."""
    urgent = marked | {state.active}
    tokens = sorted(
        _tokens(picture.camera, state),
        key=lambda token: (token.who.id not in marked, token.who.id not in urgent, bool(token.who.out)),
    )
    crowded: dict[Spot, list[Combatant]] = defaultdict(list)
    drawn = []
    for token in tokens:
        if picture.taken.keys().isdisjoint(token.cells):
            _write_label(picture, token.who, token.cells, _ink(state, token.who, marked))
            drawn.append(token)
        elif picture.camera.shows(token.spot):
            crowded[token.spot].append(token.who)
    kept_clear = {token.spot for token in drawn if token.who.id in urgent}
    for spot, whom in crowded.items():
        if (
            not all(_nudge(picture, who, spot, _ink(state, who, marked)) for who in whom)
            and spot not in kept_clear
        ):
            picture.write(*spot, CROWD, "warning")
    for who, spot, _cells in drawn:
        if not who.out:
            _outline(picture, who, spot, "[]" if who.id in marked else "()" if who.visible else "{}")
    _clear_between(picture)


def _clear_between(picture: Picture) -> None:
    """Among tokens that stand close together, the floor's dots are only noise."""
    taken, between = picture.taken, set[Spot]()
    for dx, dy in _CLOSE:
        firsts = [(x, y) for (x, y), who in taken.items() if taken.get((x + dx, y + dy), who) != who]
        for across, down in product(range(min(0, dx), max(0, dx) + 1), {0, dy}):
            between.update([(x + across, y + down) for x, y in firsts])
    for spot in between:
        picture.clear_floor(spot)


def _tokens(camera: Camera, state: State) -> Iterator[_Token]:
    for who in state.combatants.values():
        if who.at:
            x, y = spot = camera.spot(who.at)
            if -_OVERHANG <= x < camera.columns + _OVERHANG and -_OVERHANG <= y < camera.rows + _OVERHANG:
                yield _Token(who, spot, _label_cells(who, x, y))


def _nudge(picture: Picture, who: Combatant, spot: Spot, ink: str) -> bool:
    """Writes the label beside its cell, if there is room."""
    for dx, dy in _NUDGES:
        cells = _label_cells(who, spot[0] + dx * len(who.label), spot[1] + dy)
        if picture.taken.keys().isdisjoint(cells) and all(map(picture.is_open, cells)):
            _write_label(picture, who, cells, ink)
            return True
    return False


def _ink(state: State, who: Combatant, marked: frozenset[int]) -> str:
    if state.has_turn(who) and not who.out:
        return "lit"
    ink = "struck" if who.out else f"strong {who.side}" if who.visible else "note"
    return f"{ink} selected" if who.id in marked else ink


def _label_cells(who: Combatant, x: int, y: int) -> list[Spot]:
    return [(x, y), (x + 1, y)][: len(who.label)]


def _write_label(picture: Picture, who: Combatant, cells: list[Spot], ink: str) -> None:
    picture.write(*cells[0], token_label(who), ink)
    picture.taken.update(dict.fromkeys(cells, who.id))


def _outline(picture: Picture, who: Combatant, spot: Spot, sides: str) -> None:
    across, scale = base_size(who), picture.camera.scale
    least = 2 if across > BASE_SIZES["large"] else across > BASE_SIZES["medium"] or sides != "()"
    wide, tall = max(least, int(across / scale - 0.25)), int(across / scale / 2 - 0.25)
    ink = who.side if who.visible else "note"
    for dy, row in _rows(wide, tall, sides, len(who.label)) if wide else ():
        start = spot[0] - (len(row) - len(who.label)) // 2
        # A lone bracket would seem to belong to the neighbour who took the other's place.
        if not dy and any(
            picture.taken.get((x, spot[1]), who.id) != who.id for x in (start, start + len(row) - 1)
        ):
            continue
        for x, mark in enumerate(row, start):
            if picture.is_open((x, spot[1] + dy)):
                picture.write(x, spot[1] + dy, mark, ink)
                picture.taken[x, spot[1] + dy] = who.id


def _rows(wide: int, tall: int, sides: str, label_width: int) -> Iterator[tuple[int, str]]:
    for dy in range(-tall, tall + 1):
        half = max(1, int(wide * sqrt(1 - (dy / (tall + 0.75)) ** 2)))
        ends, between = (sides, " ") if abs(dy) < tall or not tall else (".." if dy < 0 else "''", "-")
        yield dy, ends[0] + between * (2 * half - 2 + label_width) + ends[1]

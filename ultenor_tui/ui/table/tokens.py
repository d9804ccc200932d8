"""Combatants on the grid: a label, within an outline of its base where that is large enough to see."""

from collections.abc import Iterator
from math import sqrt

from ultenor_tui.core.fields import BASE_SIZES
from ultenor_tui.core.placement import base_size
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.ui.table.camera import Spot
from ultenor_tui.ui.table.picture import Picture

CROWD = "&"
_OVERHANG = max(BASE_SIZES.values())
"""How far beyond the pane a token may stand and still show an edge."""
_NUDGES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def token_label(who: Combatant) -> str:
    """Heroes are in capitals, so that colour is not all that tells the sides apart."""
    return who.label.upper() if who.is_hero else who.label


def draw_tokens(picture: Picture, state: State, marked: frozenset[int]) -> None:
    def claim(who: Combatant) -> tuple[bool, bool, bool]:
        return who.id not in marked, who.id != state.active, bool(who.out)

    camera = picture.camera
    placed = [(who, camera.spot(who.at)) for who in sorted(state.combatants.values(), key=claim) if who.at]
    near = range(-_OVERHANG, camera.columns + _OVERHANG), range(-_OVERHANG, camera.rows + _OVERHANG)
    placed = [(who, (x, y)) for who, (x, y) in placed if x in near[0] and y in near[1]]
    crowded, drawn, urgent = [], [], set()
    for who, spot in placed:
        if picture.taken.isdisjoint(_label_spots(who, spot)):
            _write_label(picture, who, spot, _ink(state, who, marked))
            drawn.append((who, spot))
            urgent |= {spot} if who.id in marked or who.id == state.active else set()
        elif camera.shows(spot):
            crowded.append((who, spot))
    for who, (x, y) in crowded:
        beside = ((x + dx * len(who.label), y + dy) for dx, dy in _NUDGES)
        if free := next((at for at in beside if all(map(picture.is_open, _label_spots(who, at)))), None):
            _write_label(picture, who, free, _ink(state, who, marked))
        elif (x, y) not in urgent:
            picture.write(x, y, CROWD, "warning")
    for who, spot in drawn:
        if not who.out:
            _outline(picture, who, spot, "[]" if who.id in marked else "()" if who.visible else "{}")


def _ink(state: State, who: Combatant, marked: frozenset[int]) -> str:
    if state.has_turn(who) and not who.out:
        return "lit"
    ink = "struck" if who.out else f"strong {who.side}" if who.visible else "note"
    return f"{ink} selected" if who.id in marked else ink


def _label_spots(who: Combatant, spot: Spot) -> list[Spot]:
    return [(spot[0] + offset, spot[1]) for offset in range(len(who.label))]


def _write_label(picture: Picture, who: Combatant, spot: Spot, ink: str) -> None:
    picture.write(*spot, token_label(who), ink)
    picture.taken.update(_label_spots(who, spot))


def _outline(picture: Picture, who: Combatant, spot: Spot, sides: str) -> None:
    across, scale = base_size(who), picture.camera.scale
    least = 2 if across > BASE_SIZES["large"] else across > BASE_SIZES["medium"] or sides != "()"
    wide, tall = max(least, int(across / scale - 0.25)), int(across / scale / 2 - 0.25)
    ink = who.side if who.visible else "note"
    for dy, row in _rows(wide, tall, sides, len(who.label)) if wide else ():
        start = spot[0] - (len(row) - len(who.label)) // 2
        for x, mark in enumerate(row, start):
            if picture.is_open((x, spot[1] + dy)):
                picture.write(x, spot[1] + dy, mark, ink)
                picture.taken.add((x, spot[1] + dy))


def _rows(wide: int, tall: int, sides: str, label_width: int) -> Iterator[tuple[int, str]]:
    for dy in range(-tall, tall + 1):
        half = max(1, int(wide * sqrt(1 - (dy / (tall + 0.75)) ** 2)))
        ends, between = (sides, " ") if abs(dy) < tall or not tall else (".." if dy < 0 else "''", "-")
        yield dy, ends[0] + between * (2 * half - 2 + label_width) + ends[1]

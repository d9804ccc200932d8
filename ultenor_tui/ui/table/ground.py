"""The terrain at a scale: one mark for each column and row, with nothing thin lost."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil

from ultenor_tui.core.table import terrain
from ultenor_tui.ui.table.camera import cell_count

LOOKS = {
    terrain.UNKNOWN: (" ", ""),
    terrain.FLOOR: (".", "floor"),
    terrain.ROUGH: (":", "rough"),
    terrain.WATER: ("~", "water"),
    terrain.COVER: ('"', "cover"),
    terrain.WALL: ("#", "wall"),
    terrain.OPEN_DOOR: ("/", "door"),
    terrain.SECRET_DOOR: ("$", "wall door"),
    terrain.DOOR: ("+", "wall door"),
}
"""Each ground's mark and ink. Where two fall in one cell, the later matters more."""

_RANKS = {ground: rank for rank, ground in enumerate(LOOKS)}
_RUN = re.compile(r"(.)\1*")


@lru_cache(maxsize=8)
def scaled_ground(rows: tuple[str, ...], scale: int) -> list[str]:
    return _all_shrunk(_turned(_all_shrunk(_turned(rows), scale)), scale / 2)


@lru_cache(maxsize=64)
def samples(length: int, cell_size: float) -> list[int]:
    """The centimetre in the middle of each cell, which stands for it."""
    return [min(length - 1, int((cell + 0.5) * cell_size)) for cell in range(cell_count(length, cell_size))]


def _turned(lines: Sequence[str]) -> list[str]:
    return ["".join(across) for across in zip(*lines, strict=True)]


def _all_shrunk(lines: list[str], cell_size: float) -> list[str]:
    shrunk = [_shrunk(line, cell_size) for line in lines]
    cells = [list(line) for line, _thin in shrunk]
    # A thin wall runs on into the wall that it meets, which would otherwise stop a cell short of it.
    for index, (_line, thin) in enumerate(shrunk):
        for (cell, place), way in product(thin, (-1, 1)):
            ground = lines[index][place]
            for other in range(index + way, index + way * (ceil(cell_size) + 1), way):
                if (
                    not 0 <= other < len(lines)
                    or lines[other][place] != ground
                    or (cell, place) in shrunk[other][1]
                ):
                    break
                cells[other][cell] = max(cells[other][cell], ground, key=_rank)
    return ["".join(line) for line in cells]


@lru_cache(maxsize=2048)
def _shrunk(line: str, cell_size: float) -> tuple[str, frozenset[tuple[int, int]]]:
    """The line's cells, and the cell and the place of all that is kept though it fell between two middles."""
    middles, thin = samples(len(line), cell_size), set()
    cells = [line[middle] for middle in middles]
    for run in _RUN.finditer(line) if cell_size > 1 else ():
        cell = int(run.start() / cell_size)
        if any(run.start() <= middle < run.end() for middle in middles[cell : cell + 2]):
            continue
        beyond, across = (cell - 1, cell + 1) if middles[cell] < run.start() else (cell + 1, cell - 1)
        # Under fog only the face of a wall is known. It is drawn on the dark side, to spare the corridor.
        if cells[cell] != terrain.UNKNOWN and cells[across : across + 1] == [terrain.UNKNOWN]:
            cell = across
        has_more = 0 <= beyond < len(cells) and cells[beyond] == cells[cell] == line[middles[cell]]
        if _rank(run[1]) > _rank(cells[cell]):
            thin.add((cell, run.start()))
            cells[cell] = run[1]
        elif has_more and run[1] != terrain.UNKNOWN:
            cells[cell] = run[1]
    return "".join(cells), frozenset(thin)


def _rank(ground: str) -> int:
    return _RANKS.get(ground, 0)

"""docs/screen.svg: the README's picture, drawn by the app itself."""

import os
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path
from unittest.mock import patch

from tests.viewers import at_demo

PICTURE = Path(__file__).parents[2] / "docs" / "screen.svg"
CELL, LINE, MARGIN = 8.4, 18, 10
SCRIPT = """
    move 52,41 | attack sentinela2 dice=5,4 wounds=1 | discovered dice=3,3,1,2,2,2,1,1
    attack sentinela1 dice=2,2 | next | effect Guerreiro protected 3
"""


def rendered():
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ULTENOR_HOME=home):
        viewer = at_demo(size=(110, 33))
        viewer.fight.do(SCRIPT)
        frame, theme = viewer.press("a").shell.frame(), viewer.shell.theme
        viewer.shell.close_all()
    paper = theme.style("").bgcolor.name
    width, height = frame.width * CELL + 2 * MARGIN, frame.height * LINE + 2 * MARGIN
    shapes = [f'<rect width="100%" height="100%" rx="8" fill="{paper}"/>']
    for y, (characters, inks) in enumerate(zip(frame.characters, frame.inks, strict=True)):
        for ink, run in groupby(enumerate(characters), key=lambda cell, inks=inks: inks[cell[0]]):
            shapes += _shapes(list(run), MARGIN + y * LINE, theme.style(ink), paper)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height}" font-size="14"'
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n' + "\n".join(shapes) + "\n</svg>\n"
    )


def write():
    PICTURE.write_text(rendered(), encoding="utf-8")


def _shapes(cells, top, style, paper):
    if style.bgcolor.name != paper:
        place = f'x="{MARGIN + cells[0][0] * CELL:g}" y="{top}" width="{len(cells) * CELL:g}" height="{LINE}"'
        yield f'<rect {place} fill="{style.bgcolor.name}"/>'
    if shown := [(x, character) for x, character in cells if character.strip()]:
        columns = " ".join(f"{MARGIN + x * CELL:g}" for x, _character in shown)
        text, weight = "".join(cell[1] for cell in shown), ' font-weight="bold"' * bool(style.bold)
        yield f'<text x="{columns}" y="{top + 14}" fill="{style.color.name}"{weight}>{escape(text)}</text>'

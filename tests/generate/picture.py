"""docs/screen.svg: the README's picture, a screenshot of the app."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from tests.viewers import see_demo

PICTURE = Path(__file__).parents[2] / "docs" / "screen.svg"
SCRIPT = """
    move 52,41 | attack sentinela2 dice=5,4 wounds=1 | discovered dice=3,3,1,2,2,2,1,1
    attack sentinela1 dice=2,2 | next | effect Guerreiro protected 3
"""


def rendered():
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(patch.dict(os.environ, ULTENOR_HOME=home))
        viewer = see_demo(size=(110, 33))
        stack.callback(viewer.stop)
        viewer.do(lambda: viewer.fight.do(SCRIPT)).press("a")
        return viewer.read(lambda: viewer.app.export_screenshot(simplify=True))


def write():
    PICTURE.write_text(rendered(), encoding="utf-8")

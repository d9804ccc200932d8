"""Screenshots of the app: docs/screen.svg for the README, and docs/pictures/ for the walk through a fight."""

import os
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.generate.walk import PAGES, WALK
from tests.viewers import see_demo, see_table

DOCS = Path(__file__).parents[2] / "docs"
SCRIPT = """
    move 52,41 | attack sentinela2 dice=5,4 wounds=1 | discovered dice=3,3,1,2,2,2,1,1
    attack sentinela1 dice=2,2 | next | effect Guerreiro protected 3
"""


@contextmanager
def freshly_installed(see, **how):
    """With nobody's settings or library."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(patch.dict(os.environ, ULTENOR_HOME=home))
        viewer = see(**how)
        stack.callback(viewer.stop)
        yield viewer


def screenshot(viewer):
    return viewer.read(lambda: viewer.app.export_screenshot(simplify=True))


def of_the_demo():
    with freshly_installed(see_demo, size=(110, 33)) as viewer:
        viewer.do(lambda: viewer.fight.do(SCRIPT)).press("a")
        return {DOCS / "screen.svg": screenshot(viewer)}


def of_the_walk(language):
    pictures, keys = {}, []
    with freshly_installed(see_table, language=language) as viewer:
        for stage in WALK:
            keys.append(stage.keys)
            if stage.picture:
                viewer.press(" ".join(keys))
                keys.clear()
                pictures[DOCS / "pictures" / f"{stage.picture}.{language}.svg"] = screenshot(viewer)
    return pictures


def write():
    for pictures in (of_the_demo(), *map(of_the_walk, PAGES)):
        for path, drawing in pictures.items():
            path.write_text(drawing, encoding="utf-8")

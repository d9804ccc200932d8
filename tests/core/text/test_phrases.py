import re
import subprocess
import sys
from pathlib import Path

import ultenor_tui

OPENING_A_SAVE = """
import ultenor_tui.commands.vocabulary
from ultenor_tui.core.text import TEMPLATES
from ultenor_tui.systems import BUILT_IN, PACKS, find_game

games = [find_game(id_) for id_ in BUILT_IN + PACKS]
print(*TEMPLATES)
"""


def test_every_phrase_is_known_as_soon_as_a_save_is_open():
    """One declared in a module that is imported late would show as its bare key in an old log."""
    sources = (path.read_text(encoding="utf-8") for path in Path(ultenor_tui.__file__).parent.rglob("*.py"))
    declared = {key for source in sources for key in re.findall(r'Phrase\(\s*"([^"]+)"', source)}
    known = subprocess.run([sys.executable, "-c", OPENING_A_SAVE], capture_output=True, text=True, check=True)
    assert declared == set(known.stdout.split())

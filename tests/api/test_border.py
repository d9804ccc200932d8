import ast
import re
import subprocess
import sys
from pathlib import Path

from tests.generate import api_page
from ultenor_tui import api

ROOT = Path(__file__).parents[2]
MODULES = sorted(set(Path(api.__file__).parent.glob("*.py")) - {Path(api.__file__)})


def test_mypy_sees_across_it():
    command = [sys.executable, "-m", "mypy", "tests/api/mistakes.py"]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_it_holds_no_logic_and_lists_all_that_it_imports():
    for path in MODULES:
        _docstring, *imports, listing = ast.parse(path.read_text(encoding="utf-8")).body
        assert all(isinstance(node, ast.ImportFrom) for node in imports), path
        assert {each.name for node in imports for each in node.names} == set(ast.literal_eval(listing.value))


def test_its_page_is_whole_and_up_to_date():
    assert sorted(api_page.SUBJECTS) == [path.stem for path in MODULES]
    assert api_page.PAGE.read_text(encoding="utf-8") == api_page.rendered(), "./run generate"


def test_no_shipped_game_takes_an_untyped_way_across_it():
    """mypy allows these, since released plug-ins use them."""
    untyped = re.compile(r"play\.args(\[|\.get\()|\bParam\(|\b(Lookup|Kind)\):")
    games = [*(ROOT / "ultenor_tui" / "systems").rglob("*.py"), *(ROOT / "docs").rglob("*.py")]
    # A pack's parameters are known only when its file is read, so no class can declare them.
    games.remove(ROOT / "ultenor_tui" / "systems" / "packs" / "rules" / "verbs.py")
    assert games and [path for path in games if untyped.search(path.read_text(encoding="utf-8"))] == []

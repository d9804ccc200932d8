"""The guide's example, built as a wheel, installed apart from the app, and played from the shell."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

EXAMPLE = Path(__file__).parents[2] / "docs" / "example-game"
ULTENOR = Path(sys.executable).with_name("ultenor")
SCRIPT = """
add Ana side=heroes skill=3
add Rival hearts=1
start dice=6,1
test Ana skill dice=2
attack Rival dice=3
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Unpacking a pure wheel on the import path is all that an installer does with it."""
    scratch = tmp_path_factory.mktemp("example")
    [wheel] = WheelBuilder(str(EXAMPLE)).build(directory=str(scratch), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(scratch / "site")
    return scratch / "site"


def shell(*command, site=None, script="", cwd=None):
    installed = {"PYTHONPATH": os.pathsep.join([str(EXAMPLE.parents[1]), str(site)])} if site else {}
    return subprocess.run(
        command, input=script, capture_output=True, encoding="utf-8", env=os.environ | installed, cwd=cwd
    )


def test_it_is_played_and_its_save_outlives_it(site):
    played = shell(ULTENOR, "run", "duel", "--system", "sixes", "--lang", "pt-BR", site=site, script=SCRIPT)
    assert played.returncode == 0, played.stderr
    assert "Ana ataca Rival" in played.stdout and "67%" in played.stdout

    rival = json.loads(shell(ULTENOR, "show", "duel", "--json").stdout)["combatants"]["Rival"]
    assert (rival["why_out"], rival["sheet"]["hearts"]) == ("down", 0)
    assert "Rival" in shell(ULTENOR, "show", "duel").stdout

    refused = shell(ULTENOR, "run", "duel", script="next")
    assert refused.returncode == 1 and "There is no game “sixes”" in refused.stderr


def test_it_passes_the_contract_suite(site, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # It needs pytest alone.
    suite = tmp_path / "test_sixes.py"
    suite.write_bytes((EXAMPLE / suite.name).read_bytes())
    tested = shell(sys.executable, "-m", "pytest", "-q", site=site, cwd=tmp_path)
    assert tested.returncode == 0, tested.stdout


def test_its_own_verb_and_condition_work_by_their_aliases(site):
    script = (
        "add Ana side=heroes perícia=3\nadd Rival\nstart dice=6,1\nprovocar Rival 2 dice=3\ntest Rival dice=4"
    )
    played = shell(ULTENOR, "run", "taunts", "--system", "sixes", site=site, script=script)
    assert "needs 5+ (6 − 2 skill + 1 rattled)" in played.stdout, played.stdout + played.stderr


def test_the_guide_quotes_it_as_it_is():
    guide = (EXAMPLE.parent / "adding-a-game.md").read_text(encoding="utf-8")
    source = "".join(path.read_text(encoding="utf-8") for path in EXAMPLE.rglob("*.p[yo]"))
    quoted = re.findall(r"^```p(?:ython|o)\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    assert quoted and [block for block in quoted if block not in source] == []

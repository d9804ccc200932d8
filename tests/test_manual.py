"""The manual's examples run, its links lead somewhere, and what is generated is current."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fights import Fight
from tests.generate import picture, reference
from ultenor_tui.exchange.settings import read_settings
from ultenor_tui.systems import DEFAULT_GAME
from ultenor_tui.ui.drawing.themes import load_theme

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    """Each fenced block of that language, with the word that follows the language."""
    pattern = re.compile(rf"^```{language} ?(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [
        pytest.param(*found, id=page.stem)
        for page in pages
        for found in pattern.findall(page.read_text("utf-8"))
    ]


@pytest.mark.parametrize(("game", "script"), blocks("ultenor"))
def test_command_lines_are_accepted(game, script):
    lines = [line for line in script.splitlines() if line.strip() and not line.startswith("#")]
    assert Fight("\n".join(lines), game or DEFAULT_GAME).view["step"] > 0


@pytest.mark.parametrize(("_word", "session"), blocks("console"))
def test_shell_sessions_print_what_they_show(_word, session, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        ran = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        assert (ran.returncode, ran.stderr) == (0, "")
        assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), ran.stdout, re.DOTALL)


def test_the_settings_page_has_files_that_load(home):
    settings, theme = (block.values[1] for block in blocks("toml", [ROOT / "docs" / "settings.md"]))
    (home / "themes").mkdir(parents=True)
    (home / "settings.toml").write_text(settings)
    (home / "themes" / "mine.toml").write_text(theme)
    assert read_settings(home / "settings.toml").keys["next"] == "f5"
    assert load_theme("mine").style("heroes").bold


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE) if anchor else ()
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
        ]


def test_the_reference_and_the_picture_are_current():
    assert reference.PAGE.read_text("utf-8") == reference.rendered(), "run ./run generate"
    assert picture.PICTURE.read_text("utf-8") == picture.rendered(), "run ./run generate"

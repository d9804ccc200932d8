"""The wheel holds all that the app needs, and works away from the checkout."""

import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.terminals import Terminal
from ultenor_tui.systems import BUILT_IN

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


def test_it_holds_every_file_that_the_app_reads(installed):
    def files(folder):
        kept = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {path.relative_to(folder) for path in kept}

    wanted = files(ROOT / "ultenor_tui") | {
        name / path for name in map(Path, ("themes", "saves")) for path in files(ROOT / name)
    }
    assert files(installed / "ultenor_tui") == wanted


def test_each_demo_opens_from_it_in_another_folder(installed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # -S leaves out the checkout's editable install; the libraries are named by hand instead.
    libraries = f"{installed}:{sysconfig.get_path('purelib')}"
    for game in BUILT_IN:
        with Terminal(
            sys.executable, "-S", "-m", "ultenor_tui", "demo", game, "--lang", "fr", PYTHONPATH=libraries
        ) as terminal:
            assert "Journal" in terminal.wait_for("? aide").text

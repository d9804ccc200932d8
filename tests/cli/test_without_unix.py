"""Local play asks for nothing that only Unix has."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from ultenor_tui.cli import screens
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text import language
from ultenor_tui.runner.opening import create_save
from ultenor_tui.store.save_list import named, safe_name

# Libraries choose by `sys.platform`, so those that would miss Unix are loaded before it is taken away.
WITHOUT_UNIX = """
import os

os.supports_dir_fd.clear()  # By this, shutil chooses how it removes a folder.
import asyncio, pkgutil, platformdirs, signal, subprocess, sys
from importlib import import_module

sys.modules.update(dict.fromkeys("fcntl termios tty pty pwd grp resource readline syslog".split()))
for name in "fork nice getuid setsid killpg fchmod pread pwrite fdatasync O_NOFOLLOW O_NONBLOCK".split():
    vars(os).pop(name, None)
for name in "SIGHUP SIGKILL SIGPIPE SIGWINCH SIGTSTP SIGALRM".split():
    vars(signal).pop(name, None)
"""
IMPORT_ALL = """
import ultenor_tui

names = [module.name for module in pkgutil.walk_packages(ultenor_tui.__path__, "ultenor_tui.")]
assert "ultenor_tui.ui.local" in names
names.remove("ultenor_tui.ui.terminal.driver")
for name in names:
    if name.split(".")[1] not in ("serve", "contract", "__main__") or name == "ultenor_tui.serve.hosting":
        import_module(name)
"""
PLAY = """
from ultenor_tui.cli.main import main

for line in ("run fight script", "show fight", "export fight -o fight.html", "import roster.csv"):
    assert main(line.split()) == 0, line
"""


def without_unix(program, folder):
    command = [sys.executable, "-X", "warn_default_encoding", "-c", WITHOUT_UNIX + program]
    ran = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    assert "EncodingWarning" not in ran.stderr
    return ran.stdout


def test_every_module_of_local_play_imports(tmp_path):
    without_unix(IMPORT_ALL, tmp_path)


def test_a_fight_is_played_shown_and_exported(tmp_path):
    (tmp_path / "script").write_text("add Ana side=heroes\nadd Orc\nstart\nnext\nundo\n")
    (tmp_path / "roster.csv").write_text("name,forca\nTroll,9\n")
    assert "Added: 1" in without_unix(PLAY, tmp_path)
    assert "Ana" in (tmp_path / "fight.html").read_text(encoding="utf-8")


def test_the_way_back_to_a_save_is_quoted_as_windows_wants(monkeypatch, tmp_path):
    said, path = [], tmp_path / "old mill.jsonl"
    monkeypatch.setattr(screens, "sys", SimpleNamespace(platform="win32"))
    runner = create_save(path)
    with runner.save:
        screens.tell_where(SimpleNamespace(say=said.append), runner)
    assert said[0].args["save"] == f'"{path}"'


@pytest.mark.parametrize("name", ["con", "NUL", "com1", "aux.old"])
def test_no_save_is_named_after_a_windows_device(name):
    with pytest.raises(Malformed):
        named(name)
    assert name in named(safe_name(name)).name


def test_on_windows_the_language_is_the_desktops_unless_the_environment_names_one(monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0416)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(language, "sys", SimpleNamespace(platform="win32"))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    assert language.locale_language() == "pt-BR"
    monkeypatch.setenv("LANG", "fr_FR")
    assert language.locale_language() == "fr"


def test_piped_output_is_utf8_where_windows_would_use_its_code_page():
    ran = subprocess.run(
        [sys.executable, "-m", "ultenor_tui", "run", "fight"],
        input="add Łucja\nremove Żaneta".encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "Łucja" in ran.stdout.decode() and "Żaneta" in ran.stderr.decode()

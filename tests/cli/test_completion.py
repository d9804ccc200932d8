import shutil
import subprocess

import pytest

from tests.shells import ultenor
from tests.terminals import Terminal


def offered(*words):
    script = ultenor("completion", "bash").out
    script += (
        f'COMP_WORDS=(ultenor "$@"); COMP_CWORD={len(words)}; _ultenor; printf "%s\\n" "${{COMPREPLY[@]}}"'
    )
    return subprocess.run(
        ["bash", "-c", script, "bash", *words], capture_output=True, text=True
    ).stdout.splitlines()


def test_bash_completes_commands_flags_values_and_saves():
    ultenor("run", "old mill", given="add Ana\n")
    assert offered("re") == ["replay", "recap"]
    assert offered("show", "x", "--j") == ["--json"]
    assert offered("show", "x", "--as", "p") == ["players"]
    ultenor("games", "new", "crows")
    assert offered("demo", "c") == offered("games", "check", "c") == ["cof", "cairn", "crows"]
    assert offered("games", "n") == ["new"]
    assert offered("play", "o") == [r"old\ mill"]


@pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed")
def test_zsh_completes_too(tmp_path):
    (tmp_path / "complete.zsh").write_text(ultenor("completion", "zsh").out)
    with Terminal("zsh", "-f", HOME=str(tmp_path)) as terminal:
        terminal.send("source ~/complete.zsh; echo $((6*7))\r").wait_for("42")
        terminal.send("ultenor sim\t").wait_for("ultenor simulate")
        assert "--runs" in terminal.send("fight --ru\t").wait_for("--runs").text

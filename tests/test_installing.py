"""What must hold for the app to install on a machine that has no compiler."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
LOCKED = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
MACHINES = [
    ("darwin", "x86_64", "macosx", ("x86_64", "universal2")),
    ("darwin", "arm64", "macosx", ("arm64", "universal2")),
    ("win32", "AMD64", "win", ("amd64",)),
    ("linux", "x86_64", "manylinux", ("x86_64",)),
    ("linux", "aarch64", "manylinux", ("aarch64",)),
]


def locked_for(environment):
    """The packages that the app itself pulls in there."""
    found, wanted = {}, [{"name": "ultenor"}]
    for need in wanted:
        if need["name"] in found or ("marker" in need and not Marker(need["marker"]).evaluate(environment)):
            continue
        found[need["name"]] = next(
            each
            for each in LOCKED
            if each["name"] == need["name"] and need.get("version") in (None, each["version"])
        )
        wanted += found[need["name"]].get("dependencies", [])
    return [package for name, package in found.items() if name != "ultenor"]


@pytest.mark.parametrize(("platform", "machine", "system", "chips"), MACHINES)
def test_every_locked_dependency_has_a_wheel(platform, machine, system, chips):
    packages = locked_for({"sys_platform": platform, "platform_machine": machine})
    assert "cryptography" in [package["name"] for package in packages]
    for package in packages:
        tags = [wheel["url"].removesuffix(".whl").rpartition("-")[2] for wheel in package["wheels"]]
        assert any(tag == "any" or (tag.startswith(system) and tag.endswith(chips)) for tag in tags), package[
            "name"
        ]


def test_pip_takes_a_cryptography_with_a_wheel_on_an_intel_mac():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    listed = map(Requirement, project["dependencies"])
    needs = {need.name: need for need in listed if not need.marker or need.marker.evaluate(mac)}
    assert "asyncssh" in needs
    assert "49.0.0" not in needs["cryptography"].specifier


@pytest.mark.skipif(sys.platform == "win32", reason="run is a shell script")
def test_run_names_the_package_that_debian_leaves_out(tmp_path):
    for name in ("run", "pyproject.toml", "uv.lock"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(tmp_path)}
    ran = subprocess.run([tmp_path / "run"], capture_output=True, encoding="utf-8", env=environment)
    assert ran.returncode == 1 and "apt install python3-venv" in ran.stderr
    assert not (tmp_path / ".venv").exists()

import gc
import os
import re
import sys
from collections import defaultdict
from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from textual.css.stylesheet import Stylesheet

FOLDER_NUMBERS = defaultdict(count)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests only wait for a terminal or a server."""
    return (yield) + 1


def pytest_collection_finish():
    """Each app makes many objects, and the collector would go through every module again each time."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def parse_each_stylesheet_once():
    """Textual keeps what it has parsed for one app alone, and the tests start hundreds."""
    parse, parsed = Stylesheet._parse_rules, {}

    def parse_once(sheet, css, **how):
        key = (css, *how.items(), *sheet._variables.items())
        if key not in parsed:
            parsed[key] = parse(sheet, css, **how)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", parse_once)
        yield


@pytest.fixture(autouse=True)
def never_wait_for_the_disk(monkeypatch):
    """Only a power cut could tell. The tests of syncing put their own `fsync` in place."""
    monkeypatch.setattr(os, "fsync", os.fstat)


@pytest.fixture
def tmp_path(request, tmp_path_factory):
    """Every test needs one, and pytest's own lists all the earlier ones to find the next number."""
    name = re.sub(r"\W", "_", request.node.name)[:30]
    return tmp_path_factory.mktemp(f"{name}{next(FOLDER_NUMBERS[name])}", numbered=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's own saves, settings, language and terminal."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ULTENOR_HOME", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def stop_apps():
    yield
    for person in list(getattr(sys.modules.get("tests.viewers"), "RUNNING", ())):
        person.stop()

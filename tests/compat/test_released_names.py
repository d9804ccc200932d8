"""A plug-in written for release 0.1.0 runs unedited."""

import inspect
import os
import re
import shutil
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.fights import Fight
from ultenor_tui.compat import MEMBERS
from ultenor_tui.core.state.state import OwedRoll
from ultenor_tui.runner.runner import NARRATOR

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = dict(re.findall(r"^(\w\S*)\n((?:  .*\n)*)", (FIXTURES / "names-0.1.0.txt").read_text(), re.M))


def python(*words, **how):
    return subprocess.run([sys.executable, *words], capture_output=True, encoding="utf-8", **how)


def keywords_of(function):
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if "KEYWORD" in each.kind.name and each.name != "self"]


@pytest.mark.parametrize("path", RELEASED)
def test_every_name_is_found_and_takes_its_keywords_in_order(path):
    for name, keywords in re.findall(r"  ([\w.]+)(?:\((.*)\))?", RELEASED[path]):
        found = reduce(getattr, name.split("."), import_module(path))
        if keywords:
            wraps = getattr(found, "__wrapped__", None)
            wanted = [MEMBERS.get(each, each) if wraps else each for each in keywords.split()]
            assert keywords_of(wraps or found)[: len(wanted)] == wanted, name


def test_renamed_attributes_and_keywords_work():
    from ultenor_tui.core.debts import Debt, debts, settle
    from ultenor_tui.core.verbs import Context

    fight = Fight().do("add Ana side=heroes | start | act | act | act")
    view, sources = fight.runner.view(), fight.runner.context(NARRATOR).sources
    [debt] = view.debts
    assert debts(view.state) == [debt] == [Debt(who=debt.who, dues=debt.dues, ripe=debt.ripe)]
    assert isinstance(debt, Debt) and isinstance(debt, OwedRoll) and not isinstance(view, Debt)
    assert view.odds(debt=debt) == view.odds(debt) and view.odds(debt).needed
    assert [event.ids for event in settle(dues=debt.dues)] == [(debt.id,)]
    assert Context(view.game, view.state, shelf=sources).shelf is sources


def test_a_function_whose_result_has_changed_gives_the_released_one():
    from ultenor_tui.commands.dealing import wholes

    from ultenor_tui.commands.names import WHOM
    from ultenor_tui.commands.tokens import tokenise

    context = Fight("add 2 Orc").runner.context(NARRATOR)
    assert list(wholes(WHOM, tokenise("Orc 1 Orc 2"), context)) == ["Orc 1", "Orc 2"]


def test_every_form_of_import_works_in_a_fresh_process():
    program = """
from ultenor_tui.core.debts import *
from ultenor_tui.core.text import *
from ultenor_tui.core import events, state
import ultenor_tui.core.table.flight
print(Debt.__name__, Phrase.__name__, events.Said.__name__, state.Due.__name__)
print(ultenor_tui.core.table.flight.flee.__name__, hasattr(events, "Unsaid"))
"""
    ran = python("-c", program)
    assert ran.stdout.split() == ["OwedRoll", "Phrase", "Said", "OwedEntry", "flee", "False"], ran.stderr


def test_the_app_itself_asks_for_no_old_name():
    program = """
import pkgutil, ultenor_tui
from importlib import import_module
for module in pkgutil.walk_packages(ultenor_tui.__path__, "ultenor_tui."):
    if not module.name.endswith("__main__"):
        import_module(module.name)
print(hasattr(ultenor_tui.core.views.view.View, "debts"))
"""
    ran = python("-c", program)
    assert ran.stdout == "False\n", ran.stderr


def test_the_released_example_game_passes_the_contract_suite(tmp_path):
    site = shutil.copytree(FIXTURES / "example-game", tmp_path / "site")
    installed = site / "ultenor_sixes-1.0.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: ultenor-sixes\nVersion: 1.0.0\n")
    (installed / "entry_points.txt").write_text("[ultenor.systems]\nsixes = ultenor_sixes.game:GAME\n")
    paths = os.pathsep.join([str(Path(__file__).parents[2]), str(site)])
    environment = os.environ | {"PYTHONPATH": paths, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    tested = python("-m", "pytest", "-q", cwd=site, env=environment)
    assert tested.returncode == 0, tested.stdout

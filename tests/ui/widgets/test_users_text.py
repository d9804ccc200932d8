"""Whatever users write is shown as they wrote it. No widget reads it as markup."""

import pytest

from tests.fights import Fight
from tests.libraries import stock
from tests.viewers import AtScreen, see_table
from ultenor_tui.store.paths import save_path
from ultenor_tui.store.save import write_branch
from ultenor_tui.ui.home.controller import HomeController

# The first would lose its tags, and the second would raise an error.
NAMES = ("[b]Al :cat:", "[/]Bo $x")


def fight_of(name):
    return Fight(f"""
        title "{name}" | add "{name}" side=heroes at=10,10 init=9 | add Orc at=13,10 init=1 | start
        effect heroes "{name}" | label 30,5 "{name}" | act | act | act | say {name}
    """)


@pytest.mark.parametrize("name", NAMES)
def test_in_the_panes_prompts_and_panels_of_an_encounter(name):
    viewer = see_table(runner=fight_of(name).runner, size=(120, 36))
    rows = viewer.text.splitlines()
    assert name in rows[0] and name in rows[2]
    assert f"─ {name} ─" in viewer.text
    assert name in viewer.text.partition("─ Log")[2]
    for keys in ("d", "m", "e enter", ": 'damage '"):
        assert name in viewer.press(f"escape escape {keys}").text.rpartition("│ ")[2].partition("\n")[2], keys
    for keys in ("s enter", "w", "f", "l", "v end"):
        below_the_bar = viewer.press(f"escape escape {keys}").text.partition("\n")[2]
        assert name in below_the_bar.partition("─ Log")[0], keys
    assert f"› {name}" in viewer.press("f").paste(name).text


@pytest.mark.parametrize("name", NAMES)
def test_in_the_palette(name):
    fight = Fight(f'add "{name}" side=heroes init=9 | add Orc init=1 | start')
    assert f"beside {name}." in see_table(runner=fight.runner).press("ctrl+p banish").text


@pytest.mark.parametrize("name", NAMES)
def test_at_home_and_in_the_library(name):
    fight = fight_of(name)
    write_branch(fight.runner.save, save_path("saved").with_stem("[i]saved"), fight.state.step)
    stock(name)
    viewer = AtScreen(HomeController, size=(140, 36)).wait()
    assert name in next(row for row in viewer.text.splitlines() if "[i]saved" in row)
    assert f"─ {name} ·" in viewer.text
    assert "[i]saved" in viewer.press("c").text.splitlines()[-3] + viewer.text.splitlines()[-2]
    assert viewer.press("escape L").paste(name).text.count(name) >= 3
    assert name in viewer.press("tab e").text
    assert f"“{name}x”" in viewer.press("escape x ctrl+p").text.partition("Search ›")[0]

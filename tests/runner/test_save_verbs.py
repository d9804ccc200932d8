from pathlib import Path

import pytest

from tests.fights import Fight, english
from tests.libraries import library, sheets, stock, written
from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner.opening import create_save, open_demo
from ultenor_tui.runner.seats import Seat
from ultenor_tui.store.save import Save
from ultenor_tui.systems import BUILT_IN

BATTERED = """
add Ana side=heroes init=20 intelecto=8 at=10,10 | add Bia side=heroes init=15 | add Orc init=10 | start
set Ana wounds=2 fatigue=1 mana=3 | effect Ana limping 5 | effect Bia cursed | next | out Bia fled
"""


@pytest.fixture
def battered(tmp_path):
    return Fight(BATTERED, runner=create_save(tmp_path / "evening.jsonl", seed=1))


def test_a_combatant_is_kept_unhurt_under_its_kind():
    Fight("add 2 Orc forca=8 | damage orc2 2 | keep orc*")
    assert list(sheets()) == ["Orc"]
    fight = Fight("add Orc")
    assert (fight.sheet("Orc")["forca"], fight.sheet("Orc")["wounds"]) == (8, 0)


def test_keeping_writes_over_only_when_told():
    stock("Orc", forca=8)
    fight = Fight("add Orc forca=9")
    assert "replace" in fight.refused("keep Orc")
    fight.do("guardar Orc como=Chefe | garder Orc remplacer")
    assert {name: sheet["forca"] for name, sheet in sheets().items()} == {"Orc": 9, "Chefe": 9}


def test_a_party_is_typed_once():
    first = Fight(
        'add "D\'Arc [x]" side=heroes arco=blue | weapon d Funda damage=1 | add Orc | keep-party Us'
    )
    stock("D'Arc [x]", notes="someone else", weapons={"Club": {}})
    second = Fight("party us")
    assert list(second.view["combatants"]) == ["D'Arc [x]"]
    assert second.sheet("D'Arc [x]") == first.sheet("D'Arc [x]")
    assert "not here already" in second.refused("party us")
    assert second.do("undo").view["combatants"] == {}


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_kept_encounter_opens_as_it_was_set_up(system, tmp_path):
    def setup(state):
        everyone = state.combatants.values()
        sharers = [[mate.name for mate in state.group_of(who)] for who in everyone]
        return state.table, state.options, sharers, [(w.side, w.at, w.hidden, w.sheet) for w in everyone]

    first = Fight(
        "end | add 2 Rat | add Cat | group rat1,cat | keep-encounter Again", runner=open_demo(system, 1)
    )
    assert setup(create_save(tmp_path / "b.jsonl", system, Path("again")).state) == setup(first.state)


def test_the_next_encounter_carries_the_heroes_as_they_are(battered, tmp_path):
    fight = battered.do("encounter")
    assert fight.runner.save.path == tmp_path / "evening-2.jsonl"
    assert list(fight.view["combatants"]) == ["Ana", "Bia"]
    assert [fight.sheet("Ana")[key] for key in ("wounds", "fatigue", "mana")] == [2, 1, 3]
    assert (fight["Ana"]["initiative"], fight["Ana"]["at"], fight["Bia"]["out"]) == (None, None, False)
    assert (fight["Ana"]["effects"], fight["Bia"]["effects"]) == (["limping"], ["cursed"])
    assert ("Ana", "fatigue") in fight.due
    assert fight.do("start dice=1,1,6,6").view["order"] == ["Bia", "Ana"]


def test_saves_of_one_evening_are_numbered_in_order(battered):
    assert battered.do("encounter | encounter").runner.save.path.stem == "evening-3"


def test_a_hand_written_party_needs_no_sides(tmp_path):
    written(library().folder.parent / "parties" / "us.toml", '[[combatant]]\nname = "Ana"')
    assert Fight("encounter us")["Ana"]["side"] == "heroes"


def test_a_carried_timer_ends_when_it_would_have_in_the_old_save(battered):
    def rounds_until_it_ends(fight):
        fight.do("start")
        while fight["Ana"]["effects"]:
            fight.do("next")
        return fight.view["round"]

    assert (
        rounds_until_it_ends(battered.do("encounter")) == rounds_until_it_ends(Fight(BATTERED + "end")) == 5
    )


def test_the_old_save_is_ended_and_let_go(battered, tmp_path):
    battered.do("encounter")
    old = Save.read(tmp_path / "evening.jsonl")
    old.claim()
    assert old.timeline.state.phase == "ended"


def test_from_a_save_does_the_same_and_leaves_it_untouched(battered, tmp_path):
    earlier = tmp_path / "evening.jsonl"
    before = earlier.read_bytes()
    by_shell = Fight(runner=create_save(tmp_path / "b.jsonl", source=earlier))
    assert earlier.read_bytes() == before
    assert by_shell.view == battered.do("encounter").view


def test_the_party_takes_the_places_of_namesakes_and_stand_ins(battered, tmp_path):
    file = written(
        tmp_path / "ford.toml",
        'combatant = [{name = "Sam", side = "heroes", stand_in = true, at = [5, 5]},'
        '{name = "ana", side = "heroes", at = [9, 9]}, {name = "Guide", side = "heroes"}, {name = "Wolf"}]',
    )
    last_id = battered.state.last_id
    fight = battered.do(f"encounter {file}")
    assert list(fight.view["combatants"]) == ["Ana", "Bia", "Guide", "Wolf"]
    assert (fight["Ana"]["at"], fight["Bia"]["at"], fight.sheet("Ana")["wounds"]) == ([9, 9], [5, 5], 2)
    assert fight.who("Guide").id > last_id


def test_a_party_keeps_its_real_dice_in_an_example(battered):
    fight = battered.do("option real_dice=all").do("encounter ruined-wall")
    assert (fight.state.title, fight.state.options["real_dice"]) == ("The ruined wall", "all")


def test_a_bad_next_encounter_leaves_the_fight_running(battered, tmp_path):
    file = written(tmp_path / "bad.toml", "commands = ['nonsense']")
    assert "bad.toml" in battered.refused(f"encounter {file}")
    assert [path.name for path in tmp_path.glob("*.jsonl")] == ["evening.jsonl"]


@pytest.mark.parametrize("line", ["party /tmp/x.toml", "encounter ../x", "encounter x.toml"])
def test_a_remote_narrator_names_no_path(battered, line):
    with pytest.raises(Refusal) as refusal:
        battered.runner.submit(line, Seat("Rui"))
    assert "cannot name files" in english(refusal.value.reason)


def test_a_remote_narrator_uses_library_names_and_learns_no_path(battered):
    notice = battered.runner.submit("keep-party ../../us", Seat("Rui")).notice
    assert english(notice) == "Kept in the library: us"
    assert (library().folder.parent / "parties" / "us.toml").is_file()
    battered.runner.submit("encounter us", Seat("Rui"))
    assert battered.view["phase"] == "setup"


@pytest.mark.parametrize(
    ("system", "effect"), [("ultenor", "poisoned 9 vs=8 every=3 fail=fatigue"), ("jeitinho", "Fadigado II")]
)
def test_a_kept_encounter_keeps_what_its_effects_do(system, effect, tmp_path):
    first = Fight(f"add Ana | effect Ana {effect} | keep-encounter Again", system)
    again = Fight(runner=create_save(tmp_path / "b.jsonl", system, Path("again")))
    (before,), (after,) = first.who("Ana").effects, again.who("Ana").effects
    assert (after.what, after.data, after.every) == (before.what, before.data, before.every)
    assert before.data


@pytest.mark.parametrize("system", BUILT_IN)
@pytest.mark.parametrize("early", ["", "party Us | remove Bia"])
def test_a_party_that_joins_a_fight_keeps_its_groups_together(system, early):
    heroes = "add Ana side=heroes | add Caio side=heroes | add Bia side=heroes"
    Fight(f"{heroes} | group Ana,Bia | keep-party Us", system)
    fight = Fight(f"add Orc | {early} | start | party Us", system)
    ana, bia, order = fight.who("Ana"), fight.who("Bia"), fight.state.order
    assert fight.state.group_of(ana) == [ana, bia] and ana.initiative == bia.initiative
    assert order.index(bia.id) == order.index(ana.id) + 1


@pytest.mark.parametrize("line", ["add Ana side=heroes", "party Us"])
@pytest.mark.parametrize(("real_dice", "is_asked"), [("heroes", True), ("foes", False)])
@pytest.mark.parametrize(("system", "option"), [("ultenor", ""), ("jeitinho", "initiative=rolled")])
def test_a_hero_who_joins_late_rolls_initiative_as_heroes_do(line, real_dice, is_asked, system, option):
    Fight("add Ana side=heroes | keep-party Us", system)
    fight = Fight(f"option real_dice={real_dice} {option} | add Orc init=1 | start", system)
    result = fight.runner.submit(line, asking=True)
    assert bool(fight.runner.pending) == is_asked
    if is_asked and system == "ultenor":
        fight.runner.answer(result, result.question.read("4 3"))
        assert fight.who("Ana").initiative == 12

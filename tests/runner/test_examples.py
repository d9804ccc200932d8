"""Each example shows the part of the rules that it is there for."""

import pytest

from tests.fights import Fight
from tests.libraries import stock
from ultenor_tui.commands.verbs.table.moving import free_spot
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.exchange.prepared import read_prepared
from ultenor_tui.store.paths import shipped_folder

EXAMPLES = ("smugglers-wharf", "barrow-king", "last-bridge", "toll-gate")


def example(name, party=""):
    return Fight(f"{party} | encounter {name}")


@pytest.mark.parametrize("name", EXAMPLES)
def test_everyone_has_room_to_stand_and_the_words_are_translated(name):
    state = example(name).state
    assert [who.name for who in state.combatants.values() if free_spot(state, who, who.at) != who.at] == []
    readings = [read_prepared(shipped_folder("saves") / f"{name}.toml", language) for language in LANGUAGES]
    assert len({each.title for each in readings}) == len({each.intro for each in readings}) == 3


@pytest.mark.parametrize("name", EXAMPLES)
def test_your_own_party_takes_the_place_of_the_examples(name):
    fight = example(name, "add 6 Hero side=heroes")
    heroes = [who for who in fight.state.combatants.values() if who.is_hero]
    assert [who.kind for who in heroes] == ["Hero"] * 6
    assert len({who.at for who in heroes} - {None}) == 6


def test_an_example_is_the_same_whatever_the_library_holds():
    stock("Ogro", terror=True)
    assert example("last-bridge").sheet("Ogro")["terror"] is False


def test_on_the_wharf_only_the_heroes_act_until_they_are_seen():
    fight = example("smugglers-wharf")
    assert set(fight.view["order"]) == {"Iara", "Breno", "Nuno"}
    assert "Mastim" not in fight.players["combatants"]
    fight.do("turn Iara | move 33,15 | test Iara furtividade vs vigia1.percepcao")
    assert fight.roll["needed"] == 4
    assert "Vigia 1" in fight.do("discovered").view["order"]


def test_the_barrow_king_tests_everyones_courage_when_he_rises():
    fight = example("barrow-king")
    assert fight.due == []
    assert "the king" in fight.log()
    assert "the king" not in fight.log("players")
    fight.do("reveal Rei")
    assert set(fight.due) == {(hero, "courage") for hero in ("Odila", "Gaspar", "Tico", "Lis")}
    before = fight["Tico"]["at"]
    fight.do("due Tico result=fail")
    assert fight["Tico"]["effects"] == ["fleeing"]
    assert fight["Tico"]["at"][1] > before[1]


def test_on_the_bridge_haste_and_a_heavy_load_both_tire():
    fight = example("last-bridge").do("turn Dario | act | act | act")
    assert ("Dario", "fatigue") in fight.due
    while fight.view["round"] < 4:
        fight.do("next")
    assert ("Berta", "fatigue") in fight.due
    assert fight.do("due Berta result=fail").sheet("Berta")["fatigue"] == 1


def test_at_the_toll_gate_words_come_before_initiative():
    fight = example("toll-gate").do("test Helena persuadir vs capitã.fibra dice=5,4")
    assert (fight.view["phase"], fight.roll["needed"], fight.roll["success"]) == ("setup", 5, True)
    assert fight.view["options"]["degrees"] is True
    assert len(fight.do("start").view["order"]) == 8

from collections import Counter

import pytest

from tests.fights import Fight
from tests.systems.jeitinho.cast import fight
from ultenor_tui.core.errors import Illegal
from ultenor_tui.systems.jeitinho.rules.turn import ACTIONS


def test_there_are_25_actions_and_each_spends_its_kind():
    assert Counter(action.kind for action in ACTIONS) == {"standard": 12, "movement": 6, "full": 4, "free": 3}
    for action in ACTIONS:
        spent = fight(f"act {action.name}")["Zé"]["actions"]
        assert spent == ({} if action.kind == "free" else {action.kind: 1})


@pytest.mark.parametrize(
    ("done", "refused"),
    [
        ("act item", "act conjurar"),
        ("act item | act abrir o portão", "act mirar"),
        ("act abrir | act sacar", "attack Ladrão"),
        ("act abrir", "act ritual"),
        ("act dançar kind=full | act falar", "act abrir"),
    ],
)
def test_what_does_not_fit_in_a_turn(done, refused):
    fight(done).refused(refused, Illegal)


def test_two_moves_share_9_m():
    played = fight("place Zé 10,10 | move 20,10")
    played.refused("move 29,10", Illegal)
    assert played.do("move 28,10 | next | next | move 46,10")["Zé"]["at"] == [46, 10]


def test_a_detour_counts_in_full():
    fight("place Zé 10,10 | move 18,10 10,11").refused("move 14,11", Illegal)


def test_running_goes_farther_by_the_level_of_success():
    played = fight("place Zé 10,10 | run dice=16")
    played.refused("move 38,10", Illegal)
    assert played.do("move 37,10")["Zé"]["actions"] == {"full": 1}


def test_the_order_is_the_order_added_unless_it_is_rolled():
    cast = "add Ana agi=20 | add Bia agi=80"
    assert Fight(f"{cast} | start", "jeitinho").view["order"] == ["Ana", "Bia"]
    rolled = Fight(f"option initiative=rolled | {cast} | start dice=10,60", "jeitinho")
    assert (rolled.view["order"], rolled["Bia"]["initiative"]) == (["Bia", "Ana"], 20)


@pytest.mark.parametrize("typed", ["fadigado II 2", "fadigado 2 level=2", "Fadigada 2 nível=II"])
def test_a_condition_has_a_level(typed):
    assert "Zé: Fadigado II for 2 rounds" in fight(f"effect Zé {typed}").log()

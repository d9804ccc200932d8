import pytest

from tests.fights import english
from tests.systems.jeitinho.cast import fight, needs, pv
from ultenor_tui.core.errors import Malformed
from ultenor_tui.exchange.house_file import users_house_file
from ultenor_tui.systems.jeitinho.game import GAME


def write_house(text):
    path = users_house_file(GAME)
    path.parent.mkdir(parents=True)
    path.write_text(text, encoding="utf-8")


def test_a_user_replaces_a_fitted_table_and_adds_a_weapon():
    write_house('[fitted]\naim_bonus = [0,0,0,0,0,0,0,0,1,2]\n[weapons]\nfunda = { dm = "3", dt = 8 }')
    played = fight("attack Ladrão with=funda dice=8")
    assert (needs(played), pv(played)) == ([(">=", 8)], 87)


@pytest.mark.parametrize(
    ("text", "key"),
    [("[fitted]\ndefence = [1, 2]", "fitted.defence"), ('[shields]\nbash = "muito"', "shields")],
)
def test_a_table_that_will_not_do_is_named(text, key):
    write_house(text)
    with pytest.raises(Malformed) as refusal:
        fight()
    assert key in english(refusal.value.reason)


def test_the_log_marks_what_is_not_from_the_page():
    log = fight("attack Ladrão with=arco state=moving react=defend dice=20,5,3").log()
    for marked in (
        "moving [house]",
        "JET [fitted]",
        "defends [fitted]",
        "1d8 (3) [house]",
        "critical [house]",
    ):
        assert marked in log


def test_the_shape_of_a_turn_can_be_replaced():
    write_house('[turn]\nactions = [["standard", "standard", "movement"], ["full"]]')
    played = fight("act Item | act Agarrar")
    assert played.refused("act Item") == "Zé has room only for: Movement."
    assert GAME.action_pips(played.state, played.state.current).words == "●●○"
    assert "no action left" in played.do("act Abrir").refused("act Abrir")


def test_the_attribute_tested_while_dying_can_be_replaced():
    write_house('[dying]\nattribute = "qi"')
    played = fight("option dying=on | damage Zé 20 | due dice=56")
    assert (needs(played), "QI [house]" in played.log()) == ([("<=", 56)], True)


def test_the_length_of_a_round_can_be_replaced():
    write_house("[turn]\nround_seconds = 20")
    played = fight()
    assert played.do(" | ".join(["next"] * len(played.state.order))).state.clock == 20

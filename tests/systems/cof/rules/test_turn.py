import pytest

from tests.systems.cof.cast import duel, pv, scene

LINES = {"M": "move", "A": "attack Ogre dice=2", "L": "defend total"}


@pytest.mark.parametrize("turn", ["MA", "AM", "MM", "L"])
@pytest.mark.parametrize("more", "MAL")
def test_nothing_follows_a_whole_turn(turn, more):
    assert "no " + more in duel(" | ".join(map(LINES.get, turn))).refused(LINES[more])


@pytest.mark.parametrize("pair", ["AA", "AL", "ML"])
def test_pairs_that_make_no_turn_need_force(pair):
    fight = duel(LINES[pair[0]])
    assert "action left" in fight.refused(LINES[pair[1]])
    assert fight.do(LINES[pair[1]] + " force")["Brune"]["actions_used"] == 2


def test_drinking_is_a_move_and_a_capacite_may_be_limited():
    assert duel("act boire une potion")["Brune"]["actions"] == {"M": 1}
    assert duel("act charge cost=L")["Brune"]["actions"] == {"L": 1}


def test_a_move_is_twenty_metres():
    fight = duel("place Brune 5,5 | move 45,5")
    assert "can go 20 m (40 cm)" in fight.refused("move 86,5")


@pytest.mark.parametrize(("how", "needed"), [("simple", 11), ("total", 13)])
def test_defence_lasts_until_the_next_turn(how, needed):
    fight = duel(f"defend {how} | next | attack Brune dice=2")
    assert fight.roll["needed"] == needed
    assert fight.do("next | next | attack Brune dice=2").roll["needed"] == 9


def test_ties_go_to_heroes_and_then_to_sag():
    fight = scene("add A init=12 | add B dex=12 sag=14 | add C side=heroes dex=12 | add D init=13 | start")
    assert fight.view["order"] == ["D", "C", "B", "A"]


def test_initiative_is_read_afresh_each_round():
    fight = duel("effect Brune aveugle")
    assert fight.view["order"] == ["Brune", "Ogre"]
    assert fight.do("next | next").view["order"] == ["Ogre", "Brune"]
    assert fight.do("clear Brune aveugle | next | next").view["order"] == ["Brune", "Ogre"]


def test_a_listed_init_and_the_narrators_order_both_last():
    fight = duel("order Ogre before Brune | next | next")
    assert fight.view["order"] == ["Ogre", "Brune"]
    assert fight.do("end | set Ogre dex=20 | start")["Ogre"]["initiative"] == 10


def test_the_surprised_lose_the_first_round_only():
    fight = scene("add A side=heroes dex=18 | add B side=heroes dex=16 sag=14 | add Loup init=5 mod_dex=3")
    fight.do("surprise heroes dice=12,11")
    assert [roll["needed"] for roll in fight.rolls] == [13, 11]
    assert fight.do("start").active == "B"
    assert fight.do("next | attack A dice=2").roll["needed"] == 14 - 5 - 1
    assert (fight.do("next").active, fight["A"]["effects"]) == ("A", [])


def test_surpris_given_by_hand_ends_with_the_round_too():
    assert duel("effect Ogre surpris | next")["Ogre"]["effects"] == []


@pytest.mark.parametrize(
    ("condition", "attacking", "attacked"),
    [("aveugle", 17, 4), ("renverse", 17, 4), ("etourdi", 12, 4), ("surpris", 12, 4), ("ralenti", 12, 9)],
)
def test_what_conditions_do_to_attack_and_def(condition, attacking, attacked):
    fight = duel(f"effect Brune {condition}")
    assert fight.do("attack Ogre force dice=2").roll["needed"] == attacking
    assert fight.do("attack Brune by=Ogre dice=2").roll["needed"] == attacked


@pytest.mark.parametrize("condition", ["affaibli", "immobilise"])
def test_a_d12_has_no_critical(condition):
    fight = duel(f"effect Brune {condition}")
    assert "d12 has no face" in fight.refused("attack Ogre dice=13")
    assert pv(fight.do("attack Ogre dice=12,4"), "Ogre") == 33
    assert not fight.do("attack Ogre free mod=-1 dice=12").roll["success"]


@pytest.mark.parametrize("condition", ["etourdi", "paralyse", "surpris"])
def test_some_conditions_take_the_turn(condition):
    assert duel(f"effect Ogre {condition} | next").active == "Brune"


def test_the_paralysed_are_hit_critically_with_no_die():
    assert pv(duel("effect Ogre paralysé | attack Ogre dice=5"), "Ogre") == 24


def test_the_slowed_have_one_action_and_the_immobilised_no_move():
    assert "Ralenti" in duel("effect Brune ralenti | move").refused("attack Ogre")
    assert "Ralenti" in duel("effect Brune ralenti").refused("defend total")
    assert "cannot move" in duel("effect Brune immobilise").refused("move")


def test_standing_up_is_a_move():
    brune = duel("effect Brune renverse | stand")["Brune"]
    assert (brune["effects"], brune["actions"]) == ([], {"M": 1})


def test_refusals_for_distance_speak_of_metres():
    fight = duel("place Brune 10,10 | place Ogre 23,10")
    assert fight.refused("move 10,60") == "That is 25.0 m (50.0 cm), and Brune can go 20 m (40 cm)."
    assert "5.0 m (10.0 cm)" in fight.do("damage Ogre 40").refused("aid Ogre")

from tests.fights import Fight

PARTY = "add Mago side=heroes init=15 | add Clériga side=heroes init=10 | add 2 Vigia"


def test_initiative_is_2d6_plus_agilidade():
    fight = Fight("add Ana agilidade=7 | add Bia | start dice=1,2,6,6")
    assert (fight["Ana"]["initiative"], fight.view["order"]) == (10, ["Bia", "Ana"])


def test_reflexos_breaks_a_tie_and_then_whoever_was_added_first():
    fight = Fight("add Ana init=9 | add Bia init=9 | add Cid init=9 reflexos=7 | start")
    assert fight.view["order"] == ["Cid", "Ana", "Bia"]


def test_another_attribute_serves_for_all_or_for_one():
    fight = Fight("add Ana porte=9 | add Mago intelecto=8 initiative_with=intelecto")
    fight.do("start with=porte dice=1,1,1,1")
    assert (fight["Ana"]["initiative"], fight["Mago"]["initiative"]) == (11, 10)
    assert fight.do("end | start dice=1,1,1,1")["Ana"]["initiative"] == 7


def test_a_newcomer_whose_place_has_passed_waits_for_the_next_round():
    fight = Fight("add Ana init=9 | add Bia init=3 | start | add Cid dice=6,6 | next")
    assert fight.active == "Bia"
    assert fight.do("next").active == "Cid"


def test_the_discovered_are_joined_in_the_standing_order():
    fight = Fight(f"{PARTY} | start stealth")
    assert fight.view["order"] == ["Mago", "Clériga"]
    fight.do("discovered dice=6,6,4,3")
    assert (fight.view["order"], fight.active) == (["Vigia 1", "Mago", "Vigia 2", "Clériga"], "Mago")


def test_discovery_as_the_round_turns_has_everyone_roll_afresh():
    fight = Fight(f"{PARTY} | start stealth | next | next | discovered dice=1,1,2,2,6,6,3,3")
    assert fight.view["order"] == ["Vigia 1", "Vigia 2", "Clériga", "Mago"]
    assert (fight.view["round"], fight.active) == (2, "Vigia 1")


def test_once_someone_has_acted_in_the_new_round_the_order_stands():
    fight = Fight(f"{PARTY} | start stealth | next | next | act | discovered dice=1,1,1,1")
    assert fight["Mago"]["initiative"] == 15


def test_an_attack_from_stealth_offers_the_alarm():
    fight = Fight(f"{PARTY} | start stealth | attack vigia1 result=fail")
    assert fight.runner.view().latest[-1].offer == "discovered"


def test_stealth_needs_heroes_and_discovery_needs_stealth():
    assert "needs a hero" in Fight("add Orc").refused("start stealth")
    assert "Nobody is sneaking" in Fight(f"{PARTY} | start").refused("discovered")


def test_a_groups_initiative_is_told_as_the_groups_unless_the_rest_are_hidden():
    assert "The group of Orc 1 has initiative" in Fight("add 2 Orc group | start").log()
    assert "group of" not in Fight("add 2 Orc group | hide orc2 | start").log("players")

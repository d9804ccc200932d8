from tests.fights import Fight

DUEL = "add Ana side=heroes init=12 agilidade=6 at=10,10 | add Orc init=8 at=100,80 | start"


def needs(fight):
    return fight.do("test Ana agilidade vs 6").roll["needed"]


def test_each_action_past_the_second_is_two_harder_and_owes_a_fatigue_test():
    fight = Fight(DUEL)
    assert [needs(fight) for _action in range(4)] == [6, 6, 8, 10]
    assert [(entry["needed"], entry["now"]) for entry in fight.view["due"]] == [(8, False), (10, False)]
    assert all(entry["now"] for entry in fight.do("next | next").view["due"])


def test_by_the_other_reading_the_penalty_starts_at_the_fourth_action_but_the_third_still_tires():
    fight = Fight(f"option extra_actions_from=4 | {DUEL}")
    assert [needs(fight) for _action in range(4)] == [6, 6, 6, 8]
    assert [entry["needed"] for entry in fight.view["due"]] == [6, 8]


def test_extra_moves_are_all_five_centimetres_shorter():
    fight = Fight(f"{DUEL} | move 25,10 | move 40,10")
    assert "can go 10" in fight.refused("move 51,10")
    assert fight.do("move 50,10 | move 60,10")["Ana"]["at"] == [60, 10]


def test_an_advance_is_two_moves_and_two_actions():
    assert Fight(f"{DUEL} | advance 40,10")["Ana"]["actions_used"] == 2
    late = Fight(f"{DUEL} | act")
    assert "can go 25" in late.refused("advance 36,10")
    assert late.do("advance 35,10").due == [("Ana", "fatigue")]


def test_a_reaction_before_ones_turn_is_one_of_the_two():
    fight = Fight("add Orc init=12 | add Ana side=heroes init=8 agilidade=6 | start")
    fight.do("attack Ana react=dodge dice=4,4,6,6 | next")
    assert [needs(fight), needs(fight)] == [6, 8]


def test_saves_free_tests_and_tests_out_of_turn_cost_nothing():
    fight = Fight(f"{DUEL} | test Ana vigor vs 5 | test Ana arco vs 5 free | test Orc arco vs 5")
    assert fight["Ana"]["actions_used"] == fight["Orc"]["actions_used"] == 0


def test_in_a_groups_advance_the_front_rank_goes_first():
    fight = Fight(f"{DUEL} | add Lobo at=40,10 init=1 | add Urso at=30,10 init=1 | advance Ana by=Lobo,Urso")
    assert fight.log().index("Urso moves") < fight.log().index("Lobo moves")

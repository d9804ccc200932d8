"""What stopped a narrator who had only the screen to go by."""

from tests.viewers import at_table

FIGHT = "add Ana side=heroes init=12 fearless=yes | add 2 Orc group init=8 | start"
HIDE = " | courage orc1 result=fail choose=hide"


def test_a_rout_offers_to_end_the_fight():
    viewer = at_table(FIGHT + HIDE)
    assert viewer.footer.startswith("y End the fight")
    assert viewer.press("y").controller.view.state.phase == "ended"


def test_the_offer_comes_back_on_the_turn_of_those_who_hide():
    assert at_table(FIGHT + HIDE).press("n").footer.startswith("y End the fight")


def test_it_is_no_rout_while_one_foe_stands():
    assert "End the fight" not in at_table(FIGHT + " | add Troll init=1" + HIDE).footer


def test_the_bar_leads_to_a_rest_once_the_fight_is_over():
    assert "rest" not in at_table(FIGHT).footer
    assert "f fatigue and rest" in at_table(FIGHT + " | end").footer


def test_a_total_that_nothing_asked_for_changes_and_opens_nothing():
    viewer = at_table(FIGHT).press("4")
    assert "No roll is waiting" in viewer.footer
    assert not viewer.controller.board.table.step
    assert viewer.press("enter").controller.gesture is None


def test_a_heroine_is_marked_as_the_party_is_entered():
    party = at_table().type("heroes Joana (f), Beto, Ana Lu(F) init=3").controller.view.state.combatants
    genders = {who.name: who.sheet.get("gender") for who in party.values()}
    assert genders == {"Joana": "feminine", "Beto": None, "Ana Lu": "feminine"}

import pytest

from tests.fights import Fight, english
from tests.viewers import at_table
from ultenor_tui.core.text.words import joined, without_private

DUEL = "add Ana side=heroes init=12 agilidade=7 forca=6 weapon=Espada | add Orc init=8 | start"
AMBUSH = "add Orc init=12 | add Ana side=heroes init=8 agilidade=7 forca=4 | start"
HORDE = "add 2 Pc side=heroes init=5 | add 3 Orc group init=9 | start"


def wounds(fight, name="Orc"):
    return fight.sheet(name)["wounds"]


def test_an_attack_is_agilidade_against_agilidade_plus_defesa_at_the_weapons_rank():
    fight = Fight(f"{DUEL} | set Orc defesa=2 | set Ana corte=green | attack Orc dice=1,2,3")
    assert (fight.roll["needed"], fight.roll["total"], fight.roll["success"]) == (6, 5, False)


@pytest.mark.parametrize(
    ("dice", "levels"), [("2,1,1", 0), ("2,1,2", 1), ("2,3,3", 1), ("2,3,4", 2), ("1,2,3", 2), ("5,5,6", 3)]
)
def test_the_house_table_reads_damage_and_forca_against_vigor(dice, levels):
    assert wounds(Fight(f"{DUEL} | attack Orc dice=4,4,{dice}")) == levels


def test_armour_stops_damage_until_it_is_worn_out():
    fight = Fight(f"{DUEL} | set Orc armour=2 armour_durability=1 | attack Orc dice=4,4,2,2,2")
    assert wounds(fight) == 0
    assert wounds(fight.do("wear Orc armour | attack Orc dice=4,4,2,2,2")) == 1


def test_a_worn_out_weapon_adds_no_damage():
    assert wounds(Fight(f"{DUEL} | wear Ana weapon 5 | attack Orc dice=4,4,2,2,3")) == 0


def test_the_one_wound_prompt_shows_the_facts_and_a_digit_overrides_it():
    fight = Fight(DUEL)
    pending = fight.runner.submit("attack Orc dice=4,4,1,2,3", asking=True)
    assert pending.question.default == "2"
    fight.runner.answer(pending, pending.question.read("1"))
    assert wounds(fight) == 1
    assert "head · house effect 10" in fight.log()
    assert "effect" not in fight.log("players")


def test_with_the_book_nothing_is_proposed():
    fight = Fight(f"option wound_table=book | {DUEL}")
    assert "give wounds=" in fight.refused("attack Orc dice=4,4,1")
    assert wounds(fight.do("attack Orc dice=4,4 wounds=2")) == 2


def test_the_fourth_wound_puts_one_out_and_healing_brings_them_back():
    fight = Fight(f"{DUEL} | damage Orc 4")
    assert fight["Orc"]["why_out"] == "incapacitated"
    assert not fight.do("heal Orc 1")["Orc"]["out"]
    assert "is dead" in fight.do("damage Orc 9").refused("heal Orc 1")


def test_harm_rolls_the_wound_table_with_no_attack():
    assert wounds(Fight(f"{DUEL} | harm Orc 8 dice=2,4,4")) == 2


@pytest.mark.parametrize(("way", "needed"), [("dodge", 8), ("block", 8), ("grapple", 11)])
def test_a_reaction_is_tested_against_the_dice_of_the_attack(way, needed):
    fight = Fight(f"{AMBUSH} | attack Ana react={way} dice=5,4,6,5")
    assert (fight.rolls[1]["needed"], wounds(fight, "Ana"), fight["Ana"]["actions_used"]) == (needed, 0, 1)


def test_a_bare_hit_is_dodged_as_the_least_roll_that_hits():
    assert Fight(f"{AMBUSH} | attack Ana react=dodge result=pass").rolls[1]["needed"] == 7


def test_a_standing_answer_is_not_asked_and_is_not_wasted_on_a_hopeless_dodge():
    fight = Fight(f"{DUEL} | set Orc react=dodge | attack Orc total=6 wounds=0")
    assert len(fight.rolls) == 2
    assert len(fight.do("attack Orc total=12 wounds=0").rolls) == 1


def test_a_reaction_shot_is_dodged_with_reflexos_for_an_action():
    fight = Fight(f"{DUEL} | weapon Orc bow | set Ana reflexos=4 | shot Ana by=Orc react=dodge dice=6,6,4,3")
    assert (fight.rolls[1]["needed"], wounds(fight, "Ana"), fight["Ana"]["actions_used"]) == (7, 0, 1)
    assert "ranged weapon" in fight.refused("shot Orc")


def test_leaving_reach_offers_a_free_attack_that_can_stop_the_move():
    table = f"{DUEL} | place Ana 10,10 | place Orc 13,10 | set Ana wounds=3"
    assert Fight(f"{table} | move 10,20").rolls == []
    fight = Fight(f"{table} | move 10,20 opportunity=yes dice=6,6,2,5,5")
    assert (fight["Ana"]["at"], fight["Ana"]["out"], fight["Orc"]["actions_used"]) == ([10, 10], True, 0)


def test_range_sight_and_cover_count_only_on_the_screens_table():
    fight = Fight(f"{DUEL} | place Ana 10,10 | place Orc 40,10 | terrain cover 30,0 31,20")
    assert "reaches 1 cm" in fight.refused("attack Orc")
    assert fight.do("attack Orc with=Arco result=fail").roll["needed"] == 5
    assert fight.do("option table=physical | attack Orc result=fail").roll["needed"] == 4


def test_a_horde_asks_each_target_once_and_shows_one_summary():
    fight = Fight(f"option real_dice=none | {HORDE}")
    pending, asked = fight.runner.submit("attack pc* by=orc* result=pass", asking=True), []
    while question := getattr(pending, "question", None):
        asked.append((question.key, question.who and question.who.name))
        pending = fight.runner.answer(pending, None)
    assert asked == [("react", "Pc 1"), ("react", "Pc 2"), ("blows", None)]


def test_a_horde_can_be_adjusted_blow_by_blow():
    fight = Fight(f"{HORDE} | set heroes react=none")
    pending = fight.runner.submit("attack pc* by=orc1-2 result=pass", asking=True)
    for answer in ("adjust", "3", "0"):
        pending = fight.runner.answer(pending, answer)
    assert (wounds(fight, "Pc 1"), wounds(fight, "Pc 2")) == (3, 0)


def test_a_horde_turns_from_the_fallen_and_passes_over_those_with_no_target():
    fight = Fight(f"{HORDE} | set pc1 wounds=3 | attack pc* by=orc* result=pass wounds=1")
    assert (wounds(fight, "Pc 1"), wounds(fight, "Pc 2")) == (4, 2)
    assert "Orc 3 turns on Pc 2" in fight.log()
    fight.do("place pc2 10,10 | place orc1 13,10 | place orc2 50,50 | attack pc2 by=orc1-2 result=fail")
    assert "No target for Orc 2" in fight.log()
    assert "None of them" in fight.do("place orc1 60,60").refused("attack pc2 by=orc1-2")


def test_nobody_attacks_themselves_or_the_fallen():
    fight = Fight(f"{DUEL} | damage Orc 4")
    assert "is the attacker" in fight.refused("attack Ana")
    assert "out of the fight" in fight.refused("attack Orc")


def test_a_standing_reaction_that_cannot_succeed_is_explained_and_costs_nothing():
    fight = Fight("add Orc init=9 | add Ana side=heroes init=1 react=dodge | start | attack Ana total=12")
    assert "no chance to avoid it" in fight.log()
    assert fight["Ana"]["actions_used"] == 0


@pytest.mark.parametrize("word", ["unarmed", "desarmado", '"mains nues"'])
def test_one_who_has_a_weapon_may_strike_without_it(word):
    assert "(unarmed)" in Fight(f"add Ana weapon=Espada | add Orc | attack Orc by=Ana with={word}").log()


def test_a_range_of_nothing_is_melee():
    fight = Fight("add Ana at=10,10 | add Orc at=14,10 | weapon Ana Soqueira range=0 | attack Orc by=Ana")
    assert fight.roll["needed"] == 6


@pytest.mark.parametrize(("odds", "is_told"), [("shown", True), ("hidden", False)])
@pytest.mark.parametrize("line", ["attack Ana by=Orc total=6", "attack Orc by=Ana dice=6,4"])
def test_a_players_question_gives_chances_only_if_odds_are_shown(line, odds, is_told):
    scene = f"option odds={odds} | add Ana side=heroes luta=blue | add Orc agilidade=5 defesa=6"
    viewer = at_table(scene).type(line)
    labels = [choice.label for choice in viewer.controller.runner.pending[0].question.choices]
    assert ("%" in english(without_private(labels[-1]))) == is_told


@pytest.mark.parametrize("line", ["attack Ana", "shot Ana", "attack Ana react=grapple"])
def test_grappling_does_nothing_against_a_missile_and_costs_nothing(line):
    fight = Fight(f"{AMBUSH} | weapon Orc Arco | set Ana react=grapple forca=9 | {line} dice=5,4 wounds=1")
    assert (len(fight.rolls), fight["Ana"]["actions_used"], wounds(fight, "Ana")) == (1, 0, 1)


@pytest.mark.parametrize(("weapon", "ways"), [("Arco", []), ("Espada", ["grapple"])])
def test_only_a_blow_in_melee_offers_a_grapple(weapon, ways):
    fight = Fight(f"{AMBUSH} | weapon Orc {weapon}")
    question = fight.runner.submit("attack Ana dice=4,4", asking=True).question
    assert [choice.id for choice in question.choices] == ["none", "dodge", "block", *ways]


@pytest.mark.parametrize(
    ("change", "needed"),
    [
        ("effect Orc blessed", 4),
        ("effect Orc paralysed", -1),
        ("damage Orc 4", -1),
        ("set Orc fatigue=5", -1),
    ],
)
def test_the_helpless_have_no_agility_against_attacks(change, needed):
    assert Fight(f"{DUEL} | {change} | attack Orc force wounds=0").roll["needed"] == needed


def test_an_attack_does_not_name_a_secret_paralysis():
    fight = Fight(f"{DUEL} | effect Ana paralysed secret | attack Ana by=Orc wounds=0")
    assert "paralysis" in fight.log() and "paralysis" not in fight.log("players")


@pytest.mark.parametrize(
    ("was", "labels"), [(3, ["no wound", "Incapacitado", "Morto"]), (4, ["no wound", "Morto"])]
)
def test_the_wound_prompt_offers_each_outcome_once(was, labels):
    question = Fight(f"{DUEL} | set Orc wounds={was}").runner.submit("harm Orc 30", asking=True).question
    assert [english(joined(choice.label)) for choice in question.choices] == labels
    assert question.default == question.choices[-1].id


@pytest.mark.parametrize(("damage", "is_critical"), [(11, False), (12, True)])
def test_a_critical_begins_at_an_effect_of_exactly_fourteen(damage, is_critical):
    log = Fight(f"{DUEL} | harm Orc {damage} dice=2,4,4").log()
    assert f"house effect {damage + 2}" in log and ("Critical on Orc" in log) == is_critical


@pytest.mark.parametrize(("dice", "frightens"), [("3,4", False), ("4,4", True)])
def test_a_critical_calls_for_courage_from_exactly_eight(dice, frightens):
    fight = Fight(f"{DUEL} | harm Ana 12 dice=2,4,4,{dice}")
    assert any(entry.data["trigger"] == "critical" for entry in fight.state.due) == frightens

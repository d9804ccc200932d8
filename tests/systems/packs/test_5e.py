import pytest

from tests.fights import Fight, english
from ultenor_tui.core.game import sentences_of
from ultenor_tui.core.text.language import Translator
from ultenor_tui.forecast.fight import Rehearsal

CAST = """
add Bryn side=heroes init=15 ac=16 hp=20 dex=14 slots_2=1
add Cora side=heroes init=12 hp=40 resistant=fire
add Brute init=10 hp=30 ac=15 legendary=3 immune=poisoned,nonmagical vulnerable=cold
weapon Bryn Mace attack=5 damage=1d6+3 magical=yes
weapon Brute Bite attack=4 damage=1d6+2 type=piercing
start
"""


@pytest.fixture
def fight():
    return Fight(CAST, "5e")


def said(fight, language="en", audience="narrator"):
    view = fight.runner.view(audience)
    translate = Translator(language, [view.game.locales])
    return [translate(each.words) for each in sentences_of(view.game, view.latest)]


@pytest.mark.parametrize(
    ("before", "extra", "chance"),
    [
        ("", "", 0.55),
        ("", "advantage", 0.7975),
        ("", "advantage disadvantage", 0.55),
        ("", "cover", 0.45),
        ("set Brute ac=40", "", 0.05),
        ("set Brute ac=1", "", 0.95),
        ("effect Bryn poisoned", "", 0.3025),
        ("effect Brute prone", "", 0.7975),
        ("effect Brute invisible", "", 0.3025),
        ("effect Bryn blessed", "", 0.675),
        ("effect Brute shield change=ac+5", "", 0.3),
        ("set Bryn exhaustion=3", "", 0.3025),
    ],
)
def test_the_chance_to_hit(fight, before, extra, chance):
    assert fight.do(f"{before} | attack Brute {extra}").roll["chance"] == pytest.approx(chance)


def test_a_move_is_told_in_feet(fight):
    fight.do("place Bryn 5,5 | move 11,5")
    assert said(fight) == ["Bryn moves 10.0 ft to 11,5"]


def test_an_attack_is_one_sentence_in_each_language_and_players_see_only_a_word(fight):
    fight.do("attack Brute dice=20,6,6")
    assert said(fight) == ["Bryn hits Brute (critical): 15 damage, HP 15/30, bloodied"]
    assert said(fight, audience="players") == ["Bryn hits Brute (critical): 15 damage, bloodied"]
    assert said(fight, "pt-BR")[0].endswith("PV 15/30, sangrando")
    assert fight.do("heal Brute 1")["Brute"]["effects"] == []


def test_a_hit_on_the_paralyzed_is_critical_and_they_fail_dex_saves(fight):
    fight.do("effect Brute paralyzed | attack Brute dice=2,12,1,1")
    assert fight.sheet("Brute")["hp"] == 25
    assert not fight.do("test Brute save_dex vs 2 dice=20").roll["success"]


def test_one_action_buys_as_many_attacks_as_the_sheet_says(fight):
    fight.do("set Bryn attacks=2 | attack Brute | attack Brute")
    assert "too little left" in fight.refused("attack Brute")


def test_damage_goes_through_immunity_resistance_and_vulnerability_and_then_temporary_points(fight):
    fight.do("set Brute resistant=cold temp_hp=2 | damage Brute 7 type=cold | damage Brute 9 type=slashing")
    assert (fight.sheet("Brute")["temp_hp"], fight.sheet("Brute")["hp"]) == (0, 26)


def test_immunity_to_a_condition(fight):
    assert fight.do("effect Brute poisoned")["Brute"]["effects"] == []


def test_a_breath_is_halved_by_the_save_and_again_by_resistance(fight):
    fight.do("power Brute Breath save=dex dc=12 saved=half damage=6d6 type=fire")
    fight.do("use Breath Bryn,Cora by=Brute result=fail,pass dice=4,4,4,4,4,3")
    assert (fight.roll["needed"], fight.sheet("Bryn")["hp"], fight.sheet("Cora")["hp"]) == (10, 0, 35)


def test_dying(fight):
    fight.do("damage Bryn 21 | next | next | next")
    assert (fight.active, fight.due, fight["Bryn"]["out"]) == ("Bryn", [("Bryn", "death")], False)
    assert "unconscious" in fight.refused("attack Brute")
    assert fight.do("due dice=1").sheet("Bryn")["death_failures"] == 2
    assert fight.do("damage Bryn 1")["Bryn"]["out"]
    fight.do("undo | heal Bryn 3")
    assert (fight.sheet("Bryn")["death_failures"], fight["Bryn"]["effects"]) == (0, ["prone"])
    assert fight.do("damage Bryn 23")["Bryn"]["out"]


def test_three_successes_make_one_stable_and_a_20_wakes_them(fight):
    fight.do("damage Bryn 20" + " | test Bryn death dice=10" * 3 + " | next" * 3)
    assert "stable" in fight["Bryn"]["effects"] and fight.due == []
    fight.do("damage Bryn 1 | next | next | next | due dice=20")
    assert (fight.sheet("Bryn")["hp"], fight["Bryn"]["effects"]) == (1, ["prone"])


def test_healing_drops_the_death_save_and_retracting_the_blow_wakes_them(fight):
    assert fight.do("damage Bryn 20 | next | next | next | heal Bryn 1").due == []
    fight.do("damage Cora 40")
    step = fight.state.step
    assert "unconscious" not in fight.do(f"note later | retract {step}")["Cora"]["effects"]


def test_a_spell_takes_a_slot_and_lasts_while_concentration_does(fight):
    fight.do("power Bryn Hold cost=1 save=wis effect=paralyzed concentration=yes | use Hold Brute dice=1")
    assert (fight.sheet("Bryn")["slots_2"], fight["Brute"]["effects"]) == (0, ["paralyzed"])
    assert "too little left" in fight.refused("use Hold Brute free")
    fight.do("set Bryn hp=60 | damage Bryn 30 | due dice=14")
    assert (fight.roll["needed"], fight["Brute"]["effects"], fight["Bryn"]["effects"]) == (15, [], [])


def test_a_rider_leaves_an_effect_that_a_later_save_ends(fight):
    fight.do("power Brute Venom save=con dc=11 effect=poisoned save_ends=yes | weapon Brute Bite rider=Venom")
    fight.do("attack Bryn by=Brute dice=15,1,3 | next")
    assert (fight["Bryn"]["effects"], fight.due) == (["poisoned"], [("Bryn", "save_con")])
    assert fight.do("due dice=11")["Bryn"]["effects"] == []


def test_multiattack_and_legendary_actions(fight):
    fight.do("power Brute Multiattack attacks=Bite,Bite | use Multiattack Bryn,Cora by=Brute dice=15,5,15,1")
    assert (fight.sheet("Bryn")["hp"], fight.sheet("Cora")["hp"]) == (13, 37)
    fight.do("power Brute Snap attacks=Bite actions=legendary action_count=2 | use Snap Cora by=Brute")
    assert "legendary action" in fight.refused("use Snap Cora by=Brute")
    fight.do("next | next | next | use Snap Cora by=Brute")


def test_a_move_is_split_in_feet_and_draws_an_attack(fight):
    fight.do("place Bryn 10,10 | place Brute 13,10 | move 10,22 dice=15,1")
    assert fight.sheet("Bryn")["hp"] == 17
    assert "10 ft" in fight.refused("move 10,32")
    fight.do("dash | move 10,40")
    assert Fight(CAST, "5e").do("place Bryn 10,10 | place Brute 13,10 | disengage | move 10,22").rolls == []


def test_long_range_is_a_disadvantage(fight):
    fight.do("weapon Bryn Dart attack=5 | place Bryn 10,10 | place Brute 40,10 | attack Brute")
    assert fight.roll["chance"] == pytest.approx(0.3025)
    assert "60 ft" in fight.do("place Brute 60,10").refused("attack Brute free")


def test_camp_is_a_long_rest(fight):
    fight.do("damage Bryn 9 | set Bryn slots_2=0 exhaustion=1 | end | camp")
    assert [fight.sheet("Bryn")[key] for key in ("hp", "slots_2", "exhaustion")] == [20, 1, 0]


def test_a_forecast_ends_when_every_hero_is_down():
    fight = Fight("add Bryn side=heroes hp=1 | add Brute hp=900 | weapon Brute Tap attack=99 damage=1", "5e")
    fight.do("set Bryn hp_max=50")
    result = Rehearsal(fight.runner.game, fight.state).play(1, 0)
    assert (result.winner, result.rounds, [*result.fates.values()]) == ("foes", 1, [("falls",)])


def test_a_wing_beat_spreads_from_the_dragons_base_and_spares_the_dragon(fight):
    fight.do("add Adult Red Dragon at=30,30 | place Bryn 41,30 | place Cora 30,44")
    fight.do('use "Wing Attack" by=Adult result=fail')
    assert [each["who"] for each in fight.rolls] == ["Bryn"]


def test_a_dragons_presence_leaves_it_the_action_for_its_attacks(fight):
    fight.do('add Adult Red Dragon | use "Frightful Presence" Cora by=Adult | use Multiattack Cora by=Adult')
    assert fight["Adult Red Dragon"]["actions"] == {"action": 1}


def test_a_lasting_spell_strikes_again_with_the_dice_of_its_slot_and_spends_no_other(fight):
    fight.do("set Bryn slots_4=1 | power Bryn Spiritual Weapon")
    fight.do("use Spiritual Brute slot=4 dice=15,1,1 | next | next | next | use Spiritual Brute dice=15,2,2")
    assert (fight.sheet("Brute")["hp"], fight.sheet("Bryn")["slots_2"]) == (24, 1)
    assert fight["Bryn"]["actions"] == {"bonus": 1}


def test_a_lasting_spell_ends_with_the_concentration(fight):
    fight.do("power Bryn Moonbeam | use Moonbeam Brute | use Moonbeam Brute | clear Bryn concentrating")
    assert fight["Bryn"]["effects"] == []
    assert "too little left" in fight.refused("use Moonbeam Brute free")


@pytest.mark.parametrize("after", ["result=pass", "result=fail | damage Brute 99"])
def test_nobody_concentrates_on_a_spell_that_holds_nobody(fight, after):
    assert fight.do(f'power Bryn Hold Person | use "Hold Person" Brute {after}')["Bryn"]["effects"] == []


def offers(fight, audience="narrator"):
    return [entry.offer for entry in fight.runner.view(audience).latest if entry.offer]


def test_legendary_actions_are_offered_to_the_narrator_as_each_other_turn_ends(fight):
    fight.do("power Brute Snap attacks=Bite actions=legendary action_count=2 | next")
    assert (offers(fight), offers(fight, "players")) == (["powers Brute actions=legendary"], [])
    assert offers(fight.do("use Snap Cora by=Brute | next")) == []
    assert offers(fight.do("next")) == []
    assert offers(fight.do("next")) != []
    assert offers(fight.do("effect Brute incapacitated | next")) == []


@pytest.mark.parametrize(
    ("line", "passes"),
    [
        ("use Hold Adult dice=1", True),
        ("use Hold Adult dice=1 answer=no", False),
        ("test Adult save_dex vs 30", False),
        ("effect Adult stunned | test Adult save_dex vs 30 answer=yes", True),
    ],
)
def test_legendary_resistance_turns_a_failed_save(fight, line, passes):
    fight.do(f"add Adult Red Dragon | power Bryn Hold save=wis dc=20 effect=paralyzed | {line}")
    left = fight.sheet("Adult Red Dragon")["powers"]["Legendary Resistance"]["left"]
    assert (fight.roll["success"], left) == (passes, 3 - passes)
    assert "2/3" not in fight.log("players")


@pytest.mark.parametrize(("face", "hp", "slots"), [(11, 20, 1), (16, 20, 0), (17, 17, 1)])
def test_a_shield_is_cast_only_when_it_would_turn_the_hit(fight, face, hp, slots):
    fight.do(f"power Bryn Shield | attack Bryn by=Brute dice={face}{',1' * (hp < 20)}")
    assert (fight.sheet("Bryn")["hp"], fight.sheet("Bryn")["slots_2"]) == (hp, slots)


def test_a_shield_stays_until_its_casters_turn(fight):
    fight.do("power Bryn Shield | next | attack Bryn by=Brute dice=12 | next | attack Bryn free dice=16")
    assert not fight.roll["success"]
    assert fight.do("next")["Bryn"]["effects"] == []


def test_a_parry_turns_one_blow_from_next_to_it_and_no_arrow(fight):
    fight.do("add Knight | weapon Cora Shortbow | attack Knight by=Cora dice=18,1")
    assert fight.roll["success"]
    assert not fight.do("attack Knight dice=14").roll["success"]
    assert fight.do("attack Knight free dice=14,1").roll["success"]


def test_a_wolf_has_advantage_beside_an_able_ally(fight):
    fight.do("add Wolf at=10,10 | place Bryn 13,10 | place Brute 16,10")
    assert fight.do("attack Bryn by=Wolf result=miss").roll["chance"] == pytest.approx(0.6975)
    assert fight.do("effect Brute stunned | attack Bryn by=Wolf free").roll["chance"] == pytest.approx(0.45)


@pytest.mark.parametrize(("type_", "hp"), [("cold", 74), ("fire", 64)])
def test_a_troll_regenerates_unless_it_was_burned(fight, type_, hp):
    fight.do(f"add Troll init=14 | damage Troll 20 type={type_} | next")
    assert (fight.sheet("Troll")["hp"], fight["Troll"]["effects"]) == (hp, [])


def test_a_troll_at_0_hit_points_rises_and_takes_its_turn(fight):
    fight.do("add Troll init=14 | damage Troll 99")
    assert not fight["Troll"]["out"] and "unconscious" in fight["Troll"]["effects"]
    fight.do("next")
    assert (fight.active, fight.sheet("Troll")["hp"], fight.due) == ("Troll", 10, [])
    assert fight.do("attack Bryn").roll["who"] == "Troll"


@pytest.mark.parametrize("lines", ["{burn} | next", "{burn} | end", "end | {burn}"])
def test_a_troll_that_is_down_and_burned_dies(fight, lines):
    fight.do("add Troll init=14 | damage Troll 99").do(lines.format(burn="damage Troll 1 type=fire"))
    assert (fight.who("Troll").out, fight.due) == ("dead", [])


def test_a_guiding_bolt_helps_one_attack(fight):
    assert fight.do("effect Brute exposed | attack Brute").roll["chance"] == pytest.approx(0.7975)
    assert fight.do("attack Brute free").roll["chance"] == pytest.approx(0.55)


def test_after_a_fight_death_saves_go_on_until_they_settle_it(fight):
    fight.do("damage Bryn 20 | end | due dice=10 | due dice=2 | due dice=10")
    assert fight.due == [("Bryn", "death")]
    assert fight.do("due dice=10").due == [] and "stable" in fight["Bryn"]["effects"]


def test_settle_rolls_death_saves_to_the_end_but_for_one_who_rolls_their_own(fight):
    fight.do("damage Bryn 20 | damage Cora 40 | end")
    bryns = next(each.id for each in fight.state.due if each.who == fight.who("Bryn").id)
    assert fight.do(f"settle {bryns}:10").due == [("Bryn", "death")]
    assert [roll["who"] for roll in fight.rolls].count("Cora") > 1
    assert fight.do("settle").due == []


@pytest.mark.parametrize("rest", ["camp", "rest heroes short"])
def test_nobody_rests_while_a_hero_lies_dying(fight, rest):
    assert "Bryn is down and still owes a test" in fight.do("damage Bryn 20 | end").refused(rest)
    assert fight.do(f"due dice=10 | due dice=10 | due dice=10 | {rest}").state.clock >= 3600


def test_a_condition_takes_the_place_of_the_armour_class_in_the_queue(fight):
    def status():
        return [english(cell.words) for cell in fight.runner.game.status(fight.state, fight.who("Bryn"))]

    assert status() == ["HP 20", "AC 16"]
    fight.do("effect Bryn poisoned")
    assert status() == ["HP 20"]


def test_a_blow_that_falls_short_says_how_far_is_left_to_go(fight):
    fight.do("place Bryn 10,10 | place Brute 20,10")
    assert fight.refused("attack Brute") == "Brute is 10 ft beyond the reach of Bryn."
    assert fight.do("move 16,10 | attack Brute").rolls


@pytest.mark.parametrize(("extra", "is_out"), [("dice=20", False), ("dice=2", True), ("type=radiant", True)])
def test_a_zombie_may_stay_on_its_feet(fight, extra, is_out):
    assert fight.do(f"add Zombie hp=3 init=1 | damage Zombie 4 {extra}")["Zombie"]["out"] == is_out

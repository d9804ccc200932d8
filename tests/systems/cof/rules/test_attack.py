import pytest

from tests.systems.cof.cast import BRUNE, duel, pv, scene, shown


def test_a_hit_meets_def_and_a_miss_rolls_no_damage():
    fight = duel("attack Ogre dice=12,5")
    assert (fight.roll["needed"], fight.roll["chance"], pv(fight, "Ogre")) == (12, 0.45, 32)
    assert "left over" in fight.refused("attack Ogre free dice=11,5")


def test_naturals_overrule_the_numbers():
    assert pv(duel("attack Ogre mod=-30 dice=20,4"), "Ogre") == 40 - 14
    assert not duel("attack Ogre mod=30 dice=1").roll["success"]


@pytest.mark.parametrize(("answer", "left"), [("result=pass", 33), ("total=12", 33), ("total=20", 26)])
def test_real_dice_may_give_only_a_total_or_a_hit(answer, left):
    assert pv(duel(f"attack Ogre {answer} dice=4"), "Ogre") == left


@pytest.mark.parametrize(
    ("weapon", "needed", "damage"),
    [
        ("épée longue", 12, 7),
        ("arc court", 14, 4),
        ("Dard dm=1d6 kind=magic", 13, 5),
        ("hache bonus=2", 10, 9),
        ("Griffe attack=9 dm=1d6", 7, 4),
        ("masse proficient=no", 15, 7),
    ],
)
def test_what_a_weapon_adds(weapon, needed, damage):
    fight = duel(f"set Brune for=16 int=12 ranged=2 magic=3 | weapon Brune {weapon} | attack Ogre dice=18,4")
    assert (fight.roll["needed"], 40 - pv(fight, "Ogre")) == (needed, damage)


def test_a_rapier_is_critical_on_a_19_that_hits():
    assert pv(duel("attack Ogre with=rapière dice=19,3"), "Ogre") == 34
    assert pv(duel("attack Ogre with=rapière mod=-8 dice=19"), "Ogre") == 40


def test_a_critical_may_blind_instead_of_doubling():
    fight = duel("attack Ogre critical=aveugle dice=20,4,2 | next | next")
    assert (pv(fight, "Ogre"), fight["Ogre"]["effects"]) == (33, ["aveugle"])
    assert fight.do("next | next")["Ogre"]["effects"] == []


def test_the_disarmed_must_pick_their_weapon_up():
    fight = duel("attack Ogre critical=desarme dice=20,4 | next")
    assert "Désarmé" in fight.refused("attack Brune")
    assert fight.do("pickup | attack Brune dice=2")["Ogre"]["actions"] == {"M": 1, "A": 1}


def test_assuree_halves_rounding_down_and_is_never_critical():
    fight = duel("attack Ogre style=assurée dice=20,4")
    assert (fight.roll["needed"], pv(fight, "Ogre")) == (7, 37)


def test_risquee_opens_the_guard_until_the_next_turn():
    fight = duel("attack Ogre style=risquee dice=2")
    assert fight.roll["needed"] == 10
    assert fight.do("next | attack Brune dice=2").roll["needed"] == 5
    assert fight.do("next")["Brune"]["effects"] == []
    assert "melee" in fight.refused("attack Ogre style=risquee with=fronde")


@pytest.mark.parametrize(
    ("roll", "bonus"),
    [("dice=10", 0), ("dice=11", 2), ("dice=20", 4), ("mod=6 dice=14", 2), ("mod=6 dice=15", 4)],
)
def test_concertee_helps_the_next_attack_only(roll, bonus):
    fight = duel(f"attack Ogre style=concertee {roll}")
    assert pv(fight, "Ogre") == 40
    assert fight.do("attack Ogre free dice=2").roll["needed"] == 12 - bonus
    assert fight.do("attack Ogre free dice=2").roll["needed"] == 12


def test_two_weapons_roll_d12s_and_the_off_hand_a_d6():
    fight = duel()
    assert "d6 has no face" in fight.refused("attack Ogre style=deux-armes dice=12,8,12,8")
    fight.do("attack Ogre style=deux-armes dice=12,8,12,6")
    assert (pv(fight, "Ogre"), fight["Brune"]["actions"]) == (40 - 11 - 9, {"L": 1})


def test_the_off_hand_holds_the_next_weapon_and_may_strike_another():
    fight = duel("add Rat def=5 | weapon Brune dague | weapon Brune hache")
    fight.do("attack Ogre,Rat style=deux-armes dice=3,9,4")
    assert "Brune attacks Rat (Dague, Deux armes)" in fight.log()
    assert pv(fight, "Rat") == 6


def test_temporary_damage_knocks_out_and_fades():
    fight = duel("set Ogre for=14 pv=9 | attack Ogre style=temporaire dice=14,8")
    assert (fight.roll["needed"], shown(fight, "Ogre", "temporary", "pv")) == (14, (9, 9))
    assert fight.do("wait 59s")["Ogre"]["why_out"] == "assomme"
    assert not fight.do("wait 1s")["Ogre"]["out"]
    assert fight.do("wait 1h").sheet("Ogre")["temporary"] == 0


def test_a_staff_stuns_with_no_penalty_unless_it_is_meant_to_kill():
    fight = duel("attack Ogre with=bâton dice=12,3 | attack Ogre with=bâton lethal free dice=12,2")
    assert shown(fight, "Ogre", "temporary", "pv") == (3, 38)


def test_a_fumbled_stunning_blow_is_doubled_and_lethal():
    assert shown(duel("attack Ogre style=temporaire dice=1,4"), "Ogre", "temporary", "pv") == (0, 26)


@pytest.mark.parametrize(
    ("rd", "weapon", "damage"),
    [
        ("5", "masse", 0),
        ("3/contondant", "hache", 1),
        ('"3 / armes contondantes"', "masse", 4),
        ("3/argent", "Dague d'argent dm=1d4", 4),
        ("3/magie", "hache bonus=1", 5),
    ],
)
def test_rd_and_what_bypasses_it(rd, weapon, damage):
    assert (
        pv(duel(f"set Ogre rd={rd} | weapon Brune {weapon} | attack Ogre dice=15,4"), "Ogre") == 40 - damage
    )


@pytest.mark.parametrize(
    ("setting", "words", "at_range", "in_melee"),
    [
        ("", "cover=partial", 2, 0),
        ("", "cover=ally", 5, 0),
        ("", "long", 5, 0),
        ("", "repeated", 5, 5),
        ("option light=dim", "", 5, 0),
        ("option rain=on", "", 2, 2),
        ("option light=dark | set Ogre darkvision=yes", "", 10, 5),
        ("set Brune shield=1 proficient=no", "", 3, 3),
    ],
)
def test_modifiers(setting, words, at_range, in_melee):
    fight = duel(f"set Brune ranged=4 | {setting}")
    assert fight.do(f"attack Ogre with=fronde {words} dice=2").roll["needed"] == 12 + at_range
    assert fight.do(f"attack Ogre free {words} dice=2").roll["needed"] == 12 + in_melee


def test_the_table_gives_range_and_cover():
    fight = duel("set Brune ranged=4 | weapon Brune fronde | place Brune 2,10 | place Ogre 45,10")
    shot = "attack Ogre free dice=2"
    assert fight.do(shot).roll["needed"] == 12
    assert fight.do(f"terrain cover 40,5 41,15 | {shot}").roll["needed"] == 14
    assert fight.do(f"add Aubin side=heroes at=20,11 | {shot}").roll["needed"] == 17
    assert fight.do(f"place Ogre 85,10 | {shot} cover=none").roll["needed"] == 17
    assert "40.5 m (81.0 cm)" in fight.do("place Ogre 86,10").refused(shot)


def test_those_of_a_group_who_cannot_reach_are_passed_over():
    fight = scene(f"{BRUNE} at=10,10 | add 3 Rat group init=20 dm=2 at=60,60 | start")
    assert "who reaches" in fight.refused("attack Brune by=rat*")
    fight.do("place rat1 13,10 | place rat3 7,10 | attack Brune by=rat* result=pass")
    assert "No attack: Brune is" in fight.log()
    assert (pv(fight, "Brune"), fight["Rat 2"]["actions"]) == (16, {})


def test_a_group_turns_on_the_next_target_when_one_falls():
    fight = scene("add A side=heroes pv=2 | add B side=heroes pv=9 | add 3 Rat dm=2")
    assert pv(fight.do("attack heroes by=rat* result=pass"), "B") == 5


def test_a_breath_is_one_limited_action_and_one_roll_for_all():
    fight = duel("add Aubin side=heroes | weapon Ogre Souffle dm=2d6 auto=yes limited=yes | turn Ogre")
    fight.do("attack heroes dice=3,4")
    assert (pv(fight, "Brune"), pv(fight, "Aubin"), fight["Ogre"]["actions"]) == (13, 3, {"L": 1})


def test_players_read_no_figure_of_a_foe():
    fight = duel("set Ogre rd=2 | attack Ogre dice=12,5 | next | attack Brune dice=15,1,2")
    told = fight.log("players", last=3)
    assert "Ogre takes 6 DM" in told
    assert not [secret for secret in ("16 DEF", "RD", "/40", "1+2+4") if secret in told]


def test_a_sheet_with_no_weapon_has_a_lethal_house_attack_and_fists_only_when_named():
    fight = scene("add A for=12 | add B pv=20 | attack B by=A dice=15,6")
    assert (pv(fight, "B"), "a house value" in fight.log()) == (13, True)
    assert fight.do('attack B by=A with="mains nues" dice=15,4').sheet("B")["temporary"] == 5


def test_a_weapon_that_is_only_a_name_does_the_sheets_damage():
    assert pv(duel("weapon Brune Gourdin | attack Ogre dice=12,5"), "Ogre") == 32

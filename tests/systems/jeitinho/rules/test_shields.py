from tests.systems.jeitinho.cast import fight, needs, pv
from ultenor_tui.core.errors import Illegal

BLOW = "attack Ladrão free dice=10"


def guarded(script=""):
    return fight(f"next | guard | {script}", thief="shield=lead")


def test_raising_it_is_a_dodge_with_its_bonus():
    assert needs(fight("attack Ladrão react=shield dice=1,1", thief="shield=wood"))[1] == ("<=", 11)
    over = fight("attack Ladrão react=shield dice=1,1", thief="shield=wood", options="dodge=over")
    assert needs(over)[1] == (">=", 1)
    played = fight("attack Ladrão react=shield dice=10,9", thief="shield=chumbo")
    assert (pv(played), played.sheet("Ladrão")["durability"]) == (90, 29)


def test_three_uses_tire_the_arm_and_later_ones_cost_pv():
    played = guarded(f"{BLOW} by=Zé | {BLOW} by=Zé")
    assert "fadiga" not in played["Ladrão"]["effects"]
    assert "fadiga" in played.do(f"{BLOW} by=Zé")["Ladrão"]["effects"] and pv(played) == 90
    played.do(f"{BLOW} by=Zé | {BLOW} by=Zé")
    assert (pv(played), played.sheet("Ladrão")["durability"]) == (88, 30 - 21)


def test_another_answer_or_a_round_of_rest_ends_the_run():
    use = "attack Ladrão free by=Zé react=shield dice=5,1"
    for pause in ("attack Ladrão free dice=5", "next | next | next | next"):
        played = fight(f"{use} | {use} | {pause} | {use}", thief="shield=wood")
        assert played.sheet("Ladrão")["durability"] == 12


def test_a_critical_ignores_it_and_a_19_drives_it_in():
    assert pv(guarded("attack Ladrão by=Zé dice=20")) == 50
    assert pv(fight("attack Ladrão react=shield dice=20,1", thief="shield=lead")) == 50
    assert pv(guarded("attack Ladrão by=Zé dice=19,3")) == 87


def test_it_wears_faster_against_its_weakness_and_breaks():
    played = guarded(f"set Ladrão durability=2 | weapon Zé jato element=água | {BLOW} by=Zé")
    assert (played.sheet("Ladrão")["durability"], played["Ladrão"]["effects"]) == (0, [])
    assert "no shield" in played.refused("guard free", Illegal)


def test_staying_on_guard_costs_sal_from_the_second_round():
    played, left = fight(ze="shield=wood sal=2"), []
    for _round in range(3):
        left.append(played.do("guard | next | next").sheet("Zé")["sal"])
    assert left == [2, 1, 0]
    assert "no Sal" in played.refused("guard", Illegal)
    assert "guarding" in played.do("next | next | guard")["Zé"]["effects"]


def test_a_new_shield_is_whole_unless_its_wear_is_given():
    assert fight(ze="durability=4 shield=lead").sheet("Zé")["durability"] == 4
    assert fight("set Zé shield=wood", ze="shield=lead durability=4").sheet("Zé")["durability"] == 15

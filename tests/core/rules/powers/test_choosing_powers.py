"""What the games' tactics do with powers, items and ammunition."""

import pytest

from tests.fights import Fight
from ultenor_tui.systems import BUILT_IN, PACKS

pytestmark = pytest.mark.parametrize("system", [*BUILT_IN, *PACKS])


def fight_of(system, script):
    fight = Fight("add Mago side=heroes at=10,10 | add Ana side=heroes at=7,10 | " + script, system)
    fight.do("start")
    while fight.state.current.name != "Mago":
        fight.do("next")
    return fight


def line(fight):
    return fight.runner.game.tactic(fight.state, fight.who("Mago"))


def blast(fight, cm=6):
    rules = fight.runner.game.powers
    return fight.do(f"power Mago Blast area=circle size={round(cm / rules.centimetres(1))} damage=40 uses=1")


def health(fight, name):
    return fight.runner.game.powers.health(fight.state, fight.who(name))


def test_an_area_is_aimed_at_the_most_enemies_and_not_once_it_is_spent(system):
    fight = blast(fight_of(system, "add Lone at=10,30 | add Um at=40,10 | add Dois at=43,10"))
    assert line(fight).startswith('use "Blast" at=')
    whole = health(fight, "Um")
    fight.do(line(fight))
    assert [health(fight, name) == whole for name in ("Lone", "Um", "Dois")] == [True, False, False]
    assert "Blast" not in (line(fight) or "")


def test_a_circle_is_aimed_between_two_enemies_to_take_both(system):
    fight = blast(fight_of(system, "add Um at=40,10 | add Dois at=40,22"))
    assert line(fight).startswith('use "Blast" at=40,16')


def test_an_area_never_takes_a_friend_or_a_bystander(system):
    fight = blast(fight_of(system, "add Orc at=40,10 | place Ana 37,10"))
    whole = health(fight, "Ana")
    assert line(fight).startswith('use "Blast" at=')
    assert health(fight.do(line(fight)), "Ana") == whole
    fight.do("undo | add Child side=neutral at=43,10")
    assert line(fight).startswith("move")


def test_a_weapon_is_kept_to_when_it_does_more(system):
    fight = fight_of(system, "add Orc at=13,10 | power Mago Spark damage=0")
    assert line(fight).startswith("attack")
    assert line(fight.do("power Mago Spark damage=40")).startswith('use "Spark" Orc')


def test_a_potion_goes_to_an_ally_who_is_badly_hurt(system):
    fight = fight_of(system, "add Orc at=40,10 | item Mago Tonic heal=3 range=0")
    assert line(fight).startswith("move")
    while 2 * health(fight, "Ana").left > health(fight, "Ana").most:
        fight.do("damage Ana 1")
    assert line(fight).startswith('use "Tonic" Ana')


def test_it_walks_over_to_heal_an_ally_who_is_a_move_away(system):
    fight = fight_of(system, "add Orc at=80,10 | item Mago Tonic heal=3 range=0 | place Ana 10,20")
    while 2 * health(fight, "Ana").left > health(fight, "Ana").most:
        fight.do("damage Ana 1")
    assert line(fight).startswith("move Ana")
    assert line(fight.do(line(fight))).startswith('use "Tonic" Ana')


def test_it_summons_while_nothing_that_it_has_summoned_stands(system):
    fight = fight_of(system, "add Orc at=80,10 | power Mago Call summon=Imp uses=2")
    fight.do(line(fight)).do("next")
    while fight.state.current.name != "Mago":
        fight.do("next")
    assert line(fight).startswith("move")
    assert line(fight.do("out Imp")).startswith('use "Call"')


GUARDS = {
    "ultenor": "agilidade",
    "cof": "def",
    "jeitinho": "agi",
    "basic": "defence",
    "5e": "ac",
    "cairn": "armor",
}


def test_an_effect_goes_to_the_side_that_gains_by_it_and_only_once(system):
    fight = fight_of(system, f"add Orc at=80,10 | power Mago Ward effect=warded change={GUARDS[system]}+20")
    assert line(fight).startswith('use "Ward" Mago')
    assert line(fight.do("effect Mago,Ana warded")).startswith("move")
    fight.do("set Orc armor=2" if system == "cairn" else "")
    assert line(fight.do(f"power Mago Ward change={GUARDS[system]}-20")).startswith('use "Ward" Orc')


def test_it_makes_for_an_enemy_that_has_room_and_else_waits_behind_its_line(system):
    line_of_friends = " | ".join(f"add Pal{y} side=heroes at=17,{y}" for y in (1, 4, 7, 10, 13, 16, 19))
    line_of_foes = " | ".join(f"add Orc{y} at=20,{y}" for y in (1, 4, 7, 10, 13, 16, 19))
    fight = fight_of(system, f"{line_of_friends} | {line_of_foes}")
    assert line(fight) is None
    assert line(fight.do("remove Pal16")).startswith("move Orc16")


def test_with_no_ammunition_left_it_falls_back_on_another_weapon_or_its_hands(system):
    fight = fight_of(system, "add Orc at=13,10 | weapon Mago Sling ammo=Stone | item Mago Stone count=1")
    assert "with=" not in line(fight)
    fight.do("item Mago Stone count=0")
    fight.do(line(fight)).do("undo | weapon Mago Club | weapon Mago Sling")
    assert "with=Club" in line(fight)

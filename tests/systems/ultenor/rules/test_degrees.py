import pytest

from tests.fights import Fight
from ultenor_tui.systems.ultenor.rules.degrees import CHARTS, ROWS

DUEL = "option degrees=on | add Ana side=heroes init=12 weapon=Espada | add Orc init=8 armour=1 | start"


def take_offer(fight, more=""):
    return fight.do(next(entry.offer for entry in fight.runner.view().latest if entry.offer) + more)


@pytest.mark.parametrize(
    ("total", "row"),
    [
        (12, "Success 3+"),
        (8, "Success 2"),
        (7, "Success 1"),
        (6, "Success 1"),
        (5, "Failure 1"),
        (3, "Failure 3+"),
    ],
)
def test_the_margin_picks_the_row(total, row):
    assert f"General · {row}:" in Fight(f"{DUEL} | test Ana forca vs 5 total={total}").log()


@pytest.mark.parametrize(
    ("line", "table"),
    [
        ("test Ana diplomacia vs 5", "Social"),
        ("test Ana insight vs 5", "Perception"),
        ("test Ana furtividade vs 5", "Stealth in the wild"),
        ("option setting=town | test Ana procurar vs 5", "Search in town"),
        ("test Ana agilidade vs 5 table=locks", "Locks"),
        ("cast 1 vs 5", "Spells"),
        ("attack Orc", "Combat in the wild"),
    ],
)
def test_the_skill_and_the_setting_suggest_the_table(line, table):
    fight = Fight(f"{DUEL} | {line}")
    assert f"{table} · " in fight.log()
    assert table not in fight.log("players")


def test_no_row_is_read_with_the_rule_off_or_with_no_total():
    assert "General" not in Fight("add Ana | test Ana forca vs 5").log()
    assert "General" not in Fight(f"{DUEL} | test Ana forca vs 5 result=pass").log()


def test_every_row_either_applies_or_says_that_it_cannot():
    fight = Fight(DUEL)
    for name, table in CHARTS.items():
        for place, row in zip(ROWS, table.rows, strict=True):
            line = f"degree {name} {place} Ana against=Orc"
            assert fight.do(line).log() if row.results else "nothing to apply" in fight.refused(line)


def test_a_narrow_hit_in_the_wild_dents_armour_and_exposes_for_the_round():
    fight = take_offer(Fight(f"{DUEL} | attack Orc total=7 wounds=0"))
    assert fight.sheet("Orc")["armour_durability"] == 4
    assert fight.do("attack Orc result=fail").roll["needed"] == 5
    assert fight.do("next | next | attack Orc result=fail").roll["needed"] == 6


def test_a_dropped_weapon_takes_an_action_to_pick_up():
    fight = take_offer(Fight(f"{DUEL} | attack Orc total=2"))
    assert "(unarmed)" in fight.do("attack Orc result=fail free").log()
    assert (fight.do("pickup")["Ana"]["actions_used"], fight["Ana"]["effects"]) == (2, [])


def test_splinters_call_for_an_easy_reflexos_test():
    fight = take_offer(Fight(f"{DUEL} | attack Orc total=12 wounds=0"), " dice=1,1")
    assert fight.roll["needed"] == 3
    assert fight.do("next | attack Ana result=fail").roll["needed"] == 8


def test_a_wait_before_retrying_runs_on_the_clock():
    fight = take_offer(Fight(f"{DUEL} | end | test Ana diplomacia vs 5 total=4"))
    assert fight.do("wait 59min")["Ana"]["effects"] == ["retry"]
    assert fight.do("wait 1min")["Ana"]["effects"] == []


def test_a_well_cast_spell_adds_to_its_damage():
    assert Fight(f"{DUEL} | cast 1 vs 5 at=Orc damage=7 dice=6,6,2,2,2").sheet("Orc")["wounds"] == 1
    later = take_offer(Fight(f"{DUEL} | cast 1 vs 5 total=12"))
    assert later.do("harm Orc 7 dice=2,2,2").sheet("Orc")["wounds"] == 1


def test_fine_craft_takes_half_the_time():
    assert "for 1 h:" in Fight(f"{DUEL} | task Ana crafts vs 5 for 2h total=12").log()


def test_a_slip_from_a_height_tests_the_climbers_best_skill_and_a_failure_is_a_fall():
    fight = Fight("add Ana side=heroes agilidade=8 | degree heights f3 Ana dice=1,1")
    assert "Acrobacia not to fall: needs 3+" in fight.log()
    assert fight["Ana"]["effects"] == ["prone"]

"""What a campaign remembers, what a fight wins, and what goes on to the next one."""

import pytest

from tests.fights import Fight
from ultenor_tui.systems import BUILT_IN

MEMOS = "memo The baron owes 30 coins | memo He is the traitor secret | memo Find the ford"
FALLEN = """
add Ana side=heroes | add Bia side=heroes | add 3 Orc
item orc* Coin count=5 | item orc1 Potion heal=1 | out orc1-2
"""


def memos(view):
    return [memo["text"] for memo in view["memos"]]


def items(fight, name):
    return {item: each["count"] for item, each in fight.sheet(name).get("items", {}).items()}


def test_a_memo_lasts_until_it_is_done_and_a_secret_one_is_never_shown():
    fight = Fight(MEMOS)
    assert memos(fight.players) == ["The baron owes 30 coins", "Find the ford"]
    assert memos(fight.do("memo done 2,3").view) == ["The baron owes 30 coins"]
    assert "traitor" not in fight.log("players", last=0)
    assert fight.players["step"] == 3
    assert len(memos(fight.do("undo").view)) == 3


def test_retract_takes_back_a_memo_or_its_crossing_off():
    fight = Fight(f"{MEMOS} | memo done 1 | retract 2")
    assert memos(fight.view) == ["Find the ford"]
    assert memos(fight.do("retract 4").view) == ["Find the ford", "The baron owes 30 coins"]


def test_the_log_marks_a_secret_memo_when_it_is_written_and_when_it_is_done():
    assert Fight("memo A trap secret | memo done 1").log(last=0).count("A trap (secret)") == 2


@pytest.mark.parametrize("text", ["Say when it is done", "Find the secret", "L'or d'Ana, 3 pièces"])
def test_a_memo_needs_no_quotes(text):
    assert Fight(f"memo {text}").view["memos"] == [{"text": text, "secret": False}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("memo", "either the text"),
        ("memo done", "either the text"),
        ("memo done 4", "no memo 4"),
        ("hour 24:00", "not an hour"),
        ("hour 13 pm", "not an hour"),
        ("award Ana -1", "with −1 XP"),
        ("loot orc1", "to=NAME"),
        ("loot orc3 to=Ana", "out of the fight"),
        ("loot orc1 to=Ana item=Sword", "only: Coin, Potion"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in Fight(f"{FALLEN} {MEMOS}").refused(line)


@pytest.mark.parametrize("typed", ["18:30", "18h30", "18 h 30", "18.30", "6:30 PM"])
def test_setting_the_hour_lets_no_time_pass(typed):
    fight = Fight(f"wait 1h | hour 7 day=3 | hour {typed}")
    assert [fight.players[key] for key in ("day", "hour", "clock")] == [3, "18:30", 3600]
    fight.do("wait 6h")
    assert [fight.view[key] for key in ("day", "hour")] == [4, "00:30"]


def test_there_is_no_date_until_the_campaign_has_one():
    assert [Fight("campaign Ford | wait 1h").view[key] for key in ("day", "hour")] == [None, None]


@pytest.mark.parametrize("system", BUILT_IN)
def test_all_of_it_goes_on_to_the_next_encounter(system):
    fight = Fight(f"{FALLEN} {MEMOS} | campaign O Vau | hour 9:00 day=2", system)
    fight.do("power Ana Ward uses=2 per=day effect=warded | use Ward by=Ana | damage Bia 1")
    before = fight.do("loot foes to=Ana | award heroes 3 | award Ana 2 the ford").view
    after = fight.do("encounter | memo done 1 | undo").view
    for key in ("campaign", "memos", "day", "hour", "clock"):
        assert after[key] == before[key]
    assert [fight.sheet(name) for name in ("Ana", "Bia")] == [
        before["combatants"][name]["sheet"] for name in ("Ana", "Bia")
    ]
    assert (fight.sheet("Ana")["xp"], fight.sheet("Ana")["powers"]["Ward"]["left"]) == (5, 1)
    assert "traitor" not in str(fight.players)


def test_loot_is_taken_from_those_who_are_out_with_its_fields():
    fight = Fight(f"{FALLEN} out orc3 fled | loot foes to=Ana")
    assert items(fight, "Ana") == {"Coin": 10, "Potion": 1}
    assert fight.sheet("Ana")["items"]["Potion"]["heal"] == 1
    assert (items(fight, "Orc 2"), items(fight, "Orc 3")) == ({"Coin": 0}, {"Coin": 5})
    assert "nothing to take" in fight.refused("loot foes to=Ana")


def test_what_does_not_divide_goes_round_the_takers_in_turn():
    fight = Fight(f"{FALLEN} loot orc1 to=heroes")
    assert (items(fight, "Ana"), items(fight, "Bia")) == ({"Coin": 3}, {"Coin": 2, "Potion": 1})
    assert items(fight.do("undo | loot orc1 to=Bia item=pot"), "Bia") == {"Potion": 1}


def test_the_dead_have_no_share():
    fight = Fight(f"{FALLEN} damage Bia 5 | award heroes 3 | loot foes to=heroes")
    assert (fight.sheet("Bia")["xp"], items(fight, "Bia"), fight.sheet("Ana")["xp"]) == (0, {}, 3)

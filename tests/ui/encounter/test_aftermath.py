"""The screen that ends a fight, and the memos."""

from tests.fights import english
from tests.runner.seated import SKIRMISH, Table
from tests.viewers import at_table

FOUGHT = """
add Ana side=heroes init=9 wounds=1 | add Bia side=heroes init=8 | add 2 Orc init=1 fearless=yes
item Ana Potion count=2 heal=1 | item orc* Coin count=3 | item orc1 Key | start
use Potion | damage Bia 2 | add Rui side=heroes init=2 | damage Rui 1 | damage foes 5 | end
"""


def shown(viewer):
    """The rows of each section, by its title."""
    return {
        english(section.title): [
            " ".join(english(getattr(cell, "words", cell)) for cell in row.cells).strip()
            for row in section.rows
        ]
        for section in viewer.controller.gesture.page.sections
    }


def count(viewer, name, item):
    return viewer.fight.sheet(name).get("items", {}).get(item, {}).get("count")


def test_it_shows_the_tests_what_the_fight_cost_and_the_loot_together():
    sections = shown(at_table(FOUGHT).press("space"))
    assert sections[""][0].startswith("Ana Fatigue")
    assert sections["What it cost"] == [
        "1 Ana Wounds → Saudável, Potion −1",
        "2 Bia Wounds → Ferido",
        "3 Rui Wounds → Atordoado",
    ]
    assert sections["Loot"] == ["6 × Coin Orc", "1 × Key Orc"]


def test_loot_that_would_hide_tests_waits_until_they_are_rolled():
    viewer = at_table(FOUGHT + " | ".join(f"item orc1 Gem{number}" for number in range(20))).press("space")
    assert "Loot" not in shown(viewer)
    assert len(shown(viewer.press("enter"))["Loot"]) == 22


def test_the_offer_of_harder_tests_is_taken_from_it():
    assert shown(at_table(FOUGHT).press("space y"))[""][-1].startswith("Rui Fatigue 7+")


def test_an_evening_ends_without_leaving_the_screen():
    viewer = at_table(f"option real_dice=none {FOUGHT}").press("space enter enter 2")
    assert [count(viewer, name, "Coin") for name in ("Ana", "Bia", "Rui")] == [2, 2, 2]
    assert count(viewer, "Bia", "Key") == 1
    viewer.press("a 3 enter k Ford enter j 4h enter c enter m s 'done for' enter escape")
    view = viewer.fight.view
    assert (view["campaign"], view["hour"], viewer.fight.sheet("Rui")["xp"]) == ("Ford", "20:00", 3)
    viewer.press("n n")
    assert (viewer.fight.state.phase, viewer.controller.gestures) == ("setup", [])
    assert viewer.fight.view["memos"] == [{"text": "done for", "secret": True}]


def test_enter_alone_shares_single_items_round_and_then_leaves():
    viewer = at_table(f"option real_dice=none {FOUGHT} item orc2 Map | item orc2 Horn")
    viewer.press("space enter enter enter enter enter enter")
    taken = [list(viewer.fight.sheet(name)["items"])[-1] for name in ("Ana", "Bia", "Rui")]
    assert sorted(taken) == ["Horn", "Key", "Map"]
    assert (viewer.controller.gestures, viewer.fight.view["hour"]) == ([], None)


def test_an_early_camp_lasts_until_dawn_and_then_the_party_is_shown_as_it_stands():
    viewer = at_table(f"option real_dice=none {FOUGHT} settle | hour 17:00 | effect Bia hexed secret")
    viewer.press("space c")
    assert "Rui" in viewer.footer and "Orc" not in viewer.footer
    assert shown(viewer.press("enter"))["The party"][1] == "2 Bia Ferido, hexed (secret)"
    assert viewer.fight.view["hour"] == "06:00"


def test_it_says_that_a_march_waits_for_a_player_and_lets_no_camp_overtake_it():
    table = Table(SKIRMISH + "end | settle")
    viewer = at_table(runner=table.runner).press("space j 4h enter")
    assert english(viewer.controller.gesture.page.headline[0].words).startswith("Waiting for Ana")
    assert "Waiting for Ana" in viewer.press("c").footer
    viewer.press("y enter y enter")
    assert (table.view["hour"], viewer.controller.gesture.page.headline) == ("12:00", ())


def test_it_opens_with_nothing_owed_but_not_during_a_fight():
    viewer = at_table("add Ana side=heroes | add Orc | start", "cof")
    assert "End it first" in viewer.type("aftermath").footer
    assert "after the fight" in viewer.press("escape E").footer
    assert "Where to now" in shown(viewer.press("space"))
    assert shown(viewer.press("u")) == {"": ["Nothing is owed."]}


def test_players_read_the_open_memos_and_only_the_narrator_crosses_them_off():
    table = Table(SKIRMISH + "memo A trap secret | memo A debt")
    player = at_table(runner=table.runner, seat=table.ana.seat).press("ctrl+n x")
    assert shown(player) == {"": ["1  A debt"]}
    at_table(runner=table.runner).press("ctrl+n down x")
    assert [memo.text for memo in table.runner.state.memos] == ["A trap"]

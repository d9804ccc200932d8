"""Reminders: typed, due, listed and dropped. Also the key that starts an ambush."""

import pytest

from tests.fights import Fight
from tests.viewers import at_table

DUEL = "add Ana side=heroes init=12 | add Orc init=5 fearless=yes | start"


def test_a_reminder_is_told_once_to_the_narrator_alone():
    fight = Fight(f"{DUEL} | remind Orc drops the torch | remind round=2 Ana's rope burns through")
    assert fight.players["reminders"] == [] and fight.view["reminders"] == [
        {"text": "drops the torch", "who": "Orc", "round": None},
        {"text": "Ana's rope burns through", "who": None, "round": 2},
    ]
    assert "Reminder: Orc · drops the torch" in fight.do("next").log()
    assert "Reminder: Ana's rope burns through" in fight.do("next").log()
    assert "Reminder" not in fight.do("next | next").log(last=2)
    assert "torch" not in fight.log("players", 0) and fight.view["reminders"] == []


def test_one_comes_even_if_the_turn_is_lost_and_goes_with_its_combatant():
    assert "Reminder" in Fight(f"{DUEL} | remind Orc rises | out Orc | next").log()
    assert Fight(f"{DUEL} | remind Orc rises | remove Orc").view["reminders"] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [("remind torch", "Say when"), ("remind round=1 late", "already begun"), ("unremind 1", "No reminder")],
)
def test_one_that_could_never_come_is_refused(line, cause):
    assert cause in Fight(DUEL).refused(line)


def test_it_stays_above_the_keys_for_the_turn_or_until_escape():
    viewer = at_table(f"{DUEL} | remind Orc drops the torch")
    assert "torch" not in viewer.footer and "torch" in viewer.press("n").footer
    assert "torch" in viewer.type("damage Ana 1").footer
    assert "torch" not in viewer.press("n").footer
    assert "torch" in viewer.press("u").footer and "torch" not in viewer.press("escape").footer


def test_the_list_adds_and_drops_them():
    viewer = at_table(DUEL).press("@ enter f l e e s up O r c enter")
    assert viewer.fight.view["reminders"] == [{"text": "flees", "who": "Orc", "round": None}]
    assert viewer.press("down x").fight.view["reminders"] == []


def test_neither_a_reminder_nor_an_ambush_needs_a_punctuation_key():
    viewer = at_table("option real_dice=none | add Ana side=heroes init=12 | add Orc init=5")
    viewer.press("f2 remind enter flees up Orc enter f2 ambush enter 1")
    assert viewer.fight.active == "Orc" and "Reminder: Orc · flees" in viewer.footer


def test_a_key_starts_the_fight_with_someone_surprised():
    viewer = at_table("option real_dice=none | add Ana side=heroes init=12 | add Orc init=5")
    assert viewer.press(f"* {viewer.fight['Ana']['label']}").fight.active == "Orc"

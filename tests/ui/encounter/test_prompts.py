import re

import pytest

from tests.viewers import at_table, see_demo, see_table

FIGHT = "add Ana side=heroes init=12 | add Bia side=heroes init=2 | add 3 Orc init=8 group | start"


def test_a_roll_shows_its_working_and_chance_before_the_dice_fall():
    viewer = at_table(FIGHT).press("a")
    assert "Orc 1: needs 6+ (6 + 5 Agilidade − 5 Agilidade), 72%" in viewer.footer
    assert "72%" in viewer.press("enter").footer
    assert viewer.fight.view["step"] == 4


def test_an_impossible_die_is_refused_and_asked_for_again():
    viewer = at_table(FIGHT).press("a enter '7 1' enter")
    assert "no face “7”" in viewer.footer
    assert viewer.press("'1 2' enter").fight.roll["total"] == 3


def test_backspace_on_an_empty_prompt_cancels():
    viewer = at_table(FIGHT)
    for keys in ("a", "a enter", "enter", "d a", "o", "?"):
        assert viewer.press(keys).controller.gestures
        assert not viewer.press("backspace").controller.gestures
    assert viewer.fight.view["step"] == 4


def test_cancelling_after_the_dice_fell_is_in_the_log():
    viewer = at_table(FIGHT).press("a enter 12 enter escape")
    assert "cancels" in viewer.fight.log()
    assert viewer.fight["Ana"]["actions_used"] == 0


def test_an_open_question_does_not_block_other_commands():
    viewer = at_table(FIGHT).press("a enter : 'note rain' enter 3 enter")
    assert "Note: rain" in viewer.fight.log(last=2)
    assert viewer.fight.roll["total"] == 3


def test_a_refusal_by_the_rules_offers_its_override_on_one_key():
    viewer = at_table("add Ana side=heroes init=9 at=5,5 | add Orc init=1 at=90,5 | start").type("move 60,5")
    assert "F does it anyway" in viewer.footer
    assert viewer.press("F").fight["Ana"]["at"] == [60, 5]
    assert "overrides" in viewer.fight.log()


def test_a_mistyped_line_stays_to_be_mended():
    viewer = at_table(FIGHT).press("enter 'damage ana x' enter")
    assert "not a whole number" in viewer.footer
    assert viewer.press("backspace 1 enter").fight.sheet("Ana")["wounds"] == 1


def test_the_line_completes_hints_and_remembers():
    viewer = at_table(FIGHT).press("enter dama tab")
    assert "NAMES LEVELS" in viewer.footer
    viewer.press("b tab 1 enter enter up enter")
    assert viewer.fight.sheet("Bia")["wounds"] == 2


def test_tab_goes_through_names_that_need_quotes():
    viewer = at_table(FIGHT).press("enter 'damage o' tab tab 1 enter")
    assert viewer.fight.sheet("Orc 2")["wounds"] == 1


def test_capitals_pick_several_and_a_digit_picks_a_crowd():
    viewer = at_table(FIGHT).press("d A b 1 enter")
    assert [viewer.fight.sheet(name)["wounds"] for name in ("Ana", "Bia", "Orc 1")] == [1, 1, 0]
    viewer.press("e 3 wet enter")
    wet = [name for name, who in viewer.fight.view["combatants"].items() if who["effects"]]
    assert wet == ["Orc 1", "Orc 2", "Orc 3"]


@pytest.mark.parametrize("others", ["add Troll", "add 2 Orc | add 2 Lobo"])
def test_one_is_always_the_heroes_and_two_the_foes(others):
    viewer = at_table(f"{others} | add Ana side=heroes").press("d 1 1 enter d 2 2 enter")
    wounds = {(who["side"], who["sheet"]["wounds"]) for who in viewer.fight.view["combatants"].values()}
    assert wounds == {("heroes", 1), ("foes", 2)}


def test_a_group_is_not_offered_itself_as_a_target():
    viewer = at_table(FIGHT + " | next").press("a")
    assert "Orc" not in viewer.footer
    assert "Nobody has the label" in viewer.press("3").footer


def test_a_crowd_that_is_removed_takes_its_fallen_along():
    viewer = at_table(FIGHT + " | out orc1 fled").press("X 3")
    assert list(viewer.fight.view["combatants"]) == ["Ana", "Bia"]


def test_zero_picks_those_of_a_group_who_have_yet_to_act():
    viewer = at_table(FIGHT + " | next").press("b c x b 0 x")
    assert [viewer.fight[f"Orc {number}"]["actions_used"] for number in (1, 2, 3)] == [1, 1, 1]


def test_enter_takes_the_last_target_again():
    viewer = at_table(FIGHT).press("a e m enter d enter 1 enter")
    assert viewer.fight.sheet("Orc 3")["wounds"] == 1
    assert "› Orc 3, Atordoado: needs" in viewer.press("n n n a").footer
    assert "› Ana" in viewer.press("escape d").footer


def test_a_target_out_of_range_gives_way_to_the_nearest():
    placed = "add Ana side=heroes init=9 at=5,5 | add Orc init=2 at=8,5 | add Lobo init=1 at=5,8 | start"
    viewer = at_table(placed).press("a l m enter").type("place lobo 80,80")
    assert "› Orc" in viewer.press("a").footer


def test_an_attack_outside_a_fight_asks_who_makes_it():
    viewer = at_table("add Ana side=heroes | add Orc").press("a a o m enter")
    assert "Ana attacks Orc" in viewer.fight.log()


def test_the_odds_of_a_target_are_never_cut_off():
    assert "95%, rank amarelo" in see_demo(language="pt-BR").press("a").text


def test_a_capital_gives_an_answer_for_good():
    fight = "add Ana side=heroes init=1 | add Orc init=9 agilidade=30 forca=10 | start"
    viewer = at_table(fight).press("a a")
    assert "N/D/B/G always" in viewer.footer
    assert "Wounds for Ana?" in viewer.press("N").footer
    assert "Wounds for Ana?" in viewer.press("0 a a").footer
    assert viewer.fight.sheet("Ana")["react"] == "none"


def test_the_dice_prompt_names_the_results_that_fit_the_roll():
    assert "hit/miss" in at_table(FIGHT).press("a enter").footer
    assert "pass/fail" in at_table(FIGHT).type("courage ana").footer


def test_a_party_is_typed_on_one_line():
    viewer = at_table().press("""i enter 'Ana agilidade=8 at=4,6, João,"Bia, a Bela"' enter""")
    party = viewer.fight.view["combatants"]
    assert {name: who["side"] for name, who in party.items()} == dict.fromkeys(
        ("Ana", "João", "Bia, a Bela"), "heroes"
    )
    assert (party["Ana"]["at"], party["Ana"]["sheet"]["agilidade"]) == ([4, 6], 8)


def test_a_slip_in_the_last_hero_adds_none_and_keeps_the_line():
    viewer = at_table().press("i enter 'Ana, Bia agilidade=x' enter")
    assert viewer.fight.view["combatants"] == {}
    assert len(viewer.press("backspace 7 enter").fight.view["combatants"]) == 2


def test_a_party_of_nobody_is_refused():
    assert "empty" in at_table().press("i enter , enter").footer


def test_verbs_complete_in_the_viewers_language():
    viewer = at_table(FIGHT, language="fr").press("enter a")
    assert "attaquer" in viewer.footer
    assert "adiar" not in viewer.footer


def test_a_label_of_two_letters_can_be_picked():
    viewer = at_table("add 30 Orc").press("d za 1 enter d z enter 2 enter")
    wounds = {who["label"]: who["sheet"]["wounds"] for who in viewer.fight.view["combatants"].values()}
    assert {label: level for label, level in wounds.items() if level} == {"za": 1, "z": 2}


def test_a_group_acts_together_unless_some_are_chosen():
    viewer = at_table(FIGHT + " | next")
    labels = [viewer.fight[f"Orc {number}"]["label"] for number in (1, 2, 3)]
    viewer.press(f"x b {labels[1].upper()} {labels[2]} x")
    assert [viewer.fight[f"Orc {number}"]["actions_used"] for number in (1, 2, 3)] == [1, 2, 2]
    assert viewer.press("n x").fight["Bia"]["actions_used"] == 1


def test_pasted_letters_are_never_taken_for_keys():
    viewer = at_table(FIGHT)
    viewer.paste("note nuq\r\nadd Troll\r\n")
    assert viewer.fight.view["step"] == 4
    assert "Troll" in viewer.press("enter").fight.view["combatants"]


def test_a_name_is_never_read_as_markup():
    viewer = see_table().press('i "[red]D\'Ávila[/]" enter')
    assert viewer.text.count("[red]D'Ávila[/]") >= 1
    assert list(viewer.fight.view["combatants"]) == ["[red]D'Ávila[/]"]


def test_help_finds_a_command_and_starts_it():
    viewer = see_table(FIGHT).press("f1 'move queue'")
    assert "Move someone in the queue" in viewer.text
    assert "Nothing matches" in see_table().press("? zzz").text
    viewer.press("enter 'bia before ana' enter")
    assert viewer.fight.view["order"][0] == "Bia"


def test_the_queue_shows_everyones_next_penalty():
    viewer = see_table("add Ana side=heroes init=9 | add Orc init=5 | start | act | act | next")
    assert re.search(r"Ana +●● +next −2", viewer.text)

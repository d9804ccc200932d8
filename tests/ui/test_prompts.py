from tests.viewers import at_table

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
        assert viewer.press(keys).screen.modes
        assert not viewer.press("backspace").screen.modes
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
    viewer.press("e 1 wet enter")
    assert [name for name, who in viewer.fight.view["combatants"].items() if who["effects"]] == [
        "Orc 1",
        "Orc 2",
        "Orc 3",
    ]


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
    viewer.shell.paste("note nuq\r\nadd Troll\r\n")
    assert viewer.fight.view["step"] == 4
    assert "Troll" in viewer.press("enter").fight.view["combatants"]


def test_a_name_is_never_read_as_markup():
    viewer = at_table().press('i "[red]D\'Ávila[/]" enter')
    assert viewer.text.count("[red]D'Ávila[/]") >= 1
    assert list(viewer.fight.view["combatants"]) == ["[red]D'Ávila[/]"]


def test_help_finds_a_command_and_starts_it():
    viewer = at_table(FIGHT).press("f1 'move queue'")
    assert "Move someone in the queue" in viewer.text
    assert "Nothing matches" in at_table().press("? zzz").text
    viewer.press("enter 'bia before ana' enter")
    assert viewer.fight.view["order"][0] == "Bia"

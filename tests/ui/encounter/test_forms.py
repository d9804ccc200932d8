"""The forms that keys open in place of the command line."""

import pytest

from tests.viewers import at_table
from ultenor_tui.commands.params import positional
from ultenor_tui.commands.verbs.house_values import house_fields, house_values
from ultenor_tui.core.rules.command import Command
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.encounter.forms.form import Form
from ultenor_tui.ui.encounter.panels.house_values import show_house_values

GAMES = ["ultenor", "cof", "jeitinho"]
PAIR = "add Ana side=heroes init=9\nadd Orc init=3"


def last_line(viewer):
    return viewer.controller.runner.save.timeline.steps[-1].line


def named(viewer, name):
    return next(who for who in viewer.controller.runner.state.combatants.values() if who.name == name)


@pytest.mark.parametrize("game", GAMES)
def test_every_verb_with_parameters_has_a_form_that_can_be_walked_through(game):
    viewer = at_table(PAIR + "\nstart", game, language="pt-BR")
    for verb in filter(positional, viewer.controller.vocabulary.verbs):
        viewer.do(lambda verb=verb: viewer.controller.ask(verb.name))
        assert isinstance(viewer.controller.gesture, Form)
        viewer.press("tab down tab up escape")
        assert viewer.controller.gesture is None


@pytest.mark.parametrize("game", GAMES)
def test_one_blank_takes_the_rest_of_a_command(game):
    viewer = at_table(PAIR, game).press("e a 'lit up 3' enter i '4 Zog hidden' enter")
    assert [effect.what for effect in named(viewer, "Ana").effects] == ["lit up"]
    assert named(viewer, "Ana").effects[0].ends is not None
    assert named(viewer, "Zog 4").hidden


def test_a_form_says_what_it_will_do_and_keeps_what_is_refused():
    viewer = at_table(PAIR).press("e a lit down 3")
    assert "Ana: lit for 3 rounds" in viewer.footer
    viewer.press("000 enter")
    assert "from 1 to 1000" in viewer.footer
    viewer.press("backspace backspace enter")
    assert last_line(viewer) == "effect Ana lit 30"


def test_a_condition_is_chosen_by_its_name_in_the_viewers_language():
    viewer = at_table(PAIR, language="pt-BR").press("e a tab")
    first = next(iter(viewer.controller.runner.game.conditions))
    assert viewer.controller.typing.text == viewer.viewer.voice(first.label)
    viewer.press("enter")
    assert named(viewer, "Ana").has(first.id)


def test_dice_that_have_not_fallen_are_not_foretold():
    viewer = at_table(PAIR, "cof").press("d o 2")
    assert "Orc" in viewer.footer.splitlines()[-3]
    assert viewer.press("d6").footer.splitlines()[-3] == ""


def test_a_spell_shows_its_chance():
    viewer = at_table(PAIR + "\nstart").press("C 2 down 5")
    assert "%" in viewer.footer
    assert viewer.controller.gesture.line == "cast 2 vs 5"


def test_a_weapon_shows_the_values_that_it_has_and_takes_others():
    viewer = at_table(PAIR).press("W a Espada down down")
    assert viewer.controller.typing.placeholder == "3"
    viewer.press("7 enter")
    assert named(viewer, "Ana").sheet["weapons"]["Espada"]["damage"] == 7


def test_a_rest_is_chosen_from_a_list():
    viewer = at_table(PAIR)
    viewer.do(lambda: viewer.controller.ask("rest heroes ")).press("tab tab enter")
    assert viewer.controller.runner.state.clock == 3600


@pytest.mark.parametrize("game", GAMES)
def test_a_shipped_creature_comes_before_the_default_sheet(game):
    viewer = at_table("", game).press("i '2 ' tab")
    name = viewer.controller.typing.text
    viewer.press("enter")
    assert " like=" in last_line(viewer)
    assert named(viewer, f"{name} 2")
    viewer.press("i tab down down")
    viewer.press("'default sheet' enter")
    assert " like=" not in last_line(viewer)


def test_a_sheet_opens_on_what_play_changes_and_asks_for_one_value():
    viewer = at_table("add Ana side=heroes pv=12", "cof").press("s a enter")
    assert "PV › 12" in viewer.footer
    viewer.press("7 enter")
    assert named(viewer, "Ana").sheet["pv"] == 7
    viewer.press("10 enter")
    assert named(viewer, "Ana").sheet["pv"] == 10


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_is_put_in_a_group_that_is_already_fighting(game):
    viewer = at_table("add Ana side=heroes init=9\nadd 2 Zog group init=3\nadd Rat init=1\nstart", game)
    viewer.press("i Chief down down down down Z tab enter")
    state = viewer.controller.runner.state
    assert [who.name for who in state.group_of(named(viewer, "Chief"))] == ["Zog 1", "Zog 2", "Chief"]
    assert named(viewer, "Chief").initiative == 3
    viewer.type("add Pup join=Rat")
    assert named(viewer, "Pup").group == named(viewer, "Rat").group != named(viewer, "Chief").group


def test_a_missing_chart_is_filled_in_and_emptied_again():
    viewer = at_table(PAIR)
    viewer.do(lambda: show_house_values(viewer.controller)).press("down enter 'Torches, out' enter")
    assert viewer.controller.runner.state.house["magic"]["disasters"] == {"3": "Torches, out"}
    viewer.press("enter" + " backspace" * len("Torches, out") + " enter")
    assert viewer.controller.runner.state.house["magic"]["disasters"] == {}


def test_a_house_value_is_checked_as_a_file_would_be():
    viewer = at_table(PAIR).type("house-value wounds.levels=5,9,13")
    assert viewer.controller.runner.state.house["wounds"]["levels"] == [5, 9, 13]
    assert "must be higher" in viewer.type("house-value wounds.levels=9,5").footer
    viewer.press("escape u")
    assert viewer.controller.runner.state.house["wounds"]["levels"] == [6, 10, 14]


@pytest.mark.parametrize("game", ["ultenor", "jeitinho"])
def test_every_house_value_reads_back_as_it_is_shown(game):
    runner = at_table("", game).controller.runner
    before, line = house_values(runner.game, runner.state), Command("house-value")
    written = {
        each.id: each.kind.write(before[each.id])
        for each in house_fields(runner.game, runner.state)
        if each.id in before
    }
    runner.submit(line.plus(**written).line)
    assert house_values(runner.game, runner.state) == before


def test_a_players_form_offers_nothing_hidden_and_nothing_that_is_the_narrators():
    script = PAIR + "\nadd Lurker hidden init=1\nstart"
    viewer = at_table(script, seat=Seat("Rui", "player", ("Ana",)), is_local=False).press("C 1")
    blanks = {each.param.name: each for each in viewer.controller.gesture.blanks}
    assert [each.value for each in blanks["at"].choices] == ["Ana", "Orc", "heroes", "foes"]
    assert "damage" not in blanks
    assert viewer.press("enter").controller.runner.save.timeline.steps[-1].line == "cast 1"


def test_a_weapons_values_follow_its_name_as_it_is_typed():
    viewer = at_table("add Ana side=heroes").press(". weapon enter enter Espada")
    assert ["Damage", "3"] in map(str.split, viewer.footer.split("\n"))


def test_the_weapon_form_says_when_the_usual_weapon_would_change():
    script = "add Ana side=heroes | weapon Ana Arco | weapon Ana Espada"
    assert "Arco replaces Espada as the usual" in at_table(script).press(". weapon enter enter Arco").footer
    assert "replaces" not in at_table(script).press(". weapon enter enter Espada").footer


def test_a_rest_asks_which_kind_where_the_game_has_several():
    viewer = at_table("add Bea side=heroes", "cairn").press(". r e s t enter 1")
    assert "Rest" in [each.label for each in viewer.controller.gesture.rows]

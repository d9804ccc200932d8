import pytest

from tests.fights import Fight
from ultenor_tui.commands.completion import MOST_OFFERED, complete
from ultenor_tui.runner.runner import NARRATOR

SETUP = "add João side=heroes | add 2 Orc | effect João on fire | weapon João whisk"


def completion(line, setup=SETUP):
    runner = Fight(setup).runner
    return complete(runner.vocabulary, line, runner.context(NARRATOR))


def offers(line):
    return [suggestion.text for suggestion in completion(line).suggestions]


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("nex", "next "),
        ("proxi", "próximo "),
        ("remove joa", "remove João "),
        ("remove or", 'remove "Orc 1" '),
        ('remove "Orc 2', 'remove "Orc 2" '),
        ("clear joao ", 'clear joao "on fire" '),
        ("weapon joao ", "weapon joao whisk "),
        ("order Orc 1 ", "order Orc 1 before "),
        ("order Orc 1 before j", "order Orc 1 before João "),
        ("add Troll siz", "add Troll size="),
        ("add Troll size=h", "add Troll size=huge "),
        ("add 2 Troll hid", "add 2 Troll hidden "),
        ("effect orc1 wet until=end:j", "effect orc1 wet until=end:João "),
    ],
)
def test_the_first_offer(line, completed):
    found = completion(line)
    assert line[: found.start] + found.suggestions[0].text == completed


def test_crowds_are_offered_only_where_several_may_be_named():
    assert {"Orc* ", "heroes ", "foes "} <= set(offers("remove "))
    assert offers("turn ") == ["João ", '"Orc 1" ', '"Orc 2" ']


def test_a_pair_is_not_offered_twice():
    assert "side=" in offers("add Troll si")
    assert "side=" not in offers("add Troll side=foes si")


def test_nothing_is_offered_in_free_text_or_after_an_unknown_verb():
    assert offers("note jo") == offers("nonsense jo") == []


@pytest.mark.parametrize(
    ("line", "param"),
    [("damage ", "who"), ("damage Orc 1 ", "amount"), ("add 4", "count"), ("add O", "name")],
)
def test_the_parameter_being_typed_is_known_for_the_hint(line, param):
    assert completion(line).param.name == param


def test_offers_are_few_in_a_crowd():
    assert len(completion("remove ", "add 60 Orc").suggestions) == MOST_OFFERED

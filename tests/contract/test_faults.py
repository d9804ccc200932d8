"""The contract notices faults that are put into a sound game on purpose."""

from random import Random

import pytest

from ultenor_tui.contract import declarations, suite
from ultenor_tui.contract.random_fight import RandomFight
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import CombatantSet, MarkSet, Said
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import Whole
from ultenor_tui.systems import DEFAULT_GAME, find_game

GAME = find_game(DEFAULT_GAME)


def names_the_hidden(play, who):
    yield Said(joined(*(each.name for each in play.state.combatants.values())))


def saves_screen_text(play, who):
    yield Said(_("A turn begins"))


def changes_a_sheet_in_place(play, who):
    who.sheet["turns"] = play.state.turns
    yield from ()


def saves_an_object(play, who):
    yield MarkSet(who.id, "seen", object())


def repeats_a_label(play, who):
    yield CombatantSet(who.id, "label", "b" if who.label == "a" else "a")


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        (names_the_hidden, "told of the hidden"),
        (saves_screen_text, "not a Phrase"),
        (changes_a_sheet_in_place, "another state|in place"),
        (saves_an_object, "cannot be saved"),
        (repeats_a_label, "labels repeat"),
    ],
)
def test_a_faulty_rule_is_caught(monkeypatch, tmp_path, rule, complaint):
    monkeypatch.setitem(vars(GAME), "turn_began", rule)
    with pytest.raises(AssertionError, match=complaint):
        RandomFight(GAME, Random(1), tmp_path).play(20)


def test_faulty_declarations_are_caught(monkeypatch):
    verb = Verb("nap", joined(), names=("próximo",), key="n", example="nap soundly")
    monkeypatch.setitem(vars(GAME), "verbs", (*GAME.verbs, verb))
    monkeypatch.setitem(vars(GAME), "options", (Field("depth", "", Whole(1, 3), 7),))
    assert sorted(declarations.clashes(GAME)) == [
        "keys: 'n' names ['next', 'nap']",
        "verbs: 'proximo' names ['next', 'nap']",
    ]
    assert [fault.partition(":")[0] for fault in declarations.unreadable_defaults(GAME)] == ["depth"]
    assert "nap soundly" in [fault.partition(":")[0] for fault in declarations.unreadable_examples(GAME)]


class TestAGameWithNoTactic(suite.GameContract):
    game_id, random_fights, lines_a_fight = DEFAULT_GAME, 1, 20

    @pytest.fixture(autouse=True)
    def without_a_tactic(self, monkeypatch):
        monkeypatch.setattr(type(GAME), "tactic", Game.tactic)
        monkeypatch.setattr(type(GAME), "tactic_summary", Game.tactic_summary)


def test_a_tactic_that_is_promised_and_never_ends_the_fight_is_caught(monkeypatch):
    monkeypatch.setattr(type(GAME), "tactic", Game.tactic)
    monkeypatch.setattr(suite, "MOST_TACTICAL_LINES", 10)
    with pytest.raises(pytest.fail.Exception, match="both sides still stand"):
        suite.GameContract().test_the_tactic_plays_the_demo_to_an_end(GAME)

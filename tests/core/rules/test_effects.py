import pytest
from msgspec.structs import replace

from tests.fights import Fight
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.effects import after_rounds
from ultenor_tui.core.rules.ruleset import Play
from ultenor_tui.core.state.events import EffectSet, Step
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.views.descriptions import effect_words
from ultenor_tui.systems import BUILT_IN


@pytest.fixture
def fight():
    return Fight("add A side=heroes init=9 | add B init=9 | add C side=heroes init=5 | start")


def ends_at(fight, name):
    """The round and the turn in which the one named is first free of effects."""
    for _turn in range(20):
        if not fight.do("next")[name]["effects"]:
            return fight.state.round, fight.active
    return None


def test_rounds_run_out_when_the_same_turn_comes_round(fight):
    assert ends_at(fight.do("next | effect C wet 2"), "C") == (3, "B")
    assert "C: wet ends" in fight.log()


def test_a_timer_hangs_on_a_combatant_and_not_on_its_number(fight):
    assert ends_at(fight.do("next | effect C wet until=start:B"), "C") == (2, "B")


@pytest.mark.parametrize(
    ("until", "ending"), [("end:A", (1, "B")), ("end:B", (1, "C")), ("start:A", (2, "A"))]
)
def test_until_means_the_next_such_moment(fight, until, ending):
    assert ends_at(fight.do(f"effect C wet until={until}"), "C") == ending


@pytest.mark.parametrize("going", ["remove B", "out B", "damage B 5"])
def test_a_timer_ends_at_its_place_when_the_one_it_hangs_on_is_gone(fight, going):
    assert ends_at(fight.do(f"next | effect A wet 1 | next | {going}"), "A") == (2, "C")


def test_a_timer_on_the_last_who_leaves_ends_with_the_round(fight):
    assert ends_at(fight.do("effect A wet until=start:C | remove C"), "A") == (2, "A")


def test_a_timer_on_one_who_is_jumped_over_ends_with_the_round(fight):
    assert ends_at(fight.do("effect A wet until=start:B | turn C"), "A") == (2, "A")


def test_a_delayed_turn_starts_only_once(fight):
    fight.do("effect C wet 2 | next | next | next | delay | resume A")
    assert ends_at(fight, "C") == (3, "A")


def test_a_delayed_turn_ends_when_it_is_taken(fight):
    fight.do("effect C wet until=end:A | delay | resume A | next")
    assert (fight.active, fight["C"]["effects"]) == ("A", ["wet"])
    assert fight.do("next")["C"]["effects"] == []


def test_next_undo_next_ends_an_effect_once(fight):
    fight.do("effect C wet until=start:B | next | undo")
    assert fight["C"]["effects"] == ["wet"]
    assert fight.do("next").log(last=0).count("wet ends") == 1


def test_a_recurring_effect_applies_once_a_round_across_an_undo_or_a_delay(fight):
    fight.do("due skip all | effect C poisoned save=vigor vs=6 every=1 | next | next | next | undo")
    assert fight.due == []
    assert len(fight.do("next").due) == 1
    assert len(fight.do("delay | resume A | next | next").due) == 1
    assert len(fight.do("next").due) == 2


def test_renewing_an_effect_keeps_one_with_the_new_timer(fight):
    fight.do("effect C Wet 1 | effect C wet 3")
    assert fight["C"]["effects"] == ["Wet"]
    assert ends_at(fight, "C") == (4, "A")


def test_an_effect_from_before_the_fight_runs_on_into_it():
    fight = Fight("add A init=2 | add B init=1 | effect B wet 2 | start")
    assert ends_at(fight, "B") == (3, "A")


def test_an_effect_runs_out_on_the_clock_after_the_fight(fight):
    assert fight.do("effect C wet 4 | end | wait 20s")["C"]["effects"] == ["wet"]
    assert fight.do("wait 10s")["C"]["effects"] == []


def test_time_that_goes_by_in_a_fight_wears_timers_down(fight):
    fight.do("effect B wet 2 | effect C wet 4 | wait 30s")
    assert fight["B"]["effects"] == []
    assert ends_at(fight, "C") == (2, "A")


def test_the_rounds_left_count_down(fight):
    def shown():
        return Translator()(effect_words(fight.runner.view(), fight.who("C").effects[0]))

    fight.do("next | effect C wet 2")
    assert [shown() for _turn in range(5) if fight.do("next")] == [
        "wet 2",
        "wet 2",
        "wet 1",
        "wet 1",
        "wet 1",
    ]


def test_clearing_what_is_not_there_suggests_what_is(fight):
    assert "Did you mean “burning”?" in fight.do("effect C burning").refused("clear C burnig")
    assert fight.do("clear C BURNING")["C"]["effects"] == []


@pytest.mark.parametrize("system", BUILT_IN)
@pytest.mark.parametrize("opening", ["", "start"])
def test_any_game_hears_of_each_tick_that_falls_within_a_wait(system, opening, monkeypatch):
    fight, ticks = Fight(f"add A | {opening} | effect A bleeding 7", system), []
    game, who = type(fight.runner.game), fight.who("A")
    monkeypatch.setattr(game, "effect_ticked_often", Game.effect_ticked_often)
    monkeypatch.setattr(
        game, "effect_ticked", lambda self, play, who, effect: ticks.append(effect.what) or ()
    )
    first = after_rounds(Play(fight.runner.game, fight.state, {}), 2)
    fight.runner.save.append(Step("", (EffectSet(who.id, replace(who.effects[0], ticks=first, every=2)),)))
    assert (fight.do("wait 1h")["A"]["effects"], ticks) == ([], ["bleeding"] * 3)

import re
from pathlib import Path

import pytest

from tests.fights import Fight, english
from ultenor_tui.core.game import Game, sentences_of
from ultenor_tui.core.rules.hit_points import POINTS_LEFT, TAKES
from ultenor_tui.core.state.events import Rolled, Said
from ultenor_tui.core.state.state import Odds, Outcome
from ultenor_tui.core.text.language import LANGUAGES, Translator
from ultenor_tui.core.text.words import PHRASE_KEYS, Name, _, joined
from ultenor_tui.core.views.log import entries
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.store.save import Save
from ultenor_tui.systems import BUILT_IN, find_game

CAST = """option table=physical
add Ana side=heroes init=30 | add Bia side=heroes init=20 | add 4 Orc init=10 | start"""
RELEASED = Path(__file__).parents[2] / "store" / "fixtures" / "format-1"
SIGNS = {1: "+ ", 0: "", -1: "- "}


def said(fight, audience="narrator"):
    view = fight.runner.view(audience)
    return [
        SIGNS[each.favour(view.state)] + english(joined(each.words, each.dice, by=" | "))
        for each in sentences_of(view.game, view.latest)
    ]


@pytest.mark.parametrize(
    ("game", "script", "line"),
    [
        ("ultenor", "attack Orc1 dice=1,1", "- Ana misses Orc 1 | 2 vs 6+"),
        (
            "ultenor",
            "attack Orc1 dice=4,4,1,4,4",
            "+ Ana hits Orc 1 in the head: 1 wound, Atordoado | 8 vs 6+",
        ),
        ("ultenor", "attack Orc1 dice=4,4 wounds=0", "Ana hits Orc 1: no harm | 8 vs 6+"),
        ("ultenor", "attack Orc1 result=success wounds=5", "+ Ana hits Orc 1: 5 wounds, Morto"),
        ("ultenor", "attack Orc1 dice=3,3,6,6 react=block", "- Ana attacks Orc 1, who blocks | 12 vs 7+"),
        (
            "ultenor",
            "attack Orc1 dice=3,3,1,1 react=dodge wounds=1",
            "+ Ana hits Orc 1: 1 wound, Atordoado | 6 vs 6+",
        ),
        ("ultenor", "act | act | attack Orc1 total=2", "- Ana misses Orc 1 (action 3) | 2 vs 8+"),
        (
            "ultenor",
            "attack Ana by=Orc1 total=9 wounds=2 react=none",
            "- Orc 1 hits Ana: 2 wounds, Ferido | 9 vs 6+",
        ),
        ("ultenor", "attack Bia total=9 wounds=2 react=none", "- Ana hits Bia: 2 wounds, Ferido | 9 vs 6+"),
        ("ultenor", "opportunity Ana by=Orc1 total=2", "+ Orc 1 misses Ana (opportunity) | 2 vs 6+"),
        (
            "ultenor",
            "courage Orc1 total=2 choose=flee",
            "+ Orc 1 tests courage: loses heart, flees | 2 vs 6+",
        ),
        ("ultenor", "courage Ana winded total=9", "+ Ana tests courage (Estafado): stands firm | 9 vs 5+"),
        ("ultenor", "test Orc1 forca vs 5 total=9", "- Orc 1 tests Força: success | 9 vs 6+"),
        ("ultenor", "cast 2 name=Luz vs 5 total=2", "- Ana casts Luz (2 Maná, 3 left): failure | 2 vs 6+"),
        ("ultenor", "damage Orc1 2 | heal Orc1 1", "- Orc 1 heals 1 wound: Atordoado"),
        ("ultenor", "move by=Orc* free", "Orc 1, Orc 2, Orc 3, Orc 4 move"),
        ("cof", "attack Orc1 dice=20,4", "+ Ana hits Orc 1 (critical): 8 DM, PV 2/10 | 20 vs 9+"),
        ("cof", "attack Orc1 dice=1", "- Ana misses Orc 1 (critical failure) | 1 vs 9+"),
        ("cof", "attack Orc1 dice=6,3 lucky", "+ Ana hits Orc 1 (1 PC): 3 DM, PV 7/10 | 6 vs 2+"),
        ("cof", "damage Orc1 40", "+ Orc 1 takes 40 DM, unconscious"),
        ("cof", "damage Ana 5 | heal Ana 2", "+ Ana regains 2 PV · PV 7/10"),
        ("jeitinho", "attack Orc1 dice=1,19 react=defend", "- Ana misses Orc 1 | 1 vs 5+"),
        ("jeitinho", "attack Orc1 dice=10,1 react=dodge", "- Ana attacks Orc 1, who dodges | 1 vs ≤5"),
        (
            "jeitinho",
            "attack Orc1 dice=10,19,3 react=defend",
            "+ Ana hits Orc 1 (defended): 2 damage, 18 of 20 PV | 10 vs 5+",
        ),
        (
            "jeitinho",
            "damage Orc1 19 | attack Orc1 dice=15,4 react=none",
            "+ Ana hits Orc 1: 4 damage, dead | 15 vs 5+",
        ),
    ],
)
def test_an_action_is_one_line_that_says_whose_good_news_it_is(game, script, line):
    assert said(Fight(f"{CAST} | {script}", game)) == [line]


def test_a_hordes_attack_is_one_summary_with_every_roll_as_its_working():
    fight = Fight(f"{CAST} | attack Ana,Bia by=Orc* react=dodge wounds=1 dice=4,4,1,1,3,3,6,6,1,1,1,2")
    assert said(fight) == [
        "- Orc 1, Orc 2, Orc 3, Orc 4 attack: Ana takes 1 wound, Atordoado · Bia dodges · 2 miss"
    ]
    (summary,) = sentences_of(fight.runner.game, latest := fight.runner.view().latest)
    assert sorted(map(repr, summary.working)) == sorted(map(repr, latest))


def test_a_horde_that_only_misses_is_good_news():
    fight = Fight(f"{CAST} | attack Ana by=Orc1-3 dice=1,1,1,1,1,1")
    assert said(fight) == ["+ Orc 1, Orc 2, Orc 3 attack: all miss"]


def test_a_counter_attack_is_an_action_of_its_own():
    fight = Fight(f"{CAST} | attack Orc1 react=counter dice=10,1,2", "jeitinho")
    assert said(fight) == [
        "- Ana attacks Orc 1, who dodges | 1 vs ≤5",
        "+ Orc 1 misses Ana (countering) | 2 vs 5+",
    ]


def test_players_hear_neither_a_foes_figures_nor_an_unseen_attacker():
    fight = Fight(f"{CAST} | attack Orc1 total=9 wounds=2")
    assert said(fight, "players") == ["+ Ana hits Orc 1: 2 wounds | 9 vs 6+"]
    fight.do("attack Ana by=Orc2 total=3")
    assert said(fight, "players") == ["+ Orc 2 misses Ana | 3"]
    fight.do("hide Orc3 | attack Ana by=Orc3 total=9 wounds=1 react=none")
    assert said(fight, "players") == ["- Ana takes 1 wound, Atordoado"]


@pytest.mark.parametrize(
    ("harm", "line"),
    [
        (_("{who} loses a heart", who=Name(2, "Orc")), "Ana smites Orc: success, Orc loses a heart"),
        (
            joined(TAKES(who=Name(2, "Orc"), amount=3), "2+1", POINTS_LEFT(left=2, most=5)),
            "Ana smites Orc: success, 3 damage, 2 of 5 left",
        ),
    ],
)
def test_a_game_that_declares_nothing_still_puts_the_outcome_first(harm, line):
    ana = Name(1, "Ana")
    roll = Outcome(ana, Odds(_("{who} smites {foe}", who=ana, foe=Name(2, "Orc")), 4, 0.5), True, 5)
    (sentence,) = sentences_of(Game(), entries((Rolled(roll), Said(harm, "wound")), "narrator"))
    assert (english(sentence.words), english(sentence.dice)) == (line, "5 vs 4+")


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_released_save_reads_the_new_way_and_loses_no_line(game):
    recording = Recording(Save.read(RELEASED / f"{game}.jsonl").timeline)
    steps = [recording.lines(position) for position in range(recording.last + 1)]
    told = [sentence for lines in steps for sentence in sentences_of(recording.game, lines)]
    assert sum(len(each.entries) for each in told) == sum(map(len, steps))
    attacks = [each for each in told if any(word in english(each.words) for word in (" hits ", " misses "))]
    assert len(attacks) >= 10
    for language in LANGUAGES:
        translate = Translator(language, [recording.game.locales])
        assert max(len(translate(each.words)) for each in attacks) <= 76


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_narration_names_only_phrases_that_exist(game):
    source = (find_game(game).folder / "narration.py").read_text(encoding="utf-8")
    named = set(re.findall(rf'"({game}\.[\w.-]+)"', source))
    assert named and named <= PHRASE_KEYS

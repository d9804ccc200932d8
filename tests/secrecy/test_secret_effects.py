import pytest
from msgspec.structs import replace

from tests.exchange.export.ambush import recorded
from tests.fights import Fight, english
from tests.runner.seated import Table
from ultenor_tui.core.rules.questions import Throw
from ultenor_tui.core.state.events import Said, Step
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import joined, private, without_private
from ultenor_tui.core.views.log import entries
from ultenor_tui.systems import BUILT_IN, find_game
from ultenor_tui.systems.ultenor.rules.cowardice import STILL_FLEEING

DUEL = "add Ana side=heroes init=15 | add Orc init=5 | start"
ARMING = {"jeitinho": "weapon Mago funda dt=8"}
NO_REASON = "That cannot be done. Ask the narrator."


def test_nobody_is_still_fleeing_in_secret():
    fight = Fight(DUEL).do("effect Orc fleeing secret | next")
    assert "Still fleeing: Orc" in fight.log()
    assert fight.log("players") == "Turn: Orc"


def test_of_a_group_players_read_only_who_flees_in_public():
    fight = Fight("add Ana side=heroes init=15 | add 2 Orc group init=5 | start")
    fight.do("effect orc1 fleeing | effect orc2 fleeing secret | next")
    assert fight.log("players").splitlines()[1:] == ["Still fleeing: Orc 1"]


def test_a_line_that_an_older_save_left_public_is_veiled_as_it_is_read():
    fight = Fight(DUEL).do("effect Orc fleeing secret")
    fight.runner.save.append(Step("next", (Said(STILL_FLEEING(who=[fight.who("Orc")])),)))
    recording = recorded(fight, "players")
    assert fight.runner.view("players").latest == recording.lines(recording.last) == []


@pytest.mark.parametrize(
    ("effect", "line", "term"),
    [
        ("Ana off-balance", "attack Orc total=2", "off balance"),
        ("Ana vantage", "test Ana agilidade vs 6 total=2", "vantage"),
        ("Ana bombarded", "courage Ana total=12", "bombarded"),
        ("Bia screaming", "courage Ana total=12", "ally screaming"),
        ("Bia rallied", "courage Ana total=12", "war cry"),
    ],
)
def test_no_term_names_it(effect, line, term):
    fight = Fight(f"add Bia side=heroes init=1 | {DUEL} | effect {effect} secret | {line}")
    assert term in fight.log()
    assert term not in fight.log("players")


def test_a_target_that_runs_in_secret_is_not_called_moving():
    fight = Fight(DUEL, "jeitinho").do("weapon Ana funda dt=8 | effect Orc running secret")
    assert "moving" in fight.do("attack Orc result=fail").log()
    assert "moving" not in fight.log("players")


def test_one_who_is_out_by_a_secret_effect_is_just_out():
    fight = Fight(DUEL, "jeitinho").do("effect Orc unconscious secret")
    assert fight.log("players") == "Orc is out of the fight"
    assert fight.players["combatants"]["Orc"]["why_out"] == "out"


@pytest.mark.parametrize(
    ("system", "effect", "line"),
    [
        ("ultenor", "paralysed", "attack Orc"),
        ("jeitinho", "overloaded", "run"),
        ("cof", "immobilise", "move 10,8"),
    ],
)
def test_a_refusal_gives_no_secret_cause(system, effect, line):
    table = Table(system=system).do(f"effect Mago {effect} secret")
    label = english(table.runner.game.condition(effect).label)
    assert table.refusal(table.ana.submit, line) == table.refusal(table.ana.odds_of, line) == NO_REASON
    assert label in table.refused(line)
    assert label in table.do(f"effect Mago {effect}").refusal(table.ana.submit, line)


def test_a_public_cause_is_given_though_a_secret_one_came_first():
    table = Table().do("effect Mago paralysed secret | effect Mago frozen")
    assert table.refusal(table.ana.submit, "attack Orc") == "Mago cannot act: frozen."


def test_a_secret_save_shows_only_its_dice():
    fight = Fight(DUEL).do("effect Ana poisoned secret save=vigor vs=9 | next | next")
    assert fight.players["due"] == []
    assert fight.due == [("Ana", "save")]
    assert fight.do("due Ana total=2").log("players") == "Ana saves with Vigor: 2, failure"
    assert "(poison)" in fight.log()
    assert "9 difficulty" in fight.log()


@pytest.mark.parametrize("language", ["en", "pt-BR", "fr"])
def test_a_secret_save_leaves_no_brackets(language):
    fight = Fight(DUEL).do("effect Ana poisoned secret save=vigor | next | next | due Ana total=2")
    (entry,) = entries(fight.runner.save.timeline.steps[-1].events, "players")
    assert "(" not in Translator(language, [find_game("ultenor").folder])(entry.words)


def test_brackets_go_with_all_that_they_held():
    aside = joined("(", joined(private("a"), private("b"), by=", "), ")", by="")
    assert english(without_private(joined("Ana", aside, by=" "))) == "Ana"


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_secret_effect_leaves_the_public_one_as_it_was(system):
    fight = Fight(DUEL, system).do("effect Ana wet 3")
    seen = fight.runner.view("players").state
    assert fight.do("effect Ana wet 1 secret").runner.view("players").state == seen
    fight.do("next | next")
    assert "wet" not in fight.log("players", last=2)
    assert [(each.what, each.secret) for each in fight.who("Ana").effects] == [("wet", False)]


def test_the_secret_one_outlasts_the_public_one_and_clear_ends_both():
    script = f"{DUEL} | effect Ana wet 1 | effect Ana wet secret"
    fight = Fight(script).do("next | next")
    assert "wet ends" in fight.log("players")
    assert (fight["Ana"]["effects"], fight.players["combatants"]["Ana"]["effects"]) == (["wet"], [])
    assert Fight(script).do("clear Ana wet")["Ana"]["effects"] == []


def test_giving_it_in_public_reveals_it():
    fight = Fight(DUEL).do("effect Ana wet secret | effect Ana wet")
    assert [replace(each, id=0) for each in fight.who("Ana").effects] == [
        replace(each, id=0) for each in Fight(DUEL).do("effect Ana wet").who("Ana").effects
    ]


@pytest.mark.parametrize(("system", "what"), [("ultenor", "exposed"), ("cof", "renverse")])
def test_it_counts_once(system, what):
    once, twice = (Fight(DUEL, system).do(f"effect Orc {what}") for _each in range(2))
    twice.do(f"effect Orc {what} secret")
    assert once.do("attack Orc result=fail").roll == twice.do("attack Orc result=fail").roll


def test_a_save_against_the_secret_one_ends_only_that():
    fight = Fight(DUEL).do("effect Ana poisoned | effect Ana poisoned secret save=vigor | next | next")
    fight.do("due Ana result=success")
    assert [each.secret for each in fight.who("Ana").effects] == [False]


def told_of_an_attack(table):
    """What a player gets before their attack, while it waits, and after it."""
    told = [table.ana.odds_of("attack Orc")]
    table.ana.seat.trusted = True
    pending = table.ana.submit("attack Orc")
    told.append(table.ana.question(pending).odds)
    table.ana.answer(pending, Throw(success=False))
    return [*told, table.log("players"), table.players]


@pytest.mark.parametrize(
    ("system", "effect"),
    [
        ("ultenor", "Mago off-balance"),
        ("ultenor", "Orc exposed"),
        ("cof", "Mago aveugle"),
        ("cof", "Orc renverse"),
        ("jeitinho", "Orc running"),
    ],
)
def test_players_read_the_odds_as_they_would_be_without_it(system, effect):
    plain, cursed = (Table(system=system).do(ARMING.get(system, "")) for _twin in range(2))
    cursed.do(f"effect {effect} secret")
    assert plain.narrator.odds_of("attack Orc").needed != cursed.narrator.odds_of("attack Orc").needed
    told = told_of_an_attack(plain)
    assert told[0].needed is not None
    assert told_of_an_attack(cursed) == told


def test_no_number_is_shown_that_the_dice_belie():
    fight = Fight(DUEL)
    needed = fight.runner.preview("attack Orc").question.odds.needed
    fight.do(f"effect Ana off-balance secret | attack Orc total={needed}")
    assert "needs" in fight.log()
    assert f": {needed}, " in fight.log("players")
    assert "needs" not in fight.log("players")


def test_an_owed_test_shows_the_odds_without_it():
    fight = Fight(DUEL).do("courage Ana owe")
    seen, known = fight.players["due"], fight.runner.view("narrator")
    fight.do("effect Ana bombarded secret")
    now = fight.runner.view("narrator")
    assert now.odds(now.owed_rolls[0]).needed != known.odds(known.owed_rolls[0]).needed
    assert fight.players["due"] == seen


def test_a_player_can_neither_find_nor_roll_a_secret_save():
    table = Table().do("effect Mago poisoned secret save=vigor | next | next | next | next")
    assert ("Mago", "save") in table.due
    assert table.refusal(table.ana.submit, "due") == "No such test is owed."


def test_a_secret_save_is_waived_in_silence():
    fight = Fight(DUEL).do("effect Ana poisoned secret save=vigor | next | next | due Ana skip")
    assert fight.runner.save.timeline.steps[-1].secret


@pytest.mark.parametrize("effect", ["Mago affaibli", "Orc paralyse"])
def test_a_preview_does_not_show_that_it_changes_or_spares_the_dice(effect):
    plain, cursed = Table(system="cof"), Table(system="cof").do(f"effect {effect} secret")
    assert cursed.ana.odds_of("attack Orc") == plain.ana.odds_of("attack Orc")


def test_a_step_given_another_target_does_not_tell_either():
    fight = Fight(f"add Rat init=1 | {DUEL} | effect Ana off-balance secret | attack Orc total=2")
    step = fight.state.step
    fight.do(f"clear Ana off-balance | retarget {step} Rat")
    assert "needs 8+" in fight.log()
    assert "Ana attacks Rat (unarmed): 2, miss" in fight.log("players")

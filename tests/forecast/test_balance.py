import pytest

from tests.fights import Fight, english
from tests.shells import ultenor
from tests.viewers import at_table
from ultenor_tui.commands.verbs.mustering import Troop, troops_of_foes
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.values.power import powers_of
from ultenor_tui.forecast import study
from ultenor_tui.forecast.balance import Balance, closest
from ultenor_tui.forecast.balance_report import as_page
from ultenor_tui.forecast.fight import Result, heroes_of
from ultenor_tui.forecast.runs import Tally
from ultenor_tui.systems import BUILT_IN

DUEL = "add Ana side=heroes\nadd Orc"


def names(state):
    return [who.name for who in state.combatants.values()]


@pytest.fixture
def even_at(monkeypatch):
    """In place of fights: the heroes' chance falls by a fifth with each foe, and is even at that count."""

    def arrange(count):
        def play(self, state, results, runs):
            chance = 0.5 + (count - len(state.standing()) + 1) / 5
            fates = {hero.id: ("falls",) for hero in heroes_of(state)}
            results[:] = [
                Result("heroes" if run < chance * runs else "foes", 1, fates) for run in range(runs)
            ]

        monkeypatch.setattr(study.Study, "_play", play)
        monkeypatch.setattr(study, "_cores", lambda: 1)
        monkeypatch.setattr(study, "_start_worker", lambda: study.Popen(["true"]))

    return arrange


@pytest.mark.parametrize(("even", "found"), [(-5, 1), (1, 1), (7, 7), (23, 23), (400, 100)])
def test_the_search_finds_the_even_count_or_the_end_of_its_range(even_at, even, found):
    even_at(even)
    runner = Fight("add Ana side=heroes | add 3 Orc").runner
    balance = Balance(runner.game, runner.state, Troop("Orc"), 30, 1)
    balance.wait()
    assert closest(balance.tallies()) == found
    assert [tally.runs for tally in balance.tallies().values()] == [30] * 7


def test_a_lucky_run_among_counts_that_lose_is_not_taken_for_the_closest():
    runner = Fight().runner
    wins = {1: 10, 2: 7, 3: 1, 4: 0, 5: 5}
    results = {
        count: [Result("heroes" if run < won else "foes", 1, {}) for run in range(10)]
        for count, won in wins.items()
    }
    assert closest({count: Tally(runner.game, runner.state, each) for count, each in results.items()}) == 2


def test_enter_applies_the_count_under_the_cursor_as_one_step(even_at):
    even_at(4)
    viewer = at_table(DUEL).press("B b")
    viewer.controller.gesture.forecast.wait()
    assert "make it 4" in viewer.wait().footer
    viewer.press("down enter")
    assert len(viewer.fight.state.combatants) == 1 + 5
    assert names(viewer.press("u").fight.state) == ["Ana", "Orc"]


def test_the_shell_plays_real_fights_and_applies_the_closest_count():
    ultenor(
        "run", "fight", "--system", "cof", given="add Ana side=heroes pv=1 pc=0\nadd 3 Orc melee=20 def=40"
    )
    found = ultenor("balance", "fight", "orc", "--runs", 2, "--seed", 1, "--apply", "--json").json
    assert (found["present"], found["closest"]) == (3, 1)
    assert {(each["heroes_win"], each["losses"]) for each in found["counts"]} == {(0, 1)}
    assert len(ultenor("show", "fight", "--json").json["combatants"]) == 2


@pytest.mark.parametrize(
    ("script", "line", "reason"),
    [
        ("add Orc", "balance", "at least one hero"),
        ("add Ana side=heroes", "balance", "name a creature"),
        (DUEL, "balance Ana", "Ana is not a foe"),
        (DUEL, "balance Zzyzx", "no creature called"),
    ],
)
def test_it_says_why_there_is_nothing_to_try(script, line, reason):
    assert reason in at_table(script).type(line).footer


@pytest.mark.parametrize("system", BUILT_IN)
def test_muster_copies_the_last_unhurt_and_removes_from_the_end(system):
    fight = Fight("add Ana side=heroes at=5,5 | add 2 Thug at=50,50 group hidden", system)
    fresh = fight.state.standing()[-1]
    fight.do("damage thug2 1 | muster 4 thug")
    *_others, copy = thugs = Troop("Thug").standing(fight.state)
    assert (copy.name, copy.sheet, copy.group, copy.hidden) == ("Thug 4", fresh.sheet, fresh.group, True)
    assert len({who.at for who in thugs}) == 4
    assert names(fight.do("muster 1 Thug").state) == ["Ana", "Thug 1"]
    with pytest.raises(Refusal, match="already has 1"):
        fight.runner.submit("muster 1 Thug")


def test_those_written_one_by_one_are_one_troop_whose_leader_is_neither_copied_nor_removed():
    fight = Fight('add "Guard 1" | add "Guard 2" | add "Guard 3" armour=2 | add Wolf')
    assert troops_of_foes(fight.state) == [Troop("Guard"), Troop("Wolf")]
    assert fight.do("muster 4 guard").who("Guard 4").sheet == fight.who("Guard 1").sheet
    assert names(fight.do("muster 2 guard").state) == ["Guard 1", "Guard 3", "Wolf"]


def test_a_copy_has_the_uses_that_its_model_has_spent():
    fight = Fight("add Imp | power Imp Flare effect=lit uses=1 | use Flare by=Imp | muster 2 Imp")
    assert [powers_of(who)[0].uses_left for who in fight.state.standing()] == [0, 1]


@pytest.mark.parametrize(("even", "is_close"), [(-5, False), (1, True), (400, False)])
def test_it_says_when_no_count_is_close(even_at, even, is_close):
    even_at(even)
    runner = Fight(DUEL).runner
    balance = Balance(runner.game, runner.state, None, 10, 1)
    balance.wait()
    verdict = english(as_page(balance, balance.tallies()).headline[0].words)
    assert verdict.startswith("With" if is_close else "No count is close.")


def test_a_creature_of_the_library_is_mustered_beside_the_other_foes():
    ultenor("import", "-", given="name,forca\nBugbear,9\n")
    newcomer = Fight("add Orc at=50,50 | muster 1 bugbear").state.standing()[-1]
    assert (newcomer.name, newcomer.sheet["forca"], newcomer.at) == ("Bugbear", 9, (53, 50))

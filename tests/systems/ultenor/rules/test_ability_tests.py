import pytest

from tests.fights import Fight

STREET = "add Ghaelon side=heroes porte=8 | add Kayzan side=heroes agilidade=9 | add Marcado fibra=5"


def test_the_three_worked_examples_of_the_chapter():
    fight = Fight(f"{STREET} | test Ghaelon intimidar vs Marcado.fibra dice=4,4")
    assert fight.roll["needed"] == 3
    assert fight.do("set Marcado fibra=6 | resist Marcado").roll["needed"] == 8
    assert fight.do("test Kayzan camuflagem vs Marcado.percepcao harder=1").roll["needed"] == 3


@pytest.mark.parametrize(
    ("against", "needed"),
    [("muito fácil", 2), ("easy", 4), ("Heroico", 12), ("7 harder=CA,CC easier=1", 9), ("7 mod=2", 6)],
)
def test_a_difficulty_is_a_number_or_a_level_with_its_complications(against, needed):
    assert Fight(f"add Ana | test Ana Luta Corporal vs {against}").roll["needed"] == needed


def test_a_bare_name_opposes_with_the_usual_attribute():
    fight = Fight(f"{STREET} | set Marcado percepcao=9 intelecto=8")
    assert fight.do("test Kayzan furtiv vs Marcado").roll["needed"] == 6
    assert fight.do("test Ghaelon intimidar vs Marcado").roll["needed"] == 3
    assert fight.do("test Kayzan reflexos vs Marcado").roll["needed"] == 8


def test_there_are_no_automatic_successes_or_failures():
    assert Fight("add Ana | test Ana forca vs 1 dice=1,1").roll["success"]
    assert not Fight("add Ana | test Ana forca vs 12 dice=6,6").roll["success"]


def test_the_narrator_alone_is_warned_at_ten():
    fight = Fight(f"{STREET} | test Ghaelon forca vs 9")
    assert "10+ should be rare" in fight.log()
    assert "rare" not in fight.log("players")
    assert "rare" not in fight.do("test Ghaelon forca vs 8").log()


def test_a_whole_side_tests_in_one_step():
    fight = Fight(f"{STREET} | test heroes agilidade vs 7 total=7,7")
    assert [roll["success"] for roll in fight.rolls] == [False, True]


def test_resisting_costs_an_action_and_only_works_in_that_turn():
    fight = Fight(f"{STREET} | start dice=6,6,1,1,1,1 | test Ghaelon intimidar vs Marcado result=pass")
    assert fight.do("resist Marcado")["Marcado"]["actions_used"] == 1
    fight.do("test Ghaelon intimidar vs Marcado result=pass | next")
    assert "No test has succeeded" in fight.refused("resist Marcado")


def test_a_long_task_is_one_roll_and_its_end_is_announced():
    fight = Fight("add Ana | task Ana crafts vs hard for 2h name=Roda dice=6,6 | wait 1h")
    assert fight["Ana"]["effects"] == ["Roda"]
    assert "Ana completes the task: Roda" in fight.do("wait 1h").log()


def test_a_task_in_a_fight_is_counted_in_turnos():
    fight = Fight("add Ana | start | task Ana crafts vs 5 for 1 dice=1,1 | next | next")
    assert "ends the task in failure" in fight.do("next").log()


def test_a_poison_calls_for_its_save_until_one_is_passed():
    fight = Fight("add Ana side=heroes | start | effect Ana poisoned vs=8 every=2 fail=wound | next")
    assert fight.due == []
    assert fight.do("next").view["due"][0]["needed"] == 8
    assert fight.do("due dice=1,1").sheet("Ana")["wounds"] == 1
    assert fight.do("next | next | due dice=4,4")["Ana"]["effects"] == []


def test_a_cured_poison_owes_no_save():
    fight = Fight("add Ana | start | effect Ana poisoned save=vigor | next")
    assert fight.due == [("Ana", "save")]
    assert fight.do("clear Ana poisoned").due == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("test Ana furtivdade vs 5", "Did you mean “furtividade”?"),
        ("test Ana p vs 5", "could be"),
        ("test Ana arco vs hardd", "Did you mean “hard”?"),
        ("test Ana arco vs Ana.luck", "not one of"),
        ("test Ana arco vs 5 total=44", "from 2 to 30"),
        ("test Ana intimidar vs 5 morale", "needs someone"),
    ],
)
def test_a_mistyped_test_says_what_is_wrong(line, cause):
    assert cause in Fight("add Ana").refused(line)


def test_a_long_wait_owes_each_save_that_fell_within_it_until_one_is_passed():
    def waited():
        return Fight("add Ana | effect Ana poisoned vs=8 every=3 fail=wound | wait 3")

    fight = waited().do("due result=fail | due result=fail | due result=fail")
    assert (fight.sheet("Ana")["wounds"], fight.due) == (3, [])
    fight = waited().do("due result=fail | due dice=6,6")
    assert (fight.sheet("Ana")["wounds"], fight["Ana"]["effects"], fight.due) == (1, [], [])
    assert waited().do("due skip").due == []


def test_the_narrator_is_warned_when_a_hero_needs_10_to_hit():
    fight = Fight("add Ana side=heroes | add Orc agilidade=9 | attack Orc by=Ana dice=1,1")
    assert "10+ should be rare" in fight.log()
    assert "10+ should be rare" not in fight.log("players")


def saves_failed(fight):
    count = 0
    while ("Ghaelon", "save") in fight.due:
        count += len(fight.do("due Ghaelon result=fail").rolls)
    return count


@pytest.mark.parametrize("opening", ["", "start"])
@pytest.mark.parametrize(
    ("effect", "waits", "saves"),
    [
        ("5 every=1", "wait 1h", 4),
        ("6 every=3", "wait 1h", 1),
        ("7 every=3", "rest Ghaelon 1h", 2),
        ("3 every=3", "wait 1h", 0),
        ("every=3", "wait 4r | wait 2r", 2),
        ("9 every=2", "wait 3r | wait 1h", 4),
    ],
)
def test_each_save_that_falls_before_an_effect_runs_out_is_owed(opening, effect, waits, saves):
    fight = Fight(f"{STREET} | {opening} | effect Ghaelon poisoned {effect} | {waits}")
    assert saves_failed(fight) == saves


def test_a_save_passed_late_spares_the_rest_and_leaves_a_new_poison_alone():
    poison = "effect Ghaelon poisoned 5 every=1 fail=wound"
    fight = Fight(f"{STREET} | {poison} | wait 2r | wait 1h | {poison} | due result=fail")
    fight.do("courage Ghaelon result=pass | due result=pass")
    assert (fight.sheet("Ghaelon")["wounds"], fight["Ghaelon"]["effects"]) == (1, ["poisoned"])
    assert saves_failed(fight) == 0

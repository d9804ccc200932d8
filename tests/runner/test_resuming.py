"""A command that waits when its writer stops waits again under the next one."""

import pytest

from tests.fights import Fight, english
from tests.runner.seated import SKIRMISH, Table
from ultenor_tui.runner.opening import create_save, open_save
from ultenor_tui.runner.pending import Pending
from ultenor_tui.runner.runner import Runner
from ultenor_tui.serve.seating import Seating
from ultenor_tui.store import disk, save_list
from ultenor_tui.store.invitations import GuestBook, Invitation
from ultenor_tui.store.save import Save
from ultenor_tui.systems import BUILT_IN

DUEL = "add Ana side=heroes at=10,10 init=20 | add Orc at=11,12 init=1 | start | option real_dice=all"


@pytest.fixture
def table(tmp_path):
    return Table(SKIRMISH, runner=create_save(tmp_path / "fight.jsonl", seed=1))


def restarted(runner):
    runner.save.close()
    return open_save(runner.save.path)


@pytest.mark.parametrize("system", BUILT_IN)
@pytest.mark.parametrize(
    "line", ["attack Orc force", "attack Orc force dice=5", "attack Orc force result=hit"]
)
def test_a_restart_at_every_question_changes_nothing(system, line, tmp_path):
    def played(name, pause):
        runner = Fight(DUEL, runner=create_save(tmp_path / name, system, seed=3)).runner
        questions = []
        for each in ("roll 2d6", line, "attack Orc force"):
            runner.submit(each, asking=True)
            while (runner := pause(runner)).pending:
                questions.append(runner.pending[0].question)
                runner.answer(runner.pending[0], None)
        return questions, runner.save.timeline.steps

    questions, steps = played("steady", lambda runner: runner)
    assert questions and played("restarted", restarted) == (questions, steps)
    assert not list(tmp_path.glob("*.waiting"))


def test_a_question_waits_for_the_same_player_who_takes_their_seat_again(table):
    asked = table.dodge_asked()
    runner = restarted(table.runner)
    [pending] = runner.pending
    assert (pending.question, pending.events) == (asked.question, asked.events)
    guest = Invitation("Ana", "player", plays=("Mago",))
    seating = Seating(runner)
    seating.follow(GuestBook(guests=[guest]))
    assert runner.awaited_player(pending) is seating.sit(guest)


def test_a_test_asked_of_several_waits_for_each_and_later_dice_are_new(table):
    table.narrator.submit("test Mago,Lia vigor vs 5")
    before = [(each.dice, each.question, each.player.name) for each in table.runner.pending]
    runner = restarted(table.runner)
    assert len(before) == 2
    assert [(each.dice, each.question, each.player.name) for each in runner.pending] == before
    assert runner._fresh_dice() not in [dice for dice, _question, _name in before]


def test_stopping_the_server_cancels_no_guests_command(table):
    table.ana.seat.trusted = True
    assert isinstance(table.ana.submit("attack Orc"), Pending)
    table.runner.suspend()
    table.runner.announce()
    [pending] = restarted(table.runner).pending
    assert (pending.line, pending.seat.name) == ("attack Orc", "Ana")


def test_a_command_that_was_saved_just_before_a_crash_is_not_done_twice(table):
    table.dodge_asked()
    file = disk.beside(table.runner.save.path, "waiting")
    stale = file.read_bytes()
    table.settle()
    file.write_bytes(stale)
    assert restarted(table.runner).pending == [] and not file.exists()


def test_a_command_that_no_longer_fits_is_reported(table):
    table.dodge_asked()
    table.runner.suspend()
    table.do("out Mago fled")
    runner = restarted(table.runner)
    assert runner.pending == []
    assert "“attack Mago dice=4,4” was not done" in english(runner.save.notices[0])


def test_a_damaged_file_is_reported_and_the_save_opens(table):
    disk.beside(table.runner.save.path, "waiting").write_text("{")
    runner = restarted(table.runner)
    assert "Cannot read" in english(runner.save.notices[0])
    assert restarted(runner).save.notices == []


def test_it_follows_the_save_to_a_new_name_and_to_one_who_takes_over(table, tmp_path):
    table.dodge_asked()
    table.runner.save.close()
    path = save_list.move_save(table.runner.save.path, tmp_path / "renamed.jsonl")
    assert len(open_save(path).pending) == 1
    follower = Runner(Save.read(path))
    assert follower.pending == []
    follower.save.claim(take_over=True)
    follower.announce()
    assert len(follower.pending) == 1

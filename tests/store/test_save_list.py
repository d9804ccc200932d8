import os

import pytest

from tests.store.saving import hit, words, write_fight
from ultenor_tui.core.errors import Refusal
from ultenor_tui.store import save_list
from ultenor_tui.store.paths import saves_folder
from ultenor_tui.store.save import Save, SaveInUse


@pytest.fixture
def fight():
    return write_fight(save_list.named("fight"))


def test_saves_are_listed_latest_first(fight):
    other = write_fight(save_list.named("other"))
    os.utime(other, (1, 1))
    assert save_list.saves_in(saves_folder()) == [fight, other]
    assert save_list.saves_in(save_list.deleted_folder()) == []


def test_renaming_keeps_every_byte_and_leaves_nothing_behind(fight):
    data = fight.read_bytes()
    fight.with_name("fight.jsonl.torn").write_text("{")
    assert save_list.move_save(fight, save_list.named(" Muralha do João.jsonl ")).read_bytes() == data
    assert {path.name for path in saves_folder().iterdir()} == {
        "Muralha do João.jsonl",
        "Muralha do João.jsonl.torn",
    }


@pytest.mark.parametrize("action", [save_list.move_save, save_list.copy_save])
def test_another_save_is_never_replaced(fight, action):
    other = write_fight(save_list.named("other"), hits=1)
    before = fight.read_bytes(), other.read_bytes()
    with pytest.raises(Refusal, match="already exists"):
        action(fight, other)
    assert (fight.read_bytes(), other.read_bytes()) == before


def test_a_save_with_a_writer_can_be_copied_but_not_moved(fight):
    with Save.read(fight) as writer:
        writer.claim()
        writer.undo()
        assert save_list.is_in_use(fight)
        with pytest.raises(SaveInUse):
            save_list.move_save(fight, save_list.named("other"))
        with pytest.raises(SaveInUse):
            save_list.delete_save(fight)
        copy = Save.read(save_list.copy_save(fight, save_list.named("copy")))
        assert (copy.timeline.steps, copy.timeline.undone) == (writer.timeline.steps, [hit(3)])
        assert copy.seed != writer.seed
        writer.append(hit(9))
    assert not save_list.is_in_use(fight)
    assert Save.read(fight).timeline.steps[-1] == hit(9)


def test_deleted_saves_of_one_name_all_come_back(fight):
    contents = []
    for hits in (1, 2):
        contents.append(fight.read_bytes())
        save_list.delete_save(fight)
        write_fight(fight, hits)
    contents.append(fight.read_bytes())
    for deleted in save_list.saves_in(save_list.deleted_folder()):
        save_list.restore_save(deleted)
    assert sorted(path.read_bytes() for path in save_list.saves_in(saves_folder())) == sorted(contents)


@pytest.mark.parametrize("name", ["", "  ", "../up", "a/b", "a\\b", ".hidden", "what?", "x" * 300])
def test_a_name_that_would_not_travel_is_refused_and_a_near_one_offered(name):
    with pytest.raises(Refusal) as refused:
        save_list.named(name)
    assert "name" in words(refused.value)
    assert save_list.named(save_list.free_name(name)).parent == saves_folder()

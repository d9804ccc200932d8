"""A user's pack: in their folder, at a path, and within a save."""

import shutil

import pytest
from msgspec.structs import replace

from tests.fights import Fight, english
from tests.shells import ultenor
from tests.viewers import at_table
from ultenor_tui.core.errors import Refusal
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.exchange.games.finding import game_of, games_folder, playable_games
from ultenor_tui.runner.opening import create_save, open_save
from ultenor_tui.runner.seats import Seat
from ultenor_tui.store.paths import save_path

PACK = """
id = "mine"
title = "Mine"
fields.hp = { default = 9 }
fields.guard = { default = 11 }
tests.attack = { roll = "d20", needs = "target.guard" }
attack = { test = "attack", damage = "1" }
damage.tracks = ["hp"]
exits.down.when = "hp <= 0"
"""
CAST = "add Ana side=heroes | add Orc | start"


@pytest.fixture
def pack():
    games_folder().mkdir(parents=True)
    (path := games_folder() / "mine.toml").write_text(PACK)
    return path


@pytest.fixture
def fight(pack):
    fight = Fight(CAST, runner=create_save(save_path("fight"), "mine", seed=1))
    yield fight
    fight.runner.save.close()


def edit(pack, old, new):
    pack.write_text(pack.read_text().replace(old, new))


def reopened(fight):
    fight.runner.save.close()
    fight.runner = open_save(fight.runner.save.path)
    return fight


def test_a_save_keeps_its_rules_until_the_edit_is_loaded_as_a_step(pack, fight):
    assert "has not changed" in fight.refused("reload-game")
    edit(pack, '"target.guard"', '"target.guard + 5"')
    assert "reload-game" in english(reopened(fight).runner.save.notices[0])
    assert fight.do("attack Orc").roll["needed"] == 11
    assert fight.do("reload-game | attack Orc").roll["needed"] == 16
    assert not reopened(fight).runner.save.notices
    assert fight.do("undo | undo | redo | attack Orc").roll["needed"] == 16
    assert fight.do("undo | undo | attack Orc").roll["needed"] == 11


def test_a_replay_shows_each_step_under_its_own_rules(pack, fight):
    edit(pack, '"Mine"', '"Ours"')
    recording = Recording(fight.do("reload-game").runner.save.timeline, "players")
    assert [view.game.title for view in recording.views()][-2:] == ["Mine", "Ours"]


def test_a_reload_fills_in_new_fields_and_drops_old_ones(pack, fight):
    fight.do("set Ana guard=3")
    edit(pack, "guard", "parry")
    fight.do("reload-game")
    assert fight.sheet("Ana")["parry"] == 11 and "guard" not in fight.sheet("Ana")
    assert fight.do("undo").sheet("Ana")["guard"] == 3


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("{ default = 11 }", "{ default = 1, most = 5 }", "Ana: guard no longer fits"),
        ("target.guard", "target.gaurd", "line 6: tests.attack.needs"),
        ('"mine"', '"other"', "is for other, not mine"),
    ],
)
def test_an_edit_that_cannot_be_loaded_changes_nothing(pack, fight, old, new, told):
    edit(pack, old, new)
    assert told in fight.refused("reload-game")


def test_a_reload_drops_the_commands_that_wait(pack, fight):
    fight.do("option real_dice=all").runner.submit("attack Orc", asking=True)
    assert fight.runner.pending
    edit(pack, '"d20"', '"d6"')
    assert not fight.do("reload-game").runner.pending


def test_the_keys_follow_a_reload_and_its_undo(pack, fight):
    person = at_table(runner=fight.runner)
    pack.write_text(PACK + 'verbs.duck = { summary = "Duck", do = [] }')
    assert person.type("reload-game").controller.vocabulary.find("duck")
    assert not person.press("u").controller.vocabulary.find("duck")


def test_a_guest_cannot_name_a_file(pack, fight):
    with pytest.raises(Refusal, match="Guests cannot name files"):
        fight.runner.submit(f"reload-game {pack}", Seat("Bia", "narrator"))


def test_a_save_opens_and_goes_on_where_its_game_is_not_installed(fight):
    fight.do("keep Orc | keep-party Band | encounter").runner.save.close()
    shutil.rmtree(games_folder())
    assert ultenor("run", "fight-2", "--system", "mine", given="add Orc\nstart\nattack Orc\n").status == 0
    assert ultenor("run", "third", "--from", "fight-2", given="remove Ana\nparty Band\n").status == 0
    assert ultenor("show", "third", "--json").json["combatants"]["Ana"]["sheet"]["guard"] == 11
    assert ultenor("simulate", "fight-2", "--runs", "20").status == 0


def test_a_pack_is_taken_by_its_path_with_its_creatures(tmp_path):
    (path := tmp_path / "any name.toml").write_text(PACK)
    (tmp_path / "creatures.toml").write_text('[[creature]]\nname = "Troll"\nhp = 30\n')
    ultenor("run", "fight", "--system", str(path), given="add Ana\n")
    edit(path, "11", "12")
    assert ultenor("run", "fight", given="reload-game\nadd Troll like=Troll\n").status == 0
    sheet = ultenor("show", "fight", "--json").json["combatants"]["Troll"]["sheet"]
    assert (sheet["hp"], sheet["guard"]) == (30, 12)


def test_a_prepared_file_cannot_name_a_pack_by_its_path(pack, tmp_path, monkeypatch):
    monkeypatch.chdir(pack.parent)
    (source := tmp_path / "ford.toml").write_text("system = 'mine.toml'\n")
    assert "There is no game" in ultenor("run", "fight", "--from", str(source)).err


@pytest.mark.parametrize("text", ["{", "[]", '{"values": {"id": "mine"}}', "[" * 9999])
def test_a_spoiled_pack_within_a_save_is_refused(fight, text):
    with pytest.raises(Refusal, match="within this save"):
        game_of(replace(fight.state, pack=text))


def test_a_broken_pack_stops_no_other_game(pack):
    broken = {
        "a": "id = ",
        "b": "\0\1",
        "c": "#" * 600_000,
        "d": PACK,
        "cof": PACK,
        "g": "",
        "e": "x = " + "[" * 999,
    }
    for name, text in broken.items():
        (games_folder() / f"{name}.toml").write_text(text)
    (games_folder() / "f.toml").mkdir()
    assert [game.id for game in playable_games()][-2:] == ["cairn", "mine"]
    listed = ultenor("games")
    assert (listed.status, listed.out.count("unreadable"), len(listed.err.splitlines())) == (0, 7, 8)
    assert "manque" in ultenor("run", "fight", "--system", "g", "--lang", "fr").err
    assert "Did you mean “mine”?" in ultenor("run", "fight", "--system", "mien").err

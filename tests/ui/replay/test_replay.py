import pytest

from tests.exchange.export.ambush import ambush
from tests.fights import Fight
from tests.store.saving import write_fight
from tests.viewers import AtScreen, see_table
from ultenor_tui.runner.seats import Seat
from ultenor_tui.store.paths import save_path, saves_folder
from ultenor_tui.store.save import Save, write_branch
from ultenor_tui.ui.play.opening import resume, watch
from ultenor_tui.ui.widgets.track import Track


@pytest.fixture
def path():
    fight = ambush()
    write_branch(fight.runner.save, save_path("ambush"), fight.state.step)
    return save_path("ambush")


def watching(path, narrates=True, **how):
    return AtScreen(lambda host: watch(host, Save.read(path), narrates), **how)


def position(viewer):
    return viewer.controller.head.position


def test_it_moves_by_step_turn_round_and_mark(path):
    expected = {
        "right right left": 2, "home left": 0, "end right": 17,
        "down": 8, "down down": 12, "end up up": 14, "up": 0,
        "rr": 15, "rrr": 17, "end R R": 8, "m": 16, "end M": 16,
    }  # fmt: skip
    viewer = watching(path)
    assert position(viewer) == 1
    assert {keys: position(viewer.press(f"home right {keys}")) for keys in expected} == expected


def test_it_shows_what_the_encounter_screen_showed_at_that_step(path):
    fight = ambush().do("undo | undo | undo | undo")
    played = see_table(runner=fight.runner, size=(100, 29)).text.splitlines()
    replayed = watching(path, size=(100, 30)).press("end left left left left").text.splitlines()
    assert replayed[1:-3] == played[1:-2]


def test_the_timeline_marks_rounds_wounds_and_routs(path):
    rounds, marks = watching(path).text.splitlines()[-3:-1]
    assert rounds.split() == ["│1", "│2"]
    assert rounds.index("2") < marks.index("•") < marks.index("!")


def test_it_plays_pauses_and_stops_at_the_end(path):
    viewer = watching(path).press("space").wait(2)
    assert position(viewer) == 4
    assert position(viewer.press("space").wait(2)) == 4
    assert position(viewer.press("space space space").wait()) == 7, "an earlier run's timer must do nothing"
    assert position(viewer.wait(30)) == 17
    assert position(viewer.press("space")) == 1


def test_speed_shortens_the_wait(path):
    viewer, waits = watching(path), []
    viewer.host.later = lambda seconds, callback: waits.append(seconds)
    viewer.press("space home right ss space")
    assert waits[0] == pytest.approx(4 * waits[1])


def test_a_round_that_has_only_just_begun_is_numbered_too():
    save = Fight("add Orc | start | next").runner.save
    assert AtScreen(lambda host: watch(host, save)).text.splitlines()[-3].split() == ["│1", "2│"]


def test_a_new_speed_applies_to_the_step_on_show(path):
    viewer, waits = watching(path), []
    viewer.host.later = lambda seconds, callback: waits.append((seconds, callback))
    position = viewer.press("space +").controller.head.position
    (slow, first), (quick, second) = waits
    first()
    assert (quick, viewer.controller.head.position) == (slow / 2, position)
    second()
    assert viewer.controller.head.position == position + 1


def test_a_search_goes_from_match_to_match_and_round_again(path):
    viewer = watching(path).press("f 'turn: joao' enter")
    assert (position(viewer), "1 of 2" in viewer.footer) == (8, True)
    assert [position(viewer.press(key)) for key in "nnN"] == [15, 8, 15]
    assert "not in the log" in viewer.press("/ dragon enter").footer


def test_the_players_view_hides_secrets_and_loses_no_place(path):
    viewer = watching(path).press("right right right")
    assert "under the mat" in viewer.text
    assert "Lurker" not in viewer.press("v").text
    assert position(viewer.press("v")) == 4


def test_a_player_is_kept_to_the_players_view(path):
    table = see_table(runner=ambush().runner, seat=Seat("ana", "player"), is_local=False).press("v")
    for viewer in (table, watching(path, narrates=False)):
        shown = [viewer.press(keys).text for keys in ("v", "c", "e", "home", *["right"] * 17)]
        assert not [text for text in shown if "Lurker" in text or "the mat" in text or "hexed" in text]
        assert not viewer.controller.gestures
        assert "not in the log" in viewer.press("f lurker enter").footer


def test_continuing_plays_on_in_a_new_save_and_the_old_one_is_untouched(path):
    before = path.read_bytes()
    viewer = watching(path).press("r c enter").press("n")
    assert (viewer.controller.runner.save.path, viewer.fight.state.step) == (save_path("ambush-2"), 9)
    assert viewer.press("q").has_left
    assert path.read_bytes() == before
    assert sorted(each.name for each in saves_folder().iterdir()) == ["ambush-2.jsonl", "ambush.jsonl"]


def test_continuing_from_a_live_table_takes_the_table_along(path):
    viewer = AtScreen(lambda host: resume(host, path))
    runner = viewer.controller.runner
    assert "already exists" in viewer.press("v left c ambush enter").footer
    viewer.press("-again enter")
    assert (viewer.controller.runner, runner.save.path.stem, runner.state.step) == (
        runner,
        "ambush-again",
        16,
    )
    with Save.read(path) as old:
        old.claim()
    viewer.press("q")


def test_an_export_is_of_the_view_on_screen(path, home):
    assert "Exported" in watching(path).press("v e m").footer
    assert "Lurker" not in (home / "exports" / "ambush-players.md").read_text("utf-8")


def test_a_save_of_a_missing_game_can_be_watched_but_not_continued(tmp_path):
    viewer = watching(write_fight(tmp_path / "fight.jsonl")).press("end")
    assert "hurt by=" in viewer.text
    assert "There is no game" in viewer.press("c").footer


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (200, 60)])
def test_every_key_works_on_an_empty_save(size):
    viewer = see_table(size=size).press(
        "v space left right up down r R m M home end s + - v ? tab f x enter n"
    )
    assert "0/0" in viewer.text


def test_the_mouse_goes_to_a_place_on_the_track_or_to_a_line_of_the_log(path):
    viewer = watching(path)
    track = viewer.app.screen.query_one(Track).content_region
    assert [position(viewer.click((x, track.y + 1))) for x in (track.x, track.right - 1)] == [0, 17]
    assert position(viewer.click("Orc takes")) == 16
    assert position(viewer.click((viewer.text.splitlines()[track.y].index("│1"), track.y))) == 8
    assert "─ Orc ─" in viewer.click("o Orc").text
    assert viewer.click("space play").controller.is_playing

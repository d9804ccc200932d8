"""Saves written by earlier builds, which every later one must open. See tests/generate/frozen_saves.py."""

import json
import shutil
from typing import get_args

import pytest

from tests.fights import Fight
from tests.generate.frozen_saves import FIXTURES, shown, state_of
from ultenor_tui.core.state.events import Event
from ultenor_tui.core.text.language import PLACEHOLDER
from ultenor_tui.core.text.words import PHRASE_KEYS, TEMPLATES
from ultenor_tui.exchange.games.finding import game_of
from ultenor_tui.runner.opening import open_save
from ultenor_tui.store.paths import shipped_folder
from ultenor_tui.store.records import VERSION
from ultenor_tui.store.save import Save
from ultenor_tui.systems import BUILT_IN

FROZEN = sorted(FIXTURES.glob("*/*.jsonl"))
RECORDED = sorted(shipped_folder("saves").glob("*.jsonl"))


def each_of(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


def tagged_in(path):
    """Every tagged object in the file, read as plain JSON."""
    found = []
    for line in path.read_bytes().splitlines():
        json.loads(line, object_hook=lambda each: found.append(each) or each)
    return [each for each in found if "t" in each]


def as_far_as(now, then):
    """The present value without the fields that were added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def test_every_version_is_frozen_and_the_latest_with_every_event():
    assert {path.parent.name for path in FROZEN} == {f"format-{n}" for n in range(1, VERSION + 1)}
    latest = [FIXTURES / f"format-{VERSION}" / f"{system}.jsonl" for system in BUILT_IN]
    tags = {each["t"] for path in latest for each in tagged_in(path)}
    assert {event.__struct_config__.tag for event in get_args(Event)} | {"undo", "redo", "seed"} <= tags


@each_of(FROZEN)
def test_it_shows_what_it_showed(path):
    then = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert as_far_as(json.loads(json.dumps(shown(path))), then) == then


@each_of(FROZEN)
def test_its_events_add_up_to_the_state_that_they_did(path):
    assert state_of(path) == json.loads(path.with_suffix(".state.json").read_text("utf-8"))


@each_of(FROZEN + RECORDED)
def test_each_phrase_is_still_known_and_asks_for_nothing_new(path):
    """Its wording is free to change."""
    game_of(Save.read(path).timeline.state)
    for text in (each for each in tagged_in(path) if each["t"] == "text"):
        assert text["key"] in PHRASE_KEYS
        wanted = {name for name, _format in PLACEHOLDER.findall(" ".join(TEMPLATES.get(text["key"], ())))}
        assert wanted <= set(text.get("args", {})), text["key"]


@each_of(FROZEN)
def test_it_can_be_played_on_and_undone_to_its_start(path, tmp_path):
    runner = open_save(shutil.copy(path, tmp_path / "copy.jsonl"))
    with runner.save:
        fight = Fight("next | end", runner=runner)
        assert Save.read(runner.save.path).timeline.state.phase == "ended"
        assert fight.do("undo\n" * fight.state.step).state.combatants == {}

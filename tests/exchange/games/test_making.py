"""`ultenor games new` and `check`, the schema, and the form's outline."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.fights import Fight
from tests.shells import ultenor
from tests.viewers import AtScreen
from ultenor_tui.contract import pack_check
from ultenor_tui.exchange.games.finding import games_folder, pack_file
from ultenor_tui.exchange.games.outline import DICE, Outline, game_from
from ultenor_tui.exchange.games.schema import pack_schema
from ultenor_tui.exchange.games.toml_lines import line_finder
from ultenor_tui.runner.opening import create_save
from ultenor_tui.store.paths import save_path
from ultenor_tui.ui.home.controller import HomeController


@pytest.fixture(autouse=True)
def one_short_fight(monkeypatch):
    monkeypatch.setattr(pack_check, "FIGHTS", 1)
    monkeypatch.setattr(pack_check, "LINES_A_FIGHT", 5)


def checked(tmp_path, text):
    (path := tmp_path / "x.toml").write_text('id = "x"\ntitle = "X"\n' + text)
    result = ultenor("games", "check", str(path))
    return result.status, (result.out + result.err).replace(f"{path}, ", "").replace("ultenor: ", "")


def test_a_new_game_has_comments_a_demo_and_a_schema_that_it_fits():
    path = Path(ultenor("games", "new", "my-game").out.strip())
    text = path.read_text("utf-8")
    assert "# What follows --system." in text and 'title = "My game"' in text
    schema = json.loads((path.parent / text.splitlines()[0].removeprefix("#:schema ")).read_text("utf-8"))
    Draft202012Validator(schema).validate(tomllib.loads(text))
    assert ultenor("games", "check", "my-game").status == 0
    assert ultenor("run", "fight", "--system", "my-game", "--from", "toll-bridge").status == 0


@pytest.mark.parametrize(
    ("words", "told"),
    [("cof", "already"), ("../x", "small letters"), ("con", "cannot be"), ("x --from cof", "Python")],
)
def test_a_new_game_that_is_refused_leaves_nothing(words, told):
    assert told in ultenor("games", "new", *words.split()).err
    assert not games_folder().exists()


def test_the_schema_explains_keys_and_refuses_what_loading_does():
    schema, cairn = pack_schema(), tomllib.loads(pack_file("cairn").read_text("utf-8"))
    Draft202012Validator.check_schema(schema)
    fits = Draft202012Validator(schema).is_valid
    assert fits(cairn) and fits(cairn | {"fields": {"força": {}}})
    for wrong in ({"titel": ""}, {"turns": {"order": "any"}}, {"tests": {"t": {}}}, {"fields": {"a b": {}}}):
        assert not fits(cairn | wrong)
    assert "roller's favour" in schema["$defs"]["Circumstance"]["properties"]["add"]["description"]


def test_check_gives_each_mistake_its_line(tmp_path):
    text = '[fields]\nwits = {}\n[tests.t]\nscores = [\n  "wits",\n  "wit",\n]\nroll = "d6 + scor"\n'
    status, told = checked(tmp_path, text)
    first, second = told.splitlines()
    assert status == 1 and first.startswith("line 8: tests.t.scores[2]") and first.endswith("“wits”?")
    assert second.startswith("line 10: tests.t.roll")


def test_check_finds_a_key_that_is_taken(tmp_path):
    status, told = checked(tmp_path, '[verbs.duck]\nsummary = "x"\ndo = []\nkey = "n"')
    assert status == 1 and told.startswith("line 3: verbs.duck") and "another key" in told


def test_check_finds_rules_without_end_by_playing(tmp_path):
    text = 'tests.t = { roll = "d6", passed = [{ test = "t" }] }\n'
    status, told = checked(tmp_path, text + 'triggers = [{ on = "turn start", do = [{ test = "t" }] }]')
    assert status == 1 and "at “start”" in told and "without end" in told


def test_a_translation_that_is_left_over_is_only_remarked_on(tmp_path):
    status, told = checked(tmp_path, 'fields.hp.label = "Life"\nwords.fr.Lifr = "Vie"')
    assert status == 0 and told.startswith("line 4: words.fr.Lifr") and "“Life”" in told


def test_the_line_of_a_value_is_found_in_any_layout():
    line_of = line_finder(
        'a = """\n[b] # \\""" \n"""\n[[t]] # x = 1\n[[t]]\n'
        "\"d.e\" . f = [ # ]\n  { g = '}' },\n\n  [1, 2] ]\n[[t.u]]\nv = {}"
    )
    paths = [
        ("a",),
        ("b",),
        ("t", 0),
        ("t", 1, "d.e", "f", 0, "g"),
        ("t", 1, "d.e", "f", 1, 1),
        ("t", 1, "u", 0, "v", "w"),
    ]
    assert list(map(line_of, paths)) == [1, 1, 4, 7, 9, 11]


CHANCES = [0.55, 21 / 36, 31 / 81, 0.5, 0.5, 0.5, 1 - (2 / 3) ** 3, 1 - 0.7**4]


@pytest.mark.parametrize(("dice", "chance"), list(zip(DICE, CHANCES, strict=True)))
def test_an_outline_plays_with_each_kind_of_dice(dice, chance):
    game_from(Outline('Água "viva"', "Vigor", "Vigor max", "Guard", ("Força", "Power"), dice, "chosen"))
    fight = Fight(
        "add Ana side=heroes vigor=7 | add Orc | start", runner=create_save(save_path("f"), "agua-viva")
    )
    with fight.runner.save:
        assert fight.sheet("Ana")["hp_max"] == 7
        assert fight.do("attack Orc by=Ana force").roll["chance"] == pytest.approx(chance, abs=1e-3)
        assert "Ana rolls Power check" in fight.do("test Ana power").log()


def test_the_home_screen_makes_a_game_and_begins_an_encounter_in_it():
    ultenor("games", "new", "my-game")
    person = AtScreen(HomeController).wait().press("n g m")
    assert "already a game" in person.footer
    person.press("enter 2 enter down enter x enter right down tab down down m enter")
    pack = person.controller.runner.game.pack
    assert (pack.title[-1], pack.fields["hp"].label[-1], pack.turns.order) == ("2", "x", "sides")
    assert pack.tests["check"].roll == "2d6 + score"


def test_the_schema_explains_every_key():
    schema = pack_schema()
    keys = [each for section in (schema, *schema["$defs"].values()) for each in section["properties"].items()]
    assert [key for key, value in keys if not value.get("description")] == []

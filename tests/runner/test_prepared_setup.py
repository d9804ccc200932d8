from pathlib import Path

import pytest

from tests.fights import Fight, english
from tests.libraries import stock, written
from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner import prepared_setup
from ultenor_tui.runner.opening import create_save


@pytest.fixture
def prepare(tmp_path):
    def prepare(text, language="en"):
        source = written(tmp_path / "ford.toml", text)
        return Fight(runner=create_save(tmp_path / "saves" / "new.jsonl", None, source, 1, language))

    return prepare


def test_a_file_sets_up_options_map_combatants_and_commands_as_one_step(prepare):
    fight = prepare(
        """
        "Título" = { en = "Ford", pt-BR = "Vau" }
        Comandos = ["effect Ana wet", "start"]
        ["Opções"]
        Mesa = "física"
        [Mapa]
        case = "5 cm"
        desenho = ["########", "#..~~..#", "#..~~..#", "########"]
        [[Combatente]]
        Nome = "Ana"
        Lado = "Heróis"
        em = "7, 7"
        "Força" = "8"
        [[Combatente]]
        Nome = "Orc"
        em = [[27, 7], [32, 12]]
        grupo = "oui"
        Oculto = true
        """,
        "pt-BR",
    )
    assert (fight.state.title, fight.state.step, fight.view["phase"]) == ("Vau", 1, "running")
    assert fight.view["table"] == {"width": 40, "height": 20}
    assert fight.view["options"]["table"] == "physical"
    assert (fight["Ana"]["at"], fight["Ana"]["effects"], fight.sheet("Ana")["forca"]) == ([7, 7], ["wet"], 8)
    assert [who.at for who in fight.state.group_of(fight.who("Orc 1"))] == [(27, 7), (32, 12)]
    assert list(fight.players["combatants"]) == ["Ana"]


def test_weapons_go_only_to_their_owners_and_on_top_of_the_librarys(prepare):
    stock("Orc", weapons={"Maul": {"damage": 4, "range": 2}}, weapon="Maul")
    fight = prepare(
        '[[combatant]]\nname = "Orc chief"\n[[combatant]]\nname = "Orc"\ncount = 2\nweapons.maul.damage = 5'
    )
    assert "weapons" not in fight.who("Orc chief").sheet
    assert fight.who("Orc 2").sheet["weapons"] == {"Maul": {"damage": 5, "range": 2}}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "empty"),
        ("titel = 'x'", "Did you mean “title”"),
        ("system = 'chess'", "no game “chess”"),
        ("combatant = 3", "combatant 1: A table"),
        ("[[combatant]]\nforca = 3", "combatant 1: The name is missing"),
        ("[[combatant]]\nname = 'Orc'\nforca = 'x'", "Orc: forca: “x”"),
        ("[[combatant]]\nname = 'Orc'\nat = [400, 1]", "Orc: at: 400,1 is off the table"),
        ("[[combatant]]\nname = 'Orc'\ncount = 3\nat = [[1, 1], [9, 9]]", "one for each of the 3"),
        ("[[combatant]]\nname = 'Orc'\ncount = 1e99", "Orc: count:"),
        ("[[combatant]]\nname = 'Orc'\nlike = 'Nobody'", "Orc: like: The library has no"),
        ("[options]\nfog = 'maybe'", "options: fog: “maybe”"),
        ("[map]\ncell = 400\ndrawing = '###'", "map: The map would be"),
        ("[map]\ncell = 0\ndrawing = '###'", "map: cell: “0”"),
        ("[map]\ndrawing = 7", "map: The drawing has no walls"),
        ("[map]\nfile = 'gone.txt'", "map: There is no file"),
        ("commands = [1]", "commands: Each command"),
        ("commands = ['attack Bob']", "commands, “attack Bob”: Nobody here"),
        ("commands = ['encounter ford']", "no command “encounter”"),
        ("commands = ['house x.toml']", "cannot name files"),
        ("commands = [" + "'roll d6'," * 1001 + "]", "at most 1000"),
    ],
    ids=range(20),
)
def test_a_mistake_is_placed_and_leaves_no_save(prepare, tmp_path, text, told):
    with pytest.raises(Refusal) as refusal:
        prepare(text)
    assert "ford.toml" in english(refusal.value.reason)
    assert told in english(refusal.value.reason)
    assert not (tmp_path / "saves").exists()


def test_a_file_that_takes_too_long_is_given_up(prepare, monkeypatch):
    monkeypatch.setattr(prepared_setup, "MOST_SECONDS", -1)
    with pytest.raises(Refusal) as refusal:
        prepare("commands = ['roll d6']")
    assert "seconds to set up" in english(refusal.value.reason)


def test_from_takes_a_bare_name(tmp_path):
    Fight("add Ana side=heroes | keep-party Os Três")
    runner = create_save(tmp_path / "a.jsonl", source=Path("os tres"))
    assert Fight(runner=runner)["Ana"]["side"] == "heroes"
    with pytest.raises(Refusal) as refusal:
        create_save(tmp_path / "b.jsonl", source=Path("os-tre"))
    assert "Did you mean “os-tres”" in english(refusal.value.reason)

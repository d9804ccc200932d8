"""The manual's examples run, its links lead somewhere, and what is generated is current."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.fights import Fight, english
from tests.generate import picture, reference, walk
from tests.viewers import at_demo, at_table, keys_of
from ultenor_tui.contract.pack_check import faults_in
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.exchange.games.finding import chosen_game
from ultenor_tui.exchange.games.making import new_game
from ultenor_tui.exchange.house_file import read_house
from ultenor_tui.exchange.settings import read_settings
from ultenor_tui.runner.opening import create_save, origin_of
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.save import Save
from ultenor_tui.systems import BUILT_IN, DEFAULT_GAME, PACKS, find_game
from ultenor_tui.systems.ultenor.sheet.ranks import RANKS, chance
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.themes import load_theme

ROOT = Path(__file__).parents[1]
PAGES = {page.stem: page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
CASTS = {
    "ultenor": "add Ana side=heroes at=5,5 | add Bia side=heroes | add Mago side=heroes | add 7 Orc "
    "| set orc7 name=Orc | add Esqueleto undead=yes | start",
    "cof": "add Brune side=heroes | add Ogre",
    "jeitinho": "add Zé side=heroes | add Ladrão",
}
WALK_KEYS = list(keys_of(" ".join(stage.keys for stage in walk.WALK)))
KEY_NAMES = {
    "Enter": "enter",
    "Entrée": "enter",
    "Esc": "escape",
    "Échap": "escape",
    "Tab": "tab",
    "↓": "down",
}
KEY_NAMES |= dict.fromkeys(("Space", "Espaço", "Espace"), " ")


def text_of(page):
    return PAGES[page].read_text("utf-8")


def blocks(language, page):
    """The page's fenced blocks of that language, each with the word that follows the language."""
    return re.findall(rf"^```{language} ?(\w*)\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return [page for page in PAGES if blocks(language, page)]


def first_column(page, heading):
    """The cells under that heading, in every table of the page that begins with it."""
    tables = re.findall(rf"^\| (?:{heading}) \|.*\n.*\n((?:\|.*\n)+)", text_of(page), re.MULTILINE)
    return [row.split("|")[1] for table in tables for row in table.splitlines()]


def script_of(page):
    """Its game, and the lines of all its `ultenor` blocks."""
    found = blocks("ultenor", page)
    return found[0][0] or DEFAULT_GAME, "".join(block for _game, block in found).splitlines()


def test_the_pack_of_the_guide_plays_as_it_grows(monkeypatch):
    monkeypatch.setattr("ultenor_tui.contract.pack_check.FIGHTS", 0)
    path, fight, told = new_game("lanterns"), None, []
    path.write_text("")
    found = re.findall(
        r"^```(toml pack|ultenor|text log).*?\n(.*?)^```", text_of("adding-a-game"), re.M | re.S
    )
    for kind, block in found:
        if kind == "toml pack":
            path.write_text(path.read_text() + block)
        elif kind == "ultenor":
            fight = fight or Fight(runner=Runner(Save.in_memory(origin_of(chosen_game("lanterns")), 1)))
            told = [line for each in block.splitlines() for line in fight.do(each).log().splitlines()]
        else:
            assert set(block.splitlines()) <= set(told), told
    assert fight.view["active"] == "Ghoul" and not list(faults_in(fight.runner.game, path))


@pytest.mark.parametrize("id_", PACKS[1:])
def test_the_credits_page_has_the_notices_of_each_shipped_pack(id_):
    page = " ".join(text_of("credits").split())
    assert [notice for notice in find_game(id_).pack.credits if notice not in page] == []


@pytest.mark.parametrize("page", [page for page in pages_with("ultenor") if page != "adding-a-game"])
def test_a_pages_command_lines_play_one_after_another(page):
    game, lines = script_of(page)
    assert Fight("\n".join(lines), game).view["step"] == len(lines) - 2 * lines.count("undo")


@pytest.mark.parametrize(
    ("page", "game"), [*((game, game) for game in BUILT_IN), ("play", DEFAULT_GAME), ("table", DEFAULT_GAME)]
)
def test_commands_in_the_text_are_well_formed(page, game):
    """The rules may refuse one that is out of its scene, but it must be understood."""
    vocabulary = Fight(system=game).runner.vocabulary
    spans = re.findall(r"`([^`\n]+)`", re.sub(r"```.*?```", "", text_of(page), flags=re.DOTALL))
    whole = (span for span in spans if " " in span and not re.search(r"[A-Z]{2}|X1?,|[\[…]", span))
    lines = [line for line in whole if vocabulary.find(line.split()[0])]
    assert lines
    for line in lines:
        try:
            Fight(CASTS[game], game).do(line)
        except Refusal as refusal:
            assert not isinstance(refusal, Malformed), f"{line}: {english(refusal.reason)}"


@pytest.mark.parametrize(("page", "language"), [("inicio-rapido", "pt-BR"), ("demarrage-rapide", "fr")])
def test_a_quick_start_can_be_typed_in_its_language(page, language):
    game, lines = script_of(page)
    viewer = at_table(system=game, language=language)
    for number, line in enumerate(lines, 1):
        viewer.type(line)
        while viewer.controller.gestures and viewer.keys < 1000:
            viewer.press("enter")
        assert viewer.fight.view["step"] == number, viewer.footer


@pytest.mark.parametrize("page", walk.PAGES.values())
def test_a_page_gives_the_keys_of_the_walk(page):
    cells = " ".join(first_column(page, "Press|Tecle|Tapez"))
    told = [key for text, name in re.findall(r"`(.+?)`|(\S+)", cells) for key in text or [KEY_NAMES[name]]]
    assert told == WALK_KEYS


@pytest.mark.parametrize("language", walk.PAGES)
def test_the_walk_reaches_a_rout_and_a_rest_without_the_command_line(language):
    viewer, after = at_table(language=language), {}
    for stage in walk.WALK:
        for key in keys_of(stage.keys):
            viewer.send([key])
            assert not any(isinstance(gesture, CommandLine) for gesture in viewer.controller.gestures)
        after[stage.picture or stage.keys] = viewer.fight.view["combatants"]
    goblins = [after["rout"][f"Goblin {number}"] for number in range(1, 7)]
    assert [bool(goblin["out"]) for goblin in goblins] == [True] * 2 + [False] * 4
    assert [goblin["effects"] for goblin in goblins[2:]] == [["hiding"]] * 4
    assert after["enter"]["Bruno"]["sheet"]["fatigue"] == 1
    assert (viewer.fight.sheet("Bruno")["fatigue"], viewer.fight.due) == (0, [])
    assert viewer.fight.state.clock // 3600 == 8
    assert not viewer.controller.gestures


@pytest.mark.parametrize(
    ("page", "game"),
    [*((game, game) for game in BUILT_IN), ("inicio-rapido", "ultenor"), ("demarrage-rapide", "cof")],
)
def test_the_keys_in_a_pages_table_of_keys_are_bound(page, game):
    keys = set(re.findall(r"`(.)`", " ".join(first_column(page, "Key|Tecla|Touche"))))
    assert keys and keys <= at_demo(game).controller.keymap.by_key.keys()


@pytest.mark.parametrize("page", pages_with("console"))
def test_shell_commands_print_what_the_page_shows(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    transcript = "".join(block for _word, block in blocks("console", page))
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", transcript, re.MULTILINE):
        ran = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        assert (ran.returncode, ran.stderr) == (0, "")
        assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), ran.stdout, re.DOTALL)


@pytest.mark.parametrize("page", ["ultenor", "jeitinho"])
def test_a_games_page_names_every_house_value_and_has_a_file_that_loads(page, tmp_path):
    game = find_game(page)
    shipped = tomllib.loads((game.house.path).read_text("utf-8"))
    assert shipped.keys() <= set(re.findall(r"`(\w+)[`.]", text_of(page).rpartition("\n## ")[2]))
    [(_word, example)] = blocks("toml", page)
    (tmp_path / "house.toml").write_text(example, "utf-8")
    assert read_house(game, tmp_path / "house.toml") != shipped


def test_the_chances_of_the_ranks_are_the_games():
    rows = re.findall(rf"^\| ({'|'.join(RANKS)}) \|[^|]*\|(.*)\|$", text_of("ultenor"), re.MULTILINE)
    assert {rank: [float(cell.strip("% ")) for cell in cells.split("|")] for rank, cells in rows} == {
        name: [round(100 * chance(rank, needed), 1) for needed in (6, 8, 12, 15)]
        for name, rank in RANKS.items()
    }


def test_the_library_page_has_files_that_load(home):
    library = home / "library" / "ultenor"
    files = ("creatures/orc.toml", "encounters/ford.toml")
    for name, (_word, text) in zip(files, blocks("toml", "library"), strict=True):
        (library / name).parent.mkdir(parents=True)
        (library / name).write_text(text, "utf-8")
    ford = Fight(runner=create_save(home / "ford.jsonl", None, library / files[1], 1, "en"))
    ford.runner.save.close()
    assert (ford.sheet("Orc 2")["forca"], ford["Ana"]["effects"]) == (8, ["soaked"])


def test_the_settings_page_has_files_that_load(home):
    settings, theme = (block for _word, block in blocks("toml", "settings"))
    (home / "themes").mkdir(parents=True)
    (home / "settings.toml").write_text(settings)
    (home / "themes" / "mine.toml").write_text(theme)
    assert read_settings(home / "settings.toml").keys["next"] == "f5"
    assert load_theme("mine").style("heroes").bold


@pytest.mark.parametrize("page", PAGES.values(), ids=list(PAGES))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE) if anchor else ()
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
        ]


def stale(pictures):
    return [path.name for path, drawing in pictures.items() if path.read_text("utf-8") != drawing]


def test_the_reference_and_the_picture_are_current():
    assert reference.PAGE.read_text("utf-8") == reference.rendered(), "run ./run generate"
    assert not stale(picture.of_the_demo()), "run ./run generate"


@pytest.mark.parametrize("language", walk.PAGES)
def test_the_pictures_of_the_walk_are_current(language):
    assert not stale(picture.of_the_walk(language)), "run ./run generate"

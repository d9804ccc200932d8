"""Whatever is kept opens again as it was, and nothing that it replaces is lost."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from tests.fights import Fight
from ultenor_tui.cli.main import main
from ultenor_tui.contract.random_fight import random_line
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import quote
from ultenor_tui.exchange import prepared
from ultenor_tui.exchange.export.formats import write_export
from ultenor_tui.exchange.library import creatures
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.creatures import Library, merge, open_library
from ultenor_tui.exchange.library.files import section_folder
from ultenor_tui.exchange.library.setups import copy_setup
from ultenor_tui.exchange.rosters.reading import read_text_roster
from ultenor_tui.exchange.rosters.writing import roster_csv
from ultenor_tui.exchange.settings import Settings, read_settings, write_settings
from ultenor_tui.runner.first_step import first_step_from
from ultenor_tui.runner.opening import create_save
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.store.paths import data_folder
from ultenor_tui.systems import BUILT_IN, PACKS, find_game

NAMES = ("Orc", "Œil d’acier", 'Zé "Faca"', "Rat 7", "a=b #1", "[x]\\y", "Ana, a Alta", "राम", "hidden", "12")
CHANGES = ("set", "set", "weapon", "effect", "effect", "damage", "terrain", "label", "door", "place", "hide")
POWERS = ("power", "power", "power", "item", "item", "use")
RARER = ("option", "group", "remove", "resize", "start", "next", "attack")


def random_encounter(system, random):
    fight = Fight("add Hero side=heroes", system)
    runner = fight.runner
    for name in random.sample(NAMES, 4):
        how = random.choice(["", "group", "hidden", "side=heroes", "side=neutral"])
        fight.do(f"add {random.randint(1, 3)} {quote(name)} {how} at={random.randrange(99)},9")
    fight.do(f"power all {quote(random.choice(NAMES), True)} damage=1d4+1 uses=3 left=1 notes='a;b'")
    fight.do(f"item all {quote(random.choice(NAMES) + ';', True)} count=2 heal=1 | power Hero Bare")
    for verb in map(runner.vocabulary.verb_of, random.choices(CHANGES * 2 + POWERS * 2 + RARER, k=70)):
        with suppress(Refusal):
            runner.submit(random_line(verb, runner.context(NARRATOR), random))
    return fight.do("add Last side=heroes")


def reopened(section, system):
    opening = first_step_from(section_folder(system, section) / "kept.toml", system, 1, "en")
    return opening.begin(None).timeline.state


def as_kept(game, state, whom, placed):
    def placing(who):
        return who.at, who.hidden, {(effect.what, effect.secret) for effect in who.effects}

    def sheet(who):  # A newcomer with more points than its limit has the limit raised.
        return game.full_sheet(state, replace(who, sheet=game.new_sheet(state, who.side, who.sheet)))

    return {who.name: (who.side, sheet(who), placed and placing(who)) for who in whom}


@pytest.mark.parametrize(("system", "seed"), [*product(BUILT_IN, range(3)), *product(PACKS, [3])])
def test_random_encounters_parties_and_creatures_open_as_they_were_kept(system, seed):
    fight = random_encounter(system, Random(seed)).do("keep-encounter kept | keep-party kept")
    game, state, everyone = fight.runner.game, fight.state, list(fight.state.combatants.values())

    again = reopened("encounters", system)
    assert again.table == state.table
    assert as_kept(game, again, again.combatants.values(), True) == as_kept(game, state, everyone, True)

    heroes = [who for who in everyone if who.is_hero]
    party = reopened("parties", system).combatants.values()
    assert as_kept(game, state, party, False) == as_kept(game, state, heroes, False)

    for who in everyone:
        fight.do(f"keep {who.label} as=Kept replace")
        library = Library(game, section_folder(system, "creatures"))
        library.refresh()
        rested = library.sheets.rested
        assert rested(library.full_sheet(library.find("Kept"))) == rested(
            library.full_sheet(Creature("Kept", rested(game.unhurt_sheet(who)), who.side))
        )

    herd = [library.tidied(Creature(f"Row {who.id}", who.sheet, who.side)) for who in everyone]
    found = read_text_roster(library.sheets, roster_csv(library.sheets, herd, ";").lstrip("\ufeff"), ";")
    for shelf in ("powers", "items"):
        assert [each.sheet.get(shelf) for each in found.creatures] == [
            who.sheet.get(shelf) for who in everyone
        ]


def test_a_name_without_a_number_and_a_cleared_weapon_field_come_back():
    fight = Fight("add 3 Orc | set orc3 name=Orc | weapon orc1 Dagger damage= | keep-encounter kept")
    sheets = [
        {who.name: who.sheet for who in state.combatants.values()}
        for state in (fight.state, reopened("encounters", "ultenor"))
    ]
    assert sheets[0] == sheets[1]


def test_a_hidden_one_among_its_like_keeps_its_number():
    Fight("add 3 Orc | hide orc1 | keep-encounter kept")
    again = reopened("encounters", "ultenor").combatants.values()
    assert {who.name: who.hidden for who in again} == {"Orc 1": True, "Orc 2": False, "Orc 3": False}


def test_a_crowd_is_kept_with_all_its_effects_in_order():
    fight = Fight("add 400 Orc | effect orc7 three 2 | effect orc* one | effect orc* two | effect orc* three")
    fight.do("keep-encounter kept")
    effects = [[each.what for each in who.effects] for who in fight.state.combatants.values()]
    again = reopened("encounters", "ultenor").combatants.values()
    assert [[each.what for each in who.effects] for who in again] == effects


def test_an_encounter_that_would_not_open_is_refused_and_the_good_one_stays(monkeypatch):
    monkeypatch.setattr(prepared, "MOST_COMMANDS", 2)
    fight = Fight("add Orc | keep-encounter e | effect orc one | effect orc two | effect orc three")
    path = section_folder("ultenor", "encounters") / "e.toml"
    good = path.read_bytes()
    said = fight.refused("keep-encounter e replace")
    assert (
        said.startswith("Nothing was kept, because it would not open again. e.toml") and "at most 2" in said
    )
    assert path.read_bytes() == good and list(path.parent.iterdir()) == [path]


def test_a_creature_that_would_not_open_is_refused(monkeypatch):
    fight = Fight("add Orc forca=8 | keep Orc | set Orc forca=9")
    monkeypatch.setattr(creatures.Library, "_laid_out", lambda self, path, creature, section: "[")
    assert "would not open again" in fight.refused("keep Orc replace")
    assert open_library(fight.runner.game).find("Orc").sheet["forca"] == 8


def test_an_import_keeps_nothing_until_all_of_it_reads_back():
    library = open_library(Fight().runner.game)
    sound = [creatures.Creature(name, {"forca": 8}) for name in ("Orc!", "Orc?")]
    with pytest.raises(Refusal, match=r"would not open again.*troll\.toml"):
        creatures.merge(library, [*sound, creatures.Creature("Troll", {"nonsense": 1})])
    assert list(library.folder.glob("*")) == []
    creatures.merge(library, sound)
    assert sorted(path.name for path in library.folder.iterdir()) == ["orc-2.toml", "orc.toml"]


def test_a_copy_that_would_lose_its_map_is_refused(tmp_path):
    (tmp_path / "map.txt").write_text("###\n#.#\n###\n")
    (tmp_path / "cave.toml").write_text('[map]\nfile = "map.txt"\n')
    with pytest.raises(Refusal, match="would not open again"):
        copy_setup("ultenor", "encounters", tmp_path / "cave.toml", "Copy")


@pytest.mark.parametrize(
    ("verb", "section"), [("keep", "creatures"), ("keep-party", "parties"), ("keep-encounter", "encounters")]
)
def test_what_is_replaced_moves_to_deleted(verb, section):
    fight, folder = Fight(f"add Ana side=heroes forca=8 | {verb} Ana"), section_folder("ultenor", section)
    first = (folder / "ana.toml").read_bytes()
    fight.do(f"set Ana forca=9 | {verb} Ana replace | {verb} Ana replace")
    assert [path.read_bytes() for path in (folder / "deleted").iterdir()] == [first]
    assert b"forca = 9" in (folder / "ana.toml").read_bytes()


def test_a_replaced_export_and_settings_with_comments_move_to_deleted(tmp_path):
    (tmp_path / "notes.md").write_text("mine")
    write_export(tmp_path / "notes.md", "report")
    assert (data_folder() / "deleted" / "notes.md").read_text() == "mine"

    path = tmp_path / "config" / "settings.toml"
    path.parent.mkdir()
    path.write_text("# why\nguide = false\n")
    for theme in ("light", "dark"):
        write_settings(path, Settings(theme=theme))
    assert read_settings(path).theme == "dark"
    assert [each.read_text() for each in (path.parent / "deleted").iterdir()] == ["# why\nguide = false\n"]


def test_a_roster_never_replaces_a_save(tmp_path):
    create_save(tmp_path / "fight").save.close()
    before = (tmp_path / "fight").read_bytes()
    assert main(["library", "-o", str(tmp_path / "fight")]) == 1
    assert (tmp_path / "fight").read_bytes() == before


def test_two_imports_at_once_do_what_one_does():
    game, folder = find_game("ultenor"), section_folder("ultenor", "creatures")
    herd = [Creature(f"Beast {number}", {"forca": 5}) for number in range(30)]
    libraries = [Library(game, folder), Library(game, folder)]
    with ThreadPoolExecutor() as pool:
        fates = pool.map(lambda library: {each.fate for each in merge(library, herd)}, libraries)
    assert sorted(map(sorted, fates)) == [["added"], ["unchanged"]]
    assert len(list(folder.iterdir())) == len(herd)

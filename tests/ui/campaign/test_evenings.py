import shutil

import pytest

from tests.campaigns import PARTY, played
from tests.ui.test_whole_fights import accept_all
from tests.viewers import AtKeys, AtScreen, at_table
from ultenor_tui.runner.opening import open_save
from ultenor_tui.runner.seats import Seat
from ultenor_tui.store.campaigns import require_campaign
from ultenor_tui.store.paths import exports_folder, save_path, saves_folder
from ultenor_tui.ui.dialogs.panel import covering
from ultenor_tui.ui.home import choices, lists
from ultenor_tui.ui.home.controller import HomeController
from ultenor_tui.ui.play.opening import offer_the_latest, resume


@pytest.fixture(autouse=True)
def no_examples(monkeypatch):
    monkeypatch.setattr(lists, "examples", lambda language: [])  # They are slow, and tested apart.


def at_home(person=AtKeys):
    return person(HomeController).wait()


def on_panel(viewer):
    page, voice = covering(viewer.controller).page, viewer.viewer.voice
    rows = [row.cells for section in page.sections for row in section.rows] + [page.headline]
    return "\n".join(" ".join(voice(getattr(cell, "words", cell)) for cell in cells) for cells in rows)


def listed(viewer):
    return [(each.kind, each.name) for each in viewer.controller.saves.listings]


def test_the_home_screen_groups_a_campaign_and_opens_it_on_last_time():
    played("one", "two", first=f"campaign Ford | {PARTY} | memo Pay the ferryman")
    viewer = at_home(AtScreen)
    assert "+ Ford" in viewer.text and "2 saves" in viewer.text
    text = viewer.press("enter").text
    assert all(
        each in text for each in ("Last time", "Ana  2 XP", "Pay the ferryman", "faced 2 Orcs", "go on")
    )
    assert "Memo: Pay the ferryman" in viewer.press("/ ferryman enter enter").text
    assert (viewer.controller.name, viewer.controller.head.step) == ("one", 4)
    viewer.press("q escape escape b enter")
    shutil.rmtree(saves_folder())
    assert "Saves added: 2" in viewer.press("i Ford.zip enter").footer


def test_saves_are_gathered_unfolded_and_renamed_by_keys():
    played("one", "two", first=PARTY)
    viewer = at_home().press("g Ford enter")
    assert listed(viewer) == [("campaign", "Ford")]
    assert listed(viewer.press("r s enter s")) == [("campaign", "Fords"), ("save", "two"), ("save", "one")]


def test_a_damaged_latest_save_is_named_and_offered_for_recovery():
    played("one", "two")
    save_path("two").write_bytes(save_path("two").read_bytes().replace(b"award heroes", b"award nobody"))
    viewer = at_home().press("enter")
    assert "The save “two” is damaged" in viewer.footer
    viewer.press("enter enter")
    assert require_campaign("Ford").story == ("one", "two-2")


@pytest.mark.parametrize(
    ("opened", "key", "reached"), [("one", "enter", "two"), ("one", "s", "one"), ("two", "g", "two")]
)
def test_a_save_that_the_campaign_has_left_offers_the_latest(opened, key, reached):
    played("one", "two")
    viewer = AtKeys(lambda host: offer_the_latest(resume(host, save_path(opened))))
    assert ("has gone on" in viewer.footer) == (opened == "one")
    assert viewer.press(key).controller.runner.save.path.stem == reached
    viewer.stop()


def test_a_player_gets_the_recap_but_no_secret_search_or_file():
    played("one", "two", first=f"campaign Ford | {PARTY} | memo Pay him | memo Betray him secret")
    with (runner := open_save(save_path("two"))).save:
        guest = at_table(runner=runner, seat=Seat("Rui", "player", ("Ana",)), is_local=False)
        for keys in ("ctrl+r", "p", "c", "e"):
            assert "Pay him" in on_panel(guest.press(keys)) and "Betray" not in on_panel(guest)
        for line in ("search him", "print"):
            assert covering(guest.press("escape").type(line).controller) is None
        assert not exports_folder().exists()

        narrator = at_table(runner=runner)
        assert "Betray him" in on_panel(narrator.type("recap"))
        assert "Betray" not in on_panel(narrator.press("p c"))
        assert "Betray him" in on_panel(narrator.press("e escape ctrl+f betray enter"))
        narrator.press("escape").type("sheet Bia").press("P escape").type("print")
    exported = {path.name: path.read_text(encoding="utf-8") for path in exports_folder().iterdir()}
    assert set(exported) == {"Ford-recap-players.md", "Bia.html", "Ana, Bia.html"}
    assert "Betray" not in exported["Ford-recap-players.md"]


def fight_it_out(viewer):
    """Heroes attack, foes hold back, and the app rolls whatever it asks for."""
    fight = viewer.fight
    accept_all(viewer)
    while foes := [who for who in fight.state.standing() if not who.is_hero]:
        assert fight.state.round < 40
        if fight.state.current.is_hero:
            viewer.press(f"a {foes[0].label}")
        accept_all(viewer)
        viewer.press("n")
    viewer.press("E space")
    if fight.due:
        viewer.press("enter")


def test_three_evenings_by_keys_with_nothing_typed_twice(monkeypatch):
    monkeypatch.setattr(choices, "new_seed", lambda: 1)
    first = at_home()
    first.do(lambda: choices.new_encounter(first.controller)).press("1 Crossing enter")
    first.press("i enter 'Ana, Bia' enter i '2 Zarg' enter S")
    fight_it_out(first)
    first.press("a 3 enter k Ford enter j 6h enter enter c enter m n 'Find the baron' enter escape").stop()

    second = at_home().press("enter")
    for words in ("Ana 3 XP", "Find the baron", "Ana and Bia faced 2 Zargs", "marched for 6 h and made camp"):
        assert words in on_panel(second)
    second.press("enter space n n i Lurk enter * 1")
    accept_all(second)
    assert "surprised" in second.controller.runner.save.timeline.steps[2].line
    fight_it_out(second)
    second.press("a 2 enter").stop()

    third = at_home().press("enter")
    assert "faced Lurk" in on_panel(third) and "Zarg" not in on_panel(third)
    third.press("enter space n n i Baron enter S")
    fight_it_out(third)
    third.press("a 5 enter m x escape r c")
    rows = on_panel(third).splitlines()
    assert [(row.split()[:2], row.split()[-1]) for row in rows[:2]] == [
        (["Ana", "3"], "10"),
        (["Bia", "3"], "10"),
    ]
    assert [row.split(".")[0].rpartition("faced ")[2] for row in rows if "faced" in row] == [
        "2 Zargs",
        "Lurk",
        "Baron",
    ]
    assert (third.fight.view["memos"], third.fight.view["campaign"]) == ([], "Ford")
    third.stop()
    assert listed(at_home()) == [("campaign", "Ford")]


@pytest.mark.parametrize("system", ["ultenor", "jeitinho"])
def test_a_march_asks_for_real_dice_only_until_one_is_left_to_the_app(system):
    viewer = at_table(f"option real_dice=heroes | {PARTY}", system).type("journey heroes 12h")
    assert "the app rolls them all" in viewer.press("fail enter").footer
    assert not viewer.press("enter").controller.gestures
    assert len(viewer.fight.rolls) == 6

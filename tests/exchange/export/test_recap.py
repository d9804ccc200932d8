import pytest

from tests.campaigns import PARTY, play, played
from tests.fights import Fight
from tests.shells import ultenor
from ultenor_tui.core.text.language import LANGUAGES, Translator
from ultenor_tui.exchange.export.recording import Recording
from ultenor_tui.exchange.export.story import episodes_markdown, episodes_of, story_of
from ultenor_tui.systems import BUILT_IN

FORD = f"""
title The ford | {PARTY} | add 3 Orc | add Chief | item orc* Coin count=2 | start
attack orc1 by=Ana dice=6,6 wounds=1 force
attack orc1 by=Bia dice=6,6 wounds=5 force
damage Ana 2 | damage orc2,orc3 5 | out Chief fled | end | settle
loot foes to=heroes | award heroes 3 | journey heroes 2h | camp
memo The baron owes us | memo He is the traitor secret
"""


def told(fight, audience="narrator", language="en"):
    translate = Translator(language)
    return episodes_markdown(
        episodes_of(Recording(fight.runner.save.timeline, audience), translate), translate
    )


def test_a_fight_is_told_from_its_start_to_what_is_still_open():
    assert told(Fight(FORD), "players").split("\n\n") == [
        "# The ford",
        "Ana and Bia faced 3 Orcs and Chief. Ana drew first blood, against Orc 1. "
        "Then Bia brought down Orc 1. Moments later, 2 Orcs went down. Then Chief broke and ran.",
        "The party won in a single round. Ana took wounds.",
        "The loot was shared out: 6 Coins. Everyone earned 3 XP. The party marched for 2 h and made camp.",
        "Still open: The baron owes us.\n",
    ]
    assert "He is the traitor (secret)" in told(Fight(FORD))


def test_a_band_that_falls_one_by_one_is_not_told_one_by_one():
    blows = " | ".join(f"attack orc{number} by=Ana dice=6,6 wounds=5 force" for number in range(1, 5))
    text = told(Fight(f"{PARTY} | add 4 Orc | start | {blows}"))
    assert "4 Orcs. Ana brought down Orc 1. Then Ana ended it by felling Orc 4.\n" in text
    assert "4 Orcs fell." in text


def test_the_last_to_fall_is_told_however_many_heroes_fell_first():
    heroes = " | ".join(f"add {name} side=heroes" for name in "ABCDEFGH")
    falls = " | ".join(f"damage {name} 5" for name in "ABCDEFG")
    assert "Troll went down" in told(Fight(f"{heroes} | add Troll | start | {falls} | damage Troll 5"))


def test_a_hero_who_lies_unconscious_in_the_queue_has_fallen():
    text = told(Fight(f"{PARTY} | set Ana hp=5 hp_max=20 | add Orc | start | damage Ana 6", "5e"))
    assert "Ana went down." in text and "Ana could fight no more." in text


def test_a_fight_lasts_until_its_last_fall_and_not_until_it_is_ended():
    text = told(
        Fight(f"{PARTY} | add Orc | start | damage heroes 1 | damage Orc 5 | next | next | next | end")
    )
    assert "The party won in a single round. None of the heroes came through unhurt." in text


def test_the_tally_counts_what_each_did():
    story = story_of([Recording(Fight(FORD).runner.save.timeline)], Translator())
    assert story.tallies == [("Ana", "1", "0", "1", "2", "0", "3"), ("Bia", "1", "1", "5", "0", "0", "3")]


def test_what_was_taken_back_is_not_told():
    fight = Fight(f"{PARTY} | add Orc | start | attack Orc by=Ana dice=6,6 wounds=5 force")
    assert "Ana brought down Orc" in told(fight)
    assert "Ana" not in told(fight.do(f"retract {fight.state.step}")).partition("faced")[2]


def test_a_power_is_named_with_whom_it_felled():
    fight = Fight(
        f"{PARTY} | add 2 Orc | power Ana Blast damage=99 | start | use Blast foes by=Ana force", "cof"
    )
    assert "Ana brought down 2 Orcs with Blast." in told(fight)


def test_each_fight_of_a_save_has_its_own_recap():
    text = told(
        Fight(f"{PARTY} | add Orc | start | out Orc fled | end | add Rat | start | out heroes surrendered")
    )
    first, second = text.split("# Against Rat")
    assert "Orc" in first and "Orc" not in second and "Ana and Bia gave up the fight." in second


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_huge_fight_with_long_names_fits_in_250_words(system):
    names = [f'"{letter} of the long and winding {letter}{letter} road"' for letter in "abcdefghijkl"]
    script = [f"add {name} side={'heroes' if place % 2 else 'foes'}" for place, name in enumerate(names)]
    script += [f"memo {'far ' * 200}"] * 9 + ["start", *(f"damage {name} 99 force" for name in names[:-1])]
    fight = Fight("\n".join(script), system)
    for language in LANGUAGES:
        assert 100 < len(told(fight, language=language).split()) <= 250


def test_a_campaigns_tally_follows_a_hero_through_a_renaming():
    played("one", "two")
    play("two", "encounter title=three | set Ana name=Anabela | add Rat | start | memo *Find* <b>it</b>")
    out = ultenor("recap", "Ford").out
    rows = [line.replace(" ", "") for line in out.splitlines() if line.startswith("|")]
    assert sorted(rows[2:]) == ["|Anabela|3|0|0|0|0|2|", "|Bia|3|0|0|0|0|2|"]
    assert r"- \*Find\* &lt;b&gt;it&lt;/b&gt;" in out


def test_the_search_reads_every_save_and_keeps_secrets():
    played(
        "one", "two", first=f"campaign Ford | {PARTY} | memo O barão deve ouro | memo barão traidor secret"
    )
    play("two", "note o anel do BARAO")
    lines = ultenor("campaign", "search", "Ford", "barao").out.splitlines()
    assert [line.split()[0] for line in lines] == ["two:8", "one:5", "one:4"]
    assert lines[1].endswith("Memo: barão traidor (secret)")
    assert ultenor("campaign", "search", "Ford", "ouro", "barão").out.count("\n") == 1
    assert (
        ultenor("campaign", "search", "Ford", "barao", "--as", "players").out
        == "one:4 Memo: O barão deve ouro\n"
    )


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_printed_sheet_has_weapons_powers_items_and_points(system):
    script = "add Ana side=heroes\nadd Orc\nweapon Ana Spike\npower Ana Blast uses=2 notes=<script>\n"
    ultenor("run", "one", "--system", system, given=script + "item Ana Rope count=3\naward Ana 17\n")
    ultenor("run", "one", given="effect Ana Soaked\neffect Ana Doomed secret\n")
    page = ultenor("sheet", "one").out
    assert all(each in page for each in ("<h1>Ana", "Spike", "Blast", "2/2", "Rope", "× 3", "17 XP"))
    assert ("<script" in page, "&lt;script&gt;" in page, "Orc" in page) == (False, True, False)
    assert "Soaked" in page and "Doomed" not in page
    assert "no sheet for “Orc”" in ultenor("sheet", "one", "Orc", "--as", "players").err

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from tests.fights import Fight
from ultenor_tui.commands.tokens import tidy, tokenise
from ultenor_tui.core.rules.command import naming, quote
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.runner.runner import NARRATOR

GAMES = ("ultenor", "cof", "jeitinho")


def names(fight):
    return list(fight.view["combatants"])


def arguments(fight, line):
    return fight.runner.vocabulary.parse(line, fight.runner.context(NARRATOR)).args


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *((f"Garde d{mark}honneur", "garde d'honneur") for mark in "’‘ʼ´`′＇"),
        *((f"Loup{dash}garou", "loup-garou") for dash in "‐‑–—−"),
        ("Garde d'honneur", "garde d’honneur"),
        ("Œil", "oeil"),
        ("Straße", "strasse"),
        ("Ægir", "aegir"),
        ("Ǽsa", "aesa"),
        ("Bjørn", "bjorn"),
        ("Łowca", "lowca"),
        ("Griﬀon", "griffon"),
        ("Go\u00adblin", "goblin"),
        ("Jean « le Rouge »", "Jean « le Rouge »"),
    ],
)
def test_a_name_is_found_from_a_plain_keyboard(name, typed):
    assert names(Fight(f"add Ana | add {quote(name)} | remove {typed}")) == ["Ana"]


@pytest.mark.parametrize(("one", "other"), [("कुल", "कूल"), ("कर्म", "करम"), ("ป่า", "ป้า"), ("ガキ", "カキ")])
def test_marks_that_tell_words_apart_count(one, other):
    assert names(Fight(f"add {one} | add {other} | remove {one}")) == [other]


@pytest.mark.parametrize(
    "typed", ["« en joie »", "«\u00a0en joie\u202f»", "“en joie”", "„en joie“", "‹en joie›", "‘en joie’"]
)
def test_typographic_marks_quote_except_in_notes(typed):
    fight = Fight(f"add Orc | effect Orc {typed} 2")
    assert fight.log() == "Orc: en joie for 2 rounds"
    assert fight.do(f"title {typed}").state.title == "en joie"
    assert fight.do(f"note {typed}").log() == f"Note: {typed}"
    assert fight.do(f"say Tout est {typed}").log() == f"“Tout est {typed}”"


def test_a_mark_left_open_is_refused_unless_it_may_be_an_apostrophe():
    assert "never closed" in Fight().refused("add « Orc")
    assert names(Fight("add ‘Ali d’Or")) == ["‘Ali d’Or"]


@pytest.mark.parametrize("space", "\u00a0\u202f\u2009\u2007")
def test_a_space_may_part_thousands_or_a_unit(space):
    fight = Fight(f"add Dragon pv=1{space}200 | damage Dragon 1{space}100", "cof")
    assert (fight.sheet("Dragon")["pv_max"], fight.sheet("Dragon")["pv"]) == (1200, 100)
    assert Fight(f"add Orc mobility=12{space}cm").sheet("Orc")["mobility"] == 12


def test_an_ordinary_space_in_a_number_is_read_and_told():
    fight = Fight("add Dragon pv=1 200", "cof")
    assert fight.sheet("Dragon")["pv"] == 1200
    assert "“1 200” is taken as 1200" in fight.log()
    assert Fight("add Orc mobility=12 centímetros").sheet("Orc")["mobility"] == 12
    assert len(names(Fight("add pv=1 100 Rat", "cof"))) == 100


@pytest.mark.parametrize(
    ("line", "name"), [("add Orc mobility=12 m", "Orc m"), ("add Orc hidden 2", "Orc hidden 2")]
)
def test_the_log_says_when_stray_words_went_into_a_name(line, name):
    assert f"“{name}” is taken as one name or text" in Fight(line).log()


def test_a_count_may_be_rolled():
    fight = Fight("add 1d3 Rat dice=2")
    assert names(fight) == ["Rat 1", "Rat 2"]
    assert "Roll 1d3 for count: 2" in fight.log()
    assert "1d3" not in fight.log("players")
    assert names(Fight('add "1d3 Rat" | add D20 Droid | add 1d6')) == ["1d3 Rat", "D20 Droid", "1d6"]


@pytest.mark.parametrize("game", ["cof", "jeitinho"])
@pytest.mark.parametrize("dice", ["2d8+2", "2D8 + 2"])
def test_dice_in_a_field_are_rolled_for_each(game, dice):
    fight = Fight(f"add 2 Loup pv={dice} dice=1,1,8,8", game)
    assert [fight.sheet(name)["pv_max"] for name in names(fight)] == [4, 18]
    fight.do("set loup* pv=1d4 dice=2,3")
    assert [fight.sheet(name)["pv"] for name in names(fight)] == [2, 3]


def test_dice_stand_for_a_number_in_any_command():
    fight = Fight("add 2 Orc group init=1d20 dice=7 | damage orc1 1d3 dice=2")
    assert [fight.who(name).initiative for name in names(fight)] == [7, 7]
    assert fight.sheet("Orc 1")["wounds"] == 2


def test_a_roll_is_kept_within_the_range():
    assert "−1 (taken as 1)" in Fight("add 1d4-2 Rat dice=1").log()
    assert "never rolls a number from 1 to 500" in Fight().refused("add 600d6 Rat")


@pytest.mark.parametrize("game", GAMES)
def test_the_narrator_is_told_of_a_default_sheet(game):
    fight = Fight("add Zorblat | keep Zorblat", game)
    assert "default sheet" not in fight.do("add Zorblat | add Ana side=heroes").log(last=2)
    told = fight.do("add 8 Zorblatt").log()
    assert (
        "“Zorblatt” is not in your library: default sheet · like=Zorblat gives the sheet of Zorblat" in told
    )
    assert "library" not in fight.log("players")


@pytest.mark.parametrize(("game", "seconds"), [("ultenor", 20), ("cof", 20), ("jeitinho", 12)])
@pytest.mark.parametrize("time", ["2 rounds", "2 tours", "2 rodadas", "2r"])
def test_every_game_waits_for_rounds(game, seconds, time):
    assert Fight(f"wait {time}", game).state.clock == seconds


def test_names_with_commas_are_told_from_lists():
    fight = Fight('add Smith | add John | add "Smith, John" | add "Smith, Al"')
    smith, john, both, al = fight.state.combatants.values()
    for whom in ([both], [smith, john], [both, smith], [smith, john, al], [al, both]):
        assert arguments(fight, f"hide {naming(*whom)}")["who"] == whom
    assert arguments(fight, "hide Smith, John")["who"] == [both]
    assert arguments(fight, "hide smith, al, john")["who"] == [al, john]


PIECES = [
    *"\"'“”„«»‹›‘’,=*#:-  aé7",
    "force",
    "secret",
    "hidden",
    "vs",
    "all",
    "heroes",
    "1d3",
    "2 tours",
    "Orc",
]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).map(str.strip).filter(fold)


@given(st.text(max_size=12).map(tidy) | NAMES)
def test_a_quoted_text_is_one_word(text):
    assert [(token.key, token.text) for token in tokenise(f"{quote(text)} k={quote(text)} x")] == [
        (None, text),
        ("k", text),
        (None, "x"),
    ]


@settings(max_examples=120)
@given(NAMES, NAMES)
@example("force", "secret")
@example("1d3", "7")
@example("a,b", "a")
def test_any_name_and_text_read_back_from_a_built_line(name, text):
    assume(fold(name) != fold(text))
    fight = Fight(f"add {quote(name)} hidden | add 1 {quote(text)}", "cof")
    assume(len(set(map(fold, names(fight))) & {fold(name), fold(text)}) == 2)
    first, second = fight.state.combatants.values()
    assert (first.name, second.name, first.hidden) == (name, text, True)
    assert arguments(fight, f"hide {naming(second, first)}")["who"] == [second, first]
    assert arguments(fight, f"act x by={naming(first)}")["by"] == [first]
    args = arguments(fight, f"effect {naming(first)} {quote(text, always=True)} 3")
    assert (args["who"], args["what"], args["rounds"], args["secret"]) == ([first], text, 3, False)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("time", "told"),
    [
        *((time, "2 rounds") for time in ("2 tours", "2 rodadas", "for 2 rounds", "2 Turns", "2r", "for 2")),
        *((time, "2 rounds") for time in ("pendant deux tours", "por duas rodadas", "2\u00a0rounds")),
        ("1d4 rounds dice=3", "3 rounds"),
        ("1d4 + 1 minutes dice=3", "4 min"),
        ("30 segundos", "30 s"),
        ("for an hour", "1 h"),
        ("1 h 30", "1 h 30 min"),
        ("durante 2 dias secret", "48 h"),
        ("1 semaine", "168 h"),
    ],
)
def test_an_effect_lasts_for_a_time_in_any_unit(game, time, told):
    fight = Fight(f"add 2 Orc | effect Orc 1 bien gris {time}", game)
    assert fight.log().splitlines()[-1] == f"Orc 1: bien gris for {told}"
    assert fight.who("Orc 1").effect("bien gris").ends


@pytest.mark.parametrize(("game", "rounds"), [("ultenor", 6), ("cof", 2), ("jeitinho", 2)])
def test_a_turno_is_the_games_own(game, rounds):
    assert Fight("add Orc | effect Orc cego de raiva 2 turnos", game).log().endswith(f"for {rounds} rounds")


def test_a_save_recurs_in_any_unit():
    assert Fight("add Orc | effect Orc gris every=1 turno").who("Orc").effect("gris").every == 3


def test_a_timed_condition_is_the_condition_and_ends_on_time():
    fight = Fight("add Orc | effect Orc ralenti 2 tours | effect Orc gris 8 h | wait 1 tour", "cof")
    assert fight["Orc"]["effects"] == ["ralenti", "gris"]
    assert fight.do("wait 1 tour")["Orc"]["effects"] == ["gris"]
    assert fight.do("wait 8h")["Orc"]["effects"] == []


@pytest.mark.parametrize(
    "text", ["aura 3 m", "brûlure 1d6", "gris 2 lunes", "2 rounds", "2 tours de gris", "gris (2 tours)"]
)
def test_the_log_says_when_a_figure_is_no_timer(text):
    fight = Fight(f"add Orc | effect Orc {text}", "cof")
    assert fight["Orc"]["effects"] == [text]
    assert f"“{text}” is taken as text, with no timer" in fight.log()


def test_what_only_looks_like_a_time_stays_text():
    fight = Fight('add Orc | effect Orc "gris 2 tours" | effect Orc bonus FOR 2', "cof")
    assert fight.log(last=2) == "Orc: gris 2 tours\nOrc: bonus FOR for 2 rounds"


@pytest.mark.parametrize(("time", "rounds"), [("3", 3), ("3 tours", 3), ("1 min", 6)])
def test_a_spell_lasts_for_a_time_in_any_unit(time, rounds):
    assert arguments(Fight("add Orc", "cof"), f"cast 1 Orc effect=ralenti rounds={time}")["rounds"] == rounds


def test_a_like_creature_may_have_a_longer_name():
    assert 'like="Gobelin des ronces" gives the sheet' in Fight("add 8 Goblin", "cof").log()

import pytest

from tests.fights import english
from tests.viewers import at_table, see_table
from ultenor_tui.core.errors import Malformed
from ultenor_tui.exchange.settings import Settings, read_settings
from ultenor_tui.ui.terminal.abilities import terminal_of
from ultenor_tui.ui.themes import load_theme, theme_files
from ultenor_tui.ui.viewer import Terminal

DECORATION = {"border", "floor"}


def own_theme(home, text):
    (home / "themes").mkdir(parents=True, exist_ok=True)
    (home / "themes" / "mine.toml").write_text(text, encoding="utf-8")


def contrast(style):
    def luminance(colour):
        parts = [
            c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.triplet.normalized
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]

    darker, lighter = sorted([luminance(style.color), luminance(style.bgcolor)])
    return (lighter + 0.05) / (darker + 0.05)


def test_every_shipped_theme_has_every_ink():
    assert len({frozenset(load_theme(name).inks) for name in theme_files()}) == 1


@pytest.mark.parametrize(
    ("name", "least"), [("ember", 4.5), ("parchment", 4), ("colour-blind", 4.5), ("contrast", 7)]
)
def test_text_stands_out_from_its_background(name, least):
    theme = load_theme(name)
    assert {ink for ink in theme.inks.keys() - DECORATION if contrast(theme.style(ink)) < least} == set()


def test_a_users_theme_changes_only_what_it_names(home):
    own_theme(home, 'base = "parchment"\n[inks]\nHeroes = "bold #112233"')
    theme = load_theme("mine")
    assert theme.style("heroes").color.name == "#112233"
    assert theme.style("foes") == load_theme("parchment").style("foes")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[inks]\nheros = "red"', "Did you mean “heroes”"),
        ('[inks]\nfoes = "blod"', "“blod”"),
        ("base = 3", "base"),
    ],
)
def test_a_mistake_in_a_theme_is_named(home, text, cause):
    own_theme(home, text)
    with pytest.raises(Malformed) as refusal:
        load_theme("mine")
    assert "mine.toml" in english(refusal.value.reason)
    assert cause in english(refusal.value.reason)


def test_a_broken_theme_does_not_keep_the_app_from_opening():
    viewer = see_table(settings=Settings(theme="gone"))
    assert viewer.viewer.theme.name == "ember"
    assert "no theme “gone”" in viewer.footer


def test_choices_take_effect_at_once_and_are_remembered(tmp_path):
    path = tmp_path / "settings.toml"
    viewer = see_table("add Ana | add Orc | start", settings_path=path)
    viewer.type("theme parchment").type("bind next f5").type("language fr").type("ascii on")
    assert viewer.viewer.theme.name == "parchment"
    assert "Journal" in viewer.text
    assert read_settings(path) == Settings("fr", "parchment", ascii=True, keys={"next": "f5"})

    viewer = see_table("add Ana init=9 | add Orc init=1 | start", settings=read_settings(path))
    assert viewer.press("n").fight.active == "Ana"
    assert viewer.press("f5").fight.active == "Orc"
    assert "F5 next" in viewer.footer


def test_taking_a_key_says_who_lost_it():
    viewer = at_table().type("bind roll u")
    assert "“undo” now has no key" in viewer.footer
    assert "u undo" in viewer.type("bind roll").footer


@pytest.mark.parametrize(
    ("environment", "terminal", "theme"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "pt_BR.UTF-8"}, Terminal(), "ember"),
        ({"TERM": "tmux-256color", "LC_ALL": "C", "LANG": "en_US.UTF-8"}, Terminal(256, False), "ember"),
        ({"TERM": "screen", "COLORTERM": "truecolor", "LANG": "C"}, Terminal(256, False), "ember"),
        ({"TERM": "linux", "LANG": "fr_FR.UTF-8"}, Terminal(16, False), "terminal"),
        ({"TERM": "xterm", "NO_COLOR": "1", "LANG": "C.UTF-8"}, Terminal(0, True), "mono"),
    ],
)
def test_the_look_suits_the_terminal(environment, terminal, theme):
    assert terminal_of(environment) == terminal
    assert at_table(terminal=terminal).viewer.theme.name == theme

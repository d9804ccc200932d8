"""No screen sends a terminal anything that it cannot show."""

import re

import pytest

from tests.shells import ultenor
from tests.terminals import ULTENOR, Terminal
from ultenor_tui.ui.terminal.abilities import terminal_of

READY = "? help"
FIGHT = "add João side=heroes init=9 at=10,10\nadd 30 Orc at=30,30\nstart\nsay Œil « 竜 »"
# Each is some keys, and a word of the screen that they bring. The palette and help have scrollbars.
TOUR = (
    ("", "Your saves"), ("L", "Found"), ("\x1b", "Your saves"), ("\r", READY), ("a", "Esc cancel"),
    ("\x1b?", "Help"), ("\x1bK", "Your settings"), ("\x1bl", "Esc close"), ("\x1b:simulate 1\r", "Forecast"),
    ("\x1b\x10", "Search every"), ("\x1bv", "play"), ("q:theme parchment\r:say hush", "hush"),
)  # fmt: skip
ATTRIBUTES = r"[0-9]"
SIXTEEN = rf"{ATTRIBUTES}|[34][0-79]|(9|10)[0-7]"


def codes_on_tour(**environment):
    ultenor("run", "fight", given=FIGHT)
    with Terminal(*ULTENOR, size=(80, 24), **environment) as terminal:
        terminal.wait_for("fight ")
        for keys, word in TOUR:
            terminal.screen.reset()
            terminal.send(keys, "\x0c").wait_for(word).cost(first=0.02, quiet=0.02)
        assert terminal.send("\x03").wait_for_exit() == 0
    styles = b";".join(re.findall(rb"\x1b\[([\d;]+)m", terminal.received)).decode()
    return set(re.findall(r"[34]8;2(?:;\d+){3}|[34]8;5;\d+|\d+", styles)), terminal.received


def outside(pattern, codes):
    return {code for code in codes if not re.fullmatch(pattern, code)}


def test_no_color_gets_no_colour_whatever_the_theme():
    codes, received = codes_on_tour(NO_COLOR="1")
    assert {"1", "7"} <= codes and not outside(ATTRIBUTES, codes)
    assert "João".encode() in received


def test_a_plain_terminal_in_the_c_locale_gets_ascii_and_16_colours():
    codes, received = codes_on_tour(TERM="xterm", COLORTERM="", LANG="C")
    assert outside(ATTRIBUTES, codes) and not outside(SIXTEEN, codes)
    assert received.isascii() and b"Joao" in received


def test_gnu_screen_gets_256_colours_whatever_it_has_inherited():
    codes, _received = codes_on_tour(TERM="screen.xterm-256color", COLORTERM="truecolor", STY="1.pts-0.host")
    assert outside(SIXTEEN, codes) and not outside(rf"{SIXTEEN}|[34]8;5;\d+", codes)


@pytest.mark.parametrize(
    ("environment", "colours"),
    [
        ({"TERM": "screen"}, 256),
        ({"TERM": "screen-256color"}, 256),
        ({"TERM": "xterm-256color", "STY": "1.host"}, 256),
        ({"TERM": "screen-256color", "STY": "1.host", "TMUX": "/socket"}, 256),
        ({"TERM": "screen-256color", "TMUX": "/socket"}, 2**24),
        ({"TERM": "tmux-256color"}, 2**24),
    ],
)
def test_colorterm_is_believed_in_tmux_but_not_in_gnu_screen(environment, colours):
    assert terminal_of(environment | {"COLORTERM": "truecolor"}).colours == colours

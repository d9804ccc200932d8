"""Bytes as keys, whatever the terminal sends and however the line cuts it up."""

import random

import pytest
from textual import events

from tests.viewers import see_table
from ultenor_tui.ui.terminal.keyboard import Keyboard
from ultenor_tui.ui.terminal.keys import keys_in


def messages(*pieces, most=64):
    keyboard, found = Keyboard(), []
    for piece in pieces:
        keyboard.feed(piece if isinstance(piece, bytes) else piece.encode())
        while keyboard.has_more:
            found += keyboard.read(most)
    if keyboard.patience:
        found += keyboard.give_up()
    assert (keyboard.backlog, keyboard.patience) == (0, None)
    return found


def keys(*pieces):
    found = []
    for message in messages(*pieces):
        if isinstance(message, events.Key):
            found += keys_in(message)
        elif isinstance(message, events.Paste):
            found.append(("paste", message.text))
    return found


@pytest.mark.parametrize(
    "sequence",
    [
        "[:u", "[1:;:A", "[99999999999u", "[1114112u", "[55296u", "[0;1;99999999999999999999u",
        "[0;;27u", "[?1;2c",
        "[>0;276;0c", "[999z", "[;;;;;;;;m", "[<0;0;0M", "[<1;2M", "[48;0;0;0;0t", "[12;40R", "[201~",
        "[M !!", "[?2048;2$y", "[" + "1;" * 500 + "q", "[" + "9" * 5000 + "u", "OZ", "[97;1:3u",
        "[57453u", "[57453;1:1u", "[57449;3u", "[57500u", "[0u",
    ],
    ids=lambda sequence: sequence[:20],
)  # fmt: skip
def test_a_sequence_that_is_malformed_or_is_no_key_types_nothing(sequence):
    typed = [key for key in keys(f"a\x1b{sequence}b") if len(key) == 1 or key in ("escape", "enter")]
    assert typed == ["a", "b"]


def test_what_wezterm_adds_to_a_key_does_not_change_it():
    with_altgr = "\x1b[57453u\x1b[223::115;;223u\x1b[223::115;1:3u\x1b[57453;1:3u"
    assert keys(with_altgr, "\x1b[13;1;13u\x1b[112;5;112u") == ["ß", "enter", "ctrl+p"]


def test_a_broken_sequence_does_not_swallow_the_key_after_it():
    assert keys("\x1b[1;\x1b[A\x1b[12\r\x1b[3;") == ["up", "enter"]


def test_a_long_commit_from_an_input_method_arrives_whole():
    text = "竜の巣\u3000へようこそ\u00a0João\u200d" * 40
    assert keys("\x1b[0;;" + ":".join(str(ord(each)) for each in text) + "u") == list(text)
    assert keys(text) == list(text)


@pytest.mark.parametrize("left", ["[1;3D", "[1;9D", "[1;33D", "[1;3:1D", "[1;131D", "b", "\x1b[D", "\x1bOD"])
def test_alt_and_an_arrow_is_one_key(left):
    right = left.replace("D", "C").replace("b", "f")
    assert keys(f"\x1b{left}" * 2, f"\x1b{right}") == ["alt+left", "alt+left", "alt+right"]


@pytest.mark.parametrize(
    "sequence", ["[1;3A", "\x1b[B", "[1;4D", "[1;7C", "[3;3~", "[1;3H", "\x7f", "[113;3u"]
)
def test_no_key_with_alt_is_taken_for_escape(sequence):
    (key,) = keys(f"\x1b{sequence}")
    assert "+" in key


def test_escape_typed_ahead_is_escape_whatever_follows():
    for key in "1-:?qQ é":
        assert keys(f"a\x1b{key}") == ["a", "escape", key]
    assert keys("a\x1b\x1b[D\x1b\r\x1b\x1b") == ["a", "escape", "left", "escape", "enter", "escape", "escape"]
    assert keys("\x1b[") == ["escape", "["]


def test_amid_other_keys_a_macs_word_key_moves_the_caret_only_where_there_is_one():
    narrator = see_table("add Ana | start").post(*messages("iRed Wolf\x1bb\x1bbOld \x1bfDire \r"))
    assert "Old Red Dire Wolf" in narrator.fight.log()
    assert "Levels" in narrator.post(*messages("o\x1bf")).text


def test_latin_1_is_understood_even_as_the_last_byte():
    assert keys(b"Jo\xe3o Z\xe9") == list("João Zé")


def test_where_the_line_cuts_makes_no_difference():
    data = "é\x1b[A\x1bOP\x1b[[B\x1b[3$\x1b[200~a\x1b[Ab\r\nç\x1b[201~\x1b[97;2;65u\x1b[27u\r".encode()
    whole = ["é", "up", "f1", "f2", "shift+delete", ("paste", "a\x1b[Ab\r\nç"), "A", "escape", "enter"]
    for cut in range(len(data)):
        assert keys(data[:cut], data[cut:]) == whole


def test_a_paste_that_never_ends_is_still_a_paste():
    assert keys("\x1b[200~quit\r") == [("paste", "quit\r")]


def test_the_mouse_is_reported():
    down, up = messages("\x1b[<0;5;3M\x1b[<0;6;3m")
    assert (type(down), down.x, down.y, type(up), up.x) == (events.MouseDown, 4, 2, events.MouseUp, 5)


def test_after_any_noise_keys_still_arrive():
    chance = random.Random(1)
    parts = [
        *(bytes([each]) for each in b"[O0129;:<?$~uMmtRA\xe9\xff\0"),
        b"\x1b",
        b"\x1b[",
        b"\x1b[",
        b"1114112",
    ]
    for _ in range(500):
        noise = b"".join(chance.choices(parts, k=20))
        assert keys(noise, "\x1b[Ax")[-2:] == ["up", "x"], noise

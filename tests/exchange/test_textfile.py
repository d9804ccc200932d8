import os
import unicodedata

import pytest

from ultenor_tui.core.errors import Malformed
from ultenor_tui.exchange.textfile import decode, read_text, read_toml

TEXT = "João’s café\nsecond line\n"


def refusal(read, path, limit=1000):
    with pytest.raises(Malformed) as caught:
        read(path, limit)
    reason = caught.value.reason
    assert reason.args["file"] == str(path)
    return reason.key.format(**reason.args)


def saved(tmp_path, content):
    path = tmp_path / "party.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_reads_the_same(tmp_path, encoding, line_end):
    assert read_text(saved(tmp_path, TEXT.replace("\n", line_end).encode(encoding)), 1000) == TEXT


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize(
    "words",
    ["Épée", "Bête féroce", "Dragão", "Força", "Espírito", "Múmia", "Líder", "Chèvre à cornes", "Fantôme"],
)
def test_a_code_page_is_told_by_its_words(encoding, words):
    assert decode(f"nom\n{words};1\n".encode(encoding)) == f"nom\n{words};1\n"


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
@pytest.mark.parametrize("words", ["Garde d’honneur", "L’OGRE", "Orc’s cœur", "« Œil » – 2", "“Boss”…"])
def test_punctuation_is_not_taken_for_accents(encoding, words):
    assert decode(words.encode(encoding)) == words


def test_accents_are_composed():
    assert decode(unicodedata.normalize("NFD", TEXT).encode()) == TEXT


def test_lines_from_two_editors_each_keep_their_accents():
    assert decode(TEXT.encode() + TEXT.encode("cp1252")) == TEXT * 2


def test_what_is_not_a_text_file_is_refused_with_the_cause(tmp_path):
    assert "no file" in refusal(read_text, tmp_path / "absent")
    assert "folder" in refusal(read_text, tmp_path)
    assert "not a text file" in refusal(read_text, saved(tmp_path, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))
    assert "cannot be read" in refusal(read_text, tmp_path / ("long" * 100))


def test_the_limit_is_exact(tmp_path):
    assert read_text(saved(tmp_path, "x" * 1000), 1000) == "x" * 1000
    assert "limit is 1 kB" in refusal(read_text, saved(tmp_path, "x" * 1001))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_for_a_writer(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not an ordinary file" in refusal(read_text, tmp_path / "pipe")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("a = “Orc”", "Orc"),
        ('a = "Orc”', "Orc"),
        ("a = ‘Jeanne d’Arc’ # hers", "Jeanne d’Arc"),
        ("a = «\u00a0Loup\u00a0»", "Loup"),
        ("a = [“x”, “y”]", ["x", "y"]),
        ("a = “Bob “the Red” Smith”", "Bob “the Red” Smith"),
        ("a\u00a0=\u202f−2", -2),
        ('a = "say “hi”,\u00a0− now"', "say “hi”,\u00a0− now"),
        ("a = '''\n\"“x”\n'''", '"“x”\n'),
        ("# it's “fine\na = 1", 1),
    ],
)
def test_toml_forgives_a_word_processor_and_leaves_strings_alone(tmp_path, typed, value):
    assert read_toml(saved(tmp_path, typed), 1000) == {"a": value}


@pytest.mark.parametrize("broken", ["b = Orc\nc = 1", "a = 2\n", "b = [1,\n", "b = “Orc\n"])
def test_a_toml_error_names_its_line(tmp_path, broken):
    assert "line 2: not valid TOML" in refusal(read_toml, saved(tmp_path, "a = 1\n" + broken))


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000, "a = " + "[" * 100 + "]" * 100, "a." * 4000 + "a = 1"],
    ids=["open", "shut", "key"],
)
def test_endless_nesting_is_refused(tmp_path, text):
    assert "nested" in refusal(read_toml, saved(tmp_path, text), 10_000)


def test_an_endless_number_is_refused(tmp_path):
    assert "64 bits" in refusal(read_toml, saved(tmp_path, "a = 0x" + "f" * 9000), 10_000)

from msgspec import json

from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Text, joined, private, without_private


def test_a_list_that_is_all_private_leaves_no_separator_behind():
    words = joined("Orc takes 1", joined(joined(private("RD 2")), private("3 dealt"), by=", "), by=" · ")
    assert Translator("en")(words) == "Orc takes 1 · RD 2, 3 dealt"
    assert Translator("en")(without_private(words)) == "Orc takes 1"


def test_a_part_that_is_false_is_left_out_so_that_the_words_can_be_saved():
    words = joined("hit", False, 0, private(False))
    assert words == joined("hit", 0, private(""))
    assert json.decode(json.encode(words), type=Text) == words

import pytest

from tests.fights import Fight
from ultenor_tui.api.verbs import Command
from ultenor_tui.core.dice import parse_dice
from ultenor_tui.runner.runner import NARRATOR

AWKWARD = ["long bow", 'the "Ox"', "a=b", "force", "secret", "vs", "#1", "Smith, John", "« sabre »", "3rd"]


def test_it_writes_words_then_pairs_and_flags_and_leaves_out_the_empty():
    fight = Fight("add Ana | add 2 Orc")
    ana, orcs = fight.who("Ana"), [fight.who("Orc 1"), fight.who("Orc 2")]
    attack = Command("attack", orcs, None, by=ana, with_="long bow", free=True, force=False, mod=0, react="")
    assert attack.line == 'attack "Orc 1","Orc 2" by=Ana with="long bow" free mod=0'
    assert attack.plus(by=[], with_=None, mod=-2).line == 'attack "Orc 1","Orc 2" free mod=-2'
    assert Command("place", ana, (24, 6)).line == "place Ana 24,6"


def test_a_keyword_is_not_quoted_and_goes_with_what_follows_it():
    test = Command("test", "vs", free=True)
    assert test.then("vs", 5).line == 'test "vs" vs 5 free'
    assert test.then("vs", None).line == 'test "vs" free'
    assert test.then("vs").unfinished == 'test free=yes "vs" vs '


def test_a_flag_of_an_unfinished_line_is_not_read_as_a_word():
    fight = Fight("add Ana | add Secret")
    line = Command("effect", fight.who("Ana"), secret=True).unfinished + "bad luck"
    args = fight.runner.understand(line, NARRATOR).args
    assert (args["who"], args["what"], args["secret"]) == ([fight.who("Ana")], "bad luck", True)


@pytest.mark.parametrize("text", AWKWARD)
def test_any_name_or_text_reads_back_as_it_was_given(text):
    fight = Fight().do(Command("add", text).line).do("add Ana")
    who = fight.who(text)
    call = fight.runner.understand(
        Command("attack", who, by=[who, fight.who("Ana")], with_=text).line, NARRATOR
    )
    assert (call.args["target"], call.args["by"], call.args["with"]) == ([who], [who, fight.who("Ana")], text)
    call = fight.runner.understand(Command("effect", who, text, 3).line, NARRATOR)
    assert (call.args["what"], call.args["rounds"], call.args["secret"]) == (text, 3, False)


def test_dice_are_written_bare_so_that_they_can_be_edited():
    assert Command("spare", bonus=parse_dice("1d6+2")).line == "spare bonus=1d6+2"

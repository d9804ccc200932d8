from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fights import Fight
from ultenor_tui.commands.completion import complete
from ultenor_tui.commands.verbs.adding import MOST_COMBATANTS
from ultenor_tui.commands.vocabulary import SHARED_VERBS
from ultenor_tui.core.errors import Refusal
from ultenor_tui.runner.runner import NARRATOR

SETUP = "add Ana side=heroes init=9 at=10,10 | add 2 Orc init=5 | start"
NAMES = ["Ana", "orc*", "orc1-2", "Orc 1", "all"]
KEYWORDS = ["force", "vs", "before", "end:", "by=", "dice=", "init=", "until="]
FIGURES = ["0", "1", "-1", "9" * 30, "2d6", "10,10"]
SCRAPS = [*NAMES, *KEYWORDS, *FIGURES, *'"“”=,*-#{²\t\n\x00\u0301\ud800', *" " * 15]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nxet", "There is no command “nxet”. Did you mean “next”?"),
        ("remove Anna", "Nobody here is called “Anna”. Did you mean “Ana”?"),
        ("remove Ana,Bob", "Nobody here is called “Bob”."),
        ("remove", "NAMES is missing. remove NAMES"),
        ("damage Ana", " is missing. For example: damage"),
        ("next forse", "“forse” is one word too many. Did you mean “force”?"),
        ("add 1000000 Orc", "“1000000” is not a whole number from 1 to 500."),
        ("add 498 Orc", "An encounter holds at most 500 combatants."),
        ('add "Orc', "A quotation mark is never closed."),
        ('add ""', "The text is empty."),
        ("add Orc sise=large", "“sise=” means nothing here. Did you mean “size”?"),
        (
            "add Orc size=larg",
            "size: “larg” is not one of: small, medium, large, huge. Did you mean “large”?",
        ),
        ("add Orc init=1 iniciativa=2", "“init=” is given twice."),
        ("add Orc side=", "“side=” needs a value."),
        ("set Ana", "Say what to set"),
        ("set orc* name=Grum", "Someone is already called “Grum”."),
        ("effect Ana wet 2 until=end:Ana", "not both"),
        ("effect Ana wet until=Ana", "until: “Ana” is not start:NAME or end:NAME."),
        ("reveal Ana", "That would change nothing for Ana."),
        pytest.param("note " + "x" * 9000, "A line holds at most 8000 characters.", id="a long line"),
    ],
)
def test_a_mistake_gets_one_clear_message_and_changes_nothing(line, message):
    assert message in Fight(SETUP).refused(line)


@settings(max_examples=300)
@given(st.sampled_from([verb.name for verb in SHARED_VERBS]), st.lists(st.sampled_from(SCRAPS), max_size=8))
def test_any_line_is_completed_and_then_done_or_refused(verb, scraps):
    fight, line = Fight(SETUP), f"{verb} {''.join(scraps)}"
    steps = fight.state.step
    assert complete(fight.runner.vocabulary, line, fight.runner.context(NARRATOR)).start <= len(line)
    with suppress(Refusal):
        steps += bool(fight.runner.submit(line).step)
    assert fight.state.step == steps


def test_a_full_encounter_plays_a_round():
    fight = Fight(f"add {MOST_COMBATANTS} Orc | start")
    assert len({who.label for who in fight.state.combatants.values()}) == MOST_COMBATANTS
    fight.do("next\n" * MOST_COMBATANTS)
    assert (fight.state.round, fight.state.active) == (2, fight.state.order[0])
    assert "at most 500" in fight.refused("add Orc")

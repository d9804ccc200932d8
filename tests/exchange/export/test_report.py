import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.exchange.export.ambush import HOSTILE, ambush, recorded
from tests.fights import Fight, english
from ultenor_tui.exchange.export.report import as_markdown, report

markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def report_of(fight, audience="narrator"):
    return report(recorded(fight, audience), english)


def test_it_tells_the_fight_round_by_round():
    text = report_of(ambush())
    headings = [line.lstrip("# ") for line in text.splitlines() if line.startswith("#")]
    assert headings == ["Ruined wall", "Setting up", "Round 1", "Round 2", "Final state", "Luck"]
    assert "- **Turn: João**\n  - *“Who goes there?”*\n" in text
    assert "*Note: The key is under the mat* (secret)" in text
    assert markdown.render(text).count("<table>") == 2
    assert any(line.startswith("| Orc") and "fled" in line and "hexed" in line for line in text.splitlines())


def test_the_final_state_tells_what_the_fight_changed_even_down_to_nothing():
    fight = Fight("add Ana side=heroes mana=9 | add Orc | set Ana mana=4 | start | set Ana mana=0")
    rows = {line.split()[1]: line for line in report_of(fight).splitlines() if line.startswith("|")}
    assert "Maná 4 → 0" in rows["Ana"]
    assert "Maná" not in rows["Orc"]
    assert report_of(fight.do("set Orc mana=1"), "players").count("→") == 1


def test_undone_steps_are_left_out_and_retracted_ones_struck():
    text = report_of(Fight("add Orc | say Never said | undo | effect Orc dazzled | retract 2"))
    assert "Never said" not in text
    assert any("dazzled" in line and line.endswith("~~ (taken back)") for line in text.splitlines())


def assert_reads_as_itself(text):
    for template, depth in (("- {}", 3), ("## {}", 1), ("| {} |\n|-|", 4)):
        tokens = markdown.parse(template.format(as_markdown(text)))
        assert [(child.type, child.content) for child in tokens[depth].children] == [("text", text.strip())]


@pytest.mark.parametrize("text", HOSTILE)
def test_markup_stays_text(text):
    assert_reads_as_itself(text)
    assert "<" not in as_markdown(text)


@given(st.text("a1 .)(-+=#*_`~[]!<>&;|\\:/", min_size=1, max_size=8).filter(str.strip))
def test_any_punctuation_stays_text(text):
    assert_reads_as_itself(text)

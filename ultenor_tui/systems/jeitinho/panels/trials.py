"""The test screen: who, what and how hard, with the exact chance of each level of success."""

from ultenor_tui.core.panels import Button, Cell, Inputs, Page, Panel, Pick, Row, Section, naming
from ultenor_tui.core.text import Words, _, joined
from ultenor_tui.core.verbs import quote
from ultenor_tui.core.view import View
from ultenor_tui.core.working import describe_odds, percent
from ultenor_tui.systems.jeitinho.abilities import abilities
from ultenor_tui.systems.jeitinho.checks import EDGES, SUCCESSES, Check, Grade, with_edge
from ultenor_tui.systems.jeitinho.panels.picking import able, notice, pick_row, picked
from ultenor_tui.systems.jeitinho.trials import check_for

_EDGE_FLAGS = {"": 0, "advantage": 1, "disadvantage": -1}


def build(view: View, inputs: Inputs) -> Page:
    everyone = able(view)
    if not everyone:
        return notice(_("There is nobody to test."))
    who = picked(inputs, "who", everyone, view.state.current)
    known, flag = abilities(who), inputs.get("edge", "")
    ability = next((each for each in known if each.name == inputs.get("what")), known[0])
    grade = Grade[inputs.get("level", Grade.NORMAL.name)]

    def check(level: Grade = grade, what: int = known.index(ability)) -> Check:
        return with_edge(check_for(view.state, who, known[what], level), _EDGE_FLAGS[flag])

    what_rows = tuple(
        Row(
            (each.name, str(each.value), percent(check(what=place).chance)),
            Pick("what", each.name, each == ability),
        )
        for place, each in enumerate(known)
    )
    level_rows = tuple(
        Row(
            (level.label, f"≤{check(level).needed}", percent(check(level).chance)),
            Pick("level", level.name, level is grade),
        )
        for level in SUCCESSES
    )
    flags = [each for each in _EDGE_FLAGS if each != "advantage" or view.audience == "narrator"]
    edge_rows = tuple(Row((_edge_label(each),), Pick("edge", each, each == flag)) for each in flags)
    start = f"test {naming(who)} {quote(ability.name)}"
    level = f"vs {grade.label}" if grade is not Grade.NORMAL else ""
    return Page(
        (
            Section(_("What"), what_rows),
            Section(_("Who"), tuple(pick_row("who", each, who) for each in everyone), column=1),
            Section(_("Level needed"), level_rows, column=2),
            Section(_("Dice"), edge_rows, column=2),
        ),
        (
            Button("enter", _("roll"), " ".join(filter(None, (start, level, flag))), closes=True),
            Button(
                "v", _("against a rival or a DT"), " ".join(filter(None, (start, flag, "vs "))), True, True
            ),
        ),
        (Cell(joined(check().title, describe_odds(check().odds()), by=": "), "strong"),),
    )


def _edge_label(flag: str) -> Words:
    return EDGES.get(_EDGE_FLAGS[flag]) or _("one die")


PANEL = Panel("tests", _("Test"), build, "t", _("test"), ("testes", "jets"), for_players=True)

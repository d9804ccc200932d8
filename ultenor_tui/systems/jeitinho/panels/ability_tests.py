"""The test screen: who, what and how hard, with the exact chance of each level of success."""

from ultenor_tui.api.dice import describe_odds, percent
from ultenor_tui.api.panels import Button, Cell, Inputs, Page, Panel, Pick, Row, Section, View
from ultenor_tui.api.sheets import ODDS
from ultenor_tui.api.verbs import naming, quote
from ultenor_tui.api.words import _, joined
from ultenor_tui.systems.jeitinho.panels.parts import able, notice, pick_row, picked
from ultenor_tui.systems.jeitinho.rules.abilities import Ability, abilities
from ultenor_tui.systems.jeitinho.rules.ability_tests import check_for
from ultenor_tui.systems.jeitinho.rules.checks import EDGES, SUCCESSES, Check, Grade, with_edge

_EDGE_FLAGS = {"": 0, "advantage": 1, "disadvantage": -1}


def build(view: View, inputs: Inputs) -> Page:
    everyone = able(view)
    if not everyone:
        return notice(_("Nobody is here yet. Press Esc, then i to add someone."))
    who = picked(inputs, "who", everyone, view.state.current)
    known, flag = abilities(who), inputs.get("edge", "")
    ability = next((each for each in known if each.name == inputs.get("what")), known[0])
    grade = Grade[inputs.get("level", Grade.NORMAL.name)]
    narrates = view.audience == "narrator"
    shows_odds = narrates or ODDS.of(view.state) == "shown"

    def check(what: Ability, level: Grade) -> Check:
        return with_edge(check_for(view.state, who, what, level), _EDGE_FLAGS[flag])

    def what_row(each: Ability) -> Row:
        chance = percent(check(each, grade).chance) if shows_odds else ""
        return Row((each.name, str(each.value), chance), Pick("what", each.name, each == ability))

    def level_row(level: Grade) -> Row:
        needed, chance = check(ability, level).needed, check(ability, level).chance
        return Row((level.label, f"≤{needed}", percent(chance)), Pick("level", level.name, level is grade))

    start, odds = f"test {naming(who)} {quote(ability.name)}", check(ability, grade).odds()
    line = _line(start, "" if grade is Grade.NORMAL else f"vs {grade.label}", flag)
    sections = [
        Section(_("What"), tuple(map(what_row, known))),
        Section(_("Who"), tuple(pick_row("who", each, who) for each in everyone), column=1),
    ]
    buttons = [Button("enter", _("roll"), line, closes=True)]
    if narrates:
        sections += [Section(_("Level needed"), tuple(map(level_row, SUCCESSES)), column=2), _edges(flag)]
        buttons.append(
            Button("v", _("against a rival or a DT"), _line(start, flag, "vs "), edits=True, closes=True)
        )
    headline = Cell(joined(odds.title, describe_odds(odds) if shows_odds else "", by=": "), "strong")
    return Page(tuple(sections), tuple(buttons), (headline,))


def _line(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _edges(chosen: str) -> Section:
    rows = (
        Row((EDGES.get(edge) or _("one die"),), Pick("edge", flag, flag == chosen))
        for flag, edge in _EDGE_FLAGS.items()
    )
    return Section(_("Dice"), tuple(rows), column=2)


PANEL = Panel("tests", _("Test"), build, "t", _("test"), for_players=True)

"""The test screen: who, what and how hard, with the exact chance of each level of success."""

from ultenor_tui.api.dice import describe_odds, percent
from ultenor_tui.api.panels import (
    NOBODY,
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Pick,
    Row,
    Section,
    View,
    pick_rows,
    picked,
)
from ultenor_tui.api.sheets import ODDS
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _, joined
from ultenor_tui.systems.jeitinho.rules.abilities import Ability, abilities
from ultenor_tui.systems.jeitinho.rules.ability_tests import check_for
from ultenor_tui.systems.jeitinho.rules.checks import EDGES, SUCCESSES, Check, Grade, with_edge

_EDGE_FLAGS = {"": 0, "advantage": 1, "disadvantage": -1}


def build(view: View, inputs: Inputs) -> Page:
    everyone = [who for who in view.lineup if not who.out and view.knows(who)]
    if not everyone:
        return NOBODY
    who = picked(inputs, "who", everyone, view.state.current)
    known, flag = abilities(who), inputs.get("edge", "")
    ability = next((each for each in known if each.name == inputs.get("what")), known[0])
    grade, edge = Grade[inputs.get("level", Grade.NORMAL.name)], _EDGE_FLAGS[flag]
    narrates = view.audience == "narrator"
    shows_odds = narrates or ODDS.of(view.state) == "shown"

    def check(what: Ability, level: Grade) -> Check:
        return with_edge(check_for(view.state, who, what, level), edge)

    def what_row(each: Ability) -> Row:
        chance = percent(check(each, grade).chance) if shows_odds else ""
        return Row((each.name, str(each.value), chance), Pick("what", each.name, each == ability))

    def level_row(level: Grade) -> Row:
        needed, chance = check(ability, level).needed, check(ability, level).chance
        return Row((level.label, f"≤{needed}", percent(chance)), Pick("level", level.name, level is grade))

    test = Command("test", who, ability.name, advantage=edge > 0, disadvantage=edge < 0)
    line = test.then("vs", None if grade is Grade.NORMAL else grade.label).line
    odds = check(ability, grade).odds()
    sections = [
        Section(_("What"), tuple(map(what_row, known))),
        Section(_("Who"), pick_rows("who", everyone, who), column=1),
    ]
    buttons = [Button("enter", _("roll"), line, closes=True)]
    if narrates:
        sections += [Section(_("Level needed"), tuple(map(level_row, SUCCESSES)), column=2), _edges(flag)]
        versus = test.then("vs").unfinished
        buttons.append(Button("v", _("against a rival or a DT"), versus, edits=True, closes=True))
    headline = Cell(joined(odds.title, describe_odds(odds) if shows_odds else "", by=": "), "strong")
    return Page(tuple(sections), tuple(buttons), (headline,))


def _edges(chosen: str) -> Section:
    rows = (
        Row((EDGES.get(edge) or _("one die"),), Pick("edge", flag, flag == chosen))
        for flag, edge in _EDGE_FLAGS.items()
    )
    return Section(_("Dice"), tuple(rows), column=2)


PANEL = Panel("tests", _("Test"), build, "t", _("test"), for_players=True)

"""The test screen: who, what and how hard, with the exact chance of each level of success."""

from ultenor_tui.api.dice import brief_odds, describe_odds, percent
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
    choose_testers,
    dice_buttons,
    step_buttons,
)
from ultenor_tui.api.sheets import ODDS
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _, joined
from ultenor_tui.systems.jeitinho.rules.ability_tests import check_for
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import Ability, abilities, ability_of
from ultenor_tui.systems.jeitinho.rules.rolls.checks import EDGES, SUCCESSES, Check, Grade, with_edge

_EDGE_FLAGS = {"": 0, "advantage": 1, "disadvantage": -1}


def build(view: View, inputs: Inputs) -> Page:
    everyone = [who for who in view.lineup if not who.out and view.knows(who)]
    if not everyone:
        return NOBODY
    party = choose_testers(view, inputs, everyone, column=1)
    who, others = party.members[0], party.members[1:]
    known, flag = _shared_abilities(who, others), inputs.get("edge", "")
    ability = next((each for each in known if each.name == inputs.get("what")), known[0])
    grade, edge = Grade[inputs.get("level", Grade.NORMAL.name)], _EDGE_FLAGS[flag]
    narrates = view.audience == "narrator"
    shows_odds = narrates or ODDS.of(view.state) == "shown"

    def own_check(tester: Combatant, what: Ability, level: Grade) -> Check:
        return with_edge(check_for(view.state, tester, ability_of(tester, what.name), level), edge)

    def check(what: Ability, level: Grade) -> Check:
        """That of whoever has the least chance."""
        return min((own_check(each, what, level) for each in party.members), key=lambda each: each.chance)

    def what_row(each: Ability) -> Row:
        chance = percent(check(each, grade).chance) if shows_odds else ""
        return Row(
            (each.name, "" if others else str(each.value), chance), Pick("what", each.name, each == ability)
        )

    def level_row(level: Grade) -> Row:
        needed, chance = check(ability, level).needed, check(ability, level).chance
        return Row((level.label, f"≤{needed}", percent(chance)), Pick("level", level.name, level is grade))

    test = Command("test", party.named, ability.name, advantage=edge > 0, disadvantage=edge < 0)
    whole = test.then("vs", None if grade is Grade.NORMAL else grade.label)
    odds = check(ability, grade).odds()
    sections = [
        Section(_("What"), tuple(map(what_row, known))),
        party.section,
    ]
    buttons = [Button("enter", _("roll"), whole.line, closes=True)]
    if narrates:
        sections += [Section(_("Level needed"), tuple(map(level_row, SUCCESSES)), column=2), _edges(flag)]
        buttons += [*dice_buttons(whole, party.members), *party.buttons]
        buttons += step_buttons("level", _("difficulty"), (each.name for each in SUCCESSES), grade.name)
        versus = test.then("vs").unfinished
        buttons.append(Button("v", _("against a rival or a DT"), versus, edits=True, closes=True))
    headline = joined(odds.title, describe_odds(odds) if shows_odds else "", by=": ")
    if others:
        chances = (
            joined(each, brief_odds(own_check(each, ability, grade).odds()), by=" ") for each in party.members
        )
        headline = joined(ability.name, joined(*chances), by=": ")
    return Page(tuple(sections), tuple(buttons), (Cell(headline, "strong"),))


def _shared_abilities(who: Combatant, others: list[Combatant]) -> list[Ability]:
    theirs = [{each.name for each in abilities(other)} for other in others]
    return [each for each in abilities(who) if all(each.name in names for names in theirs)]


def _edges(chosen: str) -> Section:
    rows = (
        Row((EDGES.get(edge) or _("one die"),), Pick("edge", flag, flag == chosen))
        for flag, edge in _EDGE_FLAGS.items()
    )
    return Section(_("Dice"), tuple(rows), column=2)


PANEL = Panel("tests", _("Test"), build, "t", _("test"), for_players=True)

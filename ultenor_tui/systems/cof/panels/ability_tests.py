"""The test screen: who, which ability and how hard, with the chance at each difficulty."""

from ultenor_tui.api.dice import Odds, brief_odds, describe_odds, number_needed, percent
from ultenor_tui.api.panels import (
    NOBODY,
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Row,
    Section,
    Switch,
    Testers,
    View,
    choose_testers,
    dice_buttons,
    step_buttons,
    switched,
)
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, joined, signed
from ultenor_tui.systems.cof.panels.parts import choice_row
from ultenor_tui.systems.cof.rules.ability_tests import ability_check, from_training
from ultenor_tui.systems.cof.rules.rolls.bonuses import against
from ultenor_tui.systems.cof.sheet.figures import ABILITIES, DIFFICULTIES
from ultenor_tui.systems.cof.sheet.sheet import Sheet


def build(view: View, inputs: Inputs) -> Page:
    state = view.state
    everyone = [who for who in view.lineup if not who.out]
    if not everyone:
        return NOBODY
    party = choose_testers(view, inputs, everyone, column=2)
    who, is_alone = party.members[0], len(party.members) == 1
    ability, difficulty = inputs.get("ability", ABILITIES[0]), int(inputs.get("difficulty", 10))
    voies = (Sheet(who).voies or {}) if is_alone else {}
    voie = inputs["voie"] if inputs.get("voie") in voies else None
    have_turn = all(map(state.has_turn, party.members))
    is_action = switched(inputs, "action") and have_turn

    def odds(of: Combatant, at: int) -> Odds:
        return ability_check(state, of, ability, against(at), *from_training(of, voie, None)).odds()

    def worst(at: int) -> Odds:
        return min((odds(each, at) for each in party.members), key=lambda each: each.chance or 0)

    levels = (_level_row(name, level, difficulty, worst(level)) for name, level in DIFFICULTIES.items())
    cost = (Row((_("Takes the turn's A"),), Switch("action", is_action)),) * have_turn
    sheet = Sheet(who) if is_alone else None
    sections = (
        Section(_("Abilities"), tuple(_ability_row(sheet, each, ability) for each in ABILITIES)),
        Section("Voie", _voie_rows(voies, voie or "")),
        Section(_("Difficulty"), tuple(levels), column=1),
        Section(_("Cost"), cost, column=1),
        party.section,
    )
    # A bare flag would be taken for a name in the unfinished line, where it comes first.
    test = Command("test", party.named, ability, voie=voie, save=not is_action and "yes").then("vs")
    headline: Words
    if is_alone:
        headline = joined(odds(who, difficulty).title, describe_odds(odds(who, difficulty)))
    else:
        chances = (joined(each, brief_odds(odds(each, difficulty)), by=" ") for each in party.members)
        headline = joined(ability.upper(), joined(*chances), by=": ")
    return Page(sections, _buttons(state, test, party, difficulty), (Cell(headline, "strong"),))


def _level_row(name: str, level: int, chosen: int, odds: Odds) -> Row:
    needed, chance = Cell(number_needed(odds)), Cell(percent(odds.chance), "strong")
    return choice_row("difficulty", str(level), str(chosen), name, str(level), needed, chance)


def _ability_row(sheet: Sheet | None, ability: str, chosen: str) -> Row:
    modifier = signed(sheet.modifier(ability)) + "*" * sheet.is_superior(ability) if sheet else ""
    return choice_row("ability", ability, chosen, ability.upper(), modifier)


def _voie_rows(voies: dict[str, int], chosen: str) -> tuple[Row, ...]:
    rows = [choice_row("voie", name, chosen, name, signed(rank)) for name, rank in voies.items()]
    return (choice_row("voie", "", chosen, "—", ""), *rows) if rows else ()


def _buttons(state: State, test: Command, party: Testers, difficulty: int) -> tuple[Button, ...]:
    """The command lacks only its difficulty."""
    whole = test.plus(difficulty)
    buttons = [Button("enter", _("roll"), whole.line, closes=True), *dice_buttons(whole, party.members)]
    buttons += party.buttons
    buttons += step_buttons("difficulty", _("difficulty"), map(str, DIFFICULTIES.values()), str(difficulty))
    buttons.append(Button("o", _("opposed, or other"), test.unfinished, edits=True, closes=True))
    for key, face in () if state.fighting else (("d", 10), ("v", 20)):
        buttons.append(Button(key, _("take {face}", face=face), whole.plus(take=face).line, closes=True))
    return tuple(buttons)


PANEL = Panel("test", _("Test of an ability"), build, "t", _("test"))

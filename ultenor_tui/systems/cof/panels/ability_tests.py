"""The test screen: who, which ability and how hard, with the chance at each difficulty."""

from ultenor_tui.api.dice import Odds, describe_odds, number_needed, percent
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
    View,
    picked,
    switched,
)
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import _, joined, signed
from ultenor_tui.systems.cof.panels.parts import choice_row, pick_section
from ultenor_tui.systems.cof.rules.ability_tests import ability_check, from_training
from ultenor_tui.systems.cof.rules.bonuses import against
from ultenor_tui.systems.cof.sheet.figures import ABILITIES, DIFFICULTIES
from ultenor_tui.systems.cof.sheet.sheet import Sheet


def build(view: View, inputs: Inputs) -> Page:
    state = view.state
    everyone = [who for who in view.lineup if not who.out]
    if not everyone:
        return NOBODY
    who = picked(inputs, "who", everyone, state.current)
    ability, difficulty = inputs.get("ability", ABILITIES[0]), int(inputs.get("difficulty", 10))
    voies = Sheet(who).voies or {}
    voie = inputs["voie"] if inputs.get("voie") in voies else None
    is_action = switched(inputs, "action") and state.has_turn(who)

    def odds(of: Combatant, at: int) -> Odds:
        training = from_training(of, voie if of is who else None, None)
        return ability_check(state, of, ability, against(at), *training).odds()

    levels = (_level_row(name, level, difficulty, odds(who, level)) for name, level in DIFFICULTIES.items())
    cost = (Row((_("Takes the turn's A"),), Switch("action", is_action)),) * state.has_turn(who)
    heroes = [hero for hero in everyone if hero.is_hero]
    party = joined(*(joined(hero, percent(odds(hero, difficulty).chance), by=" ") for hero in heroes))
    sections = (
        Section(_("Abilities"), tuple(_ability_row(Sheet(who), each, ability) for each in ABILITIES)),
        Section("Voie", _voie_rows(voies, voie or "")),
        Section(_("Difficulty"), tuple(levels), column=1),
        Section(_("Cost"), cost, column=1),
        pick_section(_("Who"), "who", everyone, who, "voie", column=2),
    )
    # A bare flag would be taken for a name in the unfinished line, where it comes first.
    test = Command("test", who, ability, voie=voie, save=not is_action and "yes").then("vs")
    party_test = Command("test", heroes, ability, save=True).then("vs") if heroes else None
    mine = odds(who, difficulty)
    headline = (Cell(joined(mine.title, describe_odds(mine)), "strong"), Cell(party, "dim"))
    return Page(sections, _buttons(state, test, party_test, difficulty), headline)


def _level_row(name: str, level: int, chosen: int, odds: Odds) -> Row:
    needed, chance = Cell(number_needed(odds)), Cell(percent(odds.chance), "strong")
    return choice_row("difficulty", str(level), str(chosen), name, str(level), needed, chance)


def _ability_row(sheet: Sheet, ability: str, chosen: str) -> Row:
    modifier = signed(sheet.modifier(ability)) + "*" * sheet.is_superior(ability)
    return choice_row("ability", ability, chosen, ability.upper(), modifier)


def _voie_rows(voies: dict[str, int], chosen: str) -> tuple[Row, ...]:
    rows = [choice_row("voie", name, chosen, name, signed(rank)) for name, rank in voies.items()]
    return (choice_row("voie", "", chosen, "—", ""), *rows) if rows else ()


def _buttons(state: State, test: Command, party_test: Command | None, difficulty: int) -> tuple[Button, ...]:
    """Both commands lack only their difficulty."""
    buttons = [Button("enter", _("roll"), test.plus(difficulty).line, closes=True)]
    if party_test:
        buttons.append(Button("h", _("all heroes"), party_test.plus(difficulty).line, closes=True))
    buttons.append(Button("o", _("opposed, or other"), test.unfinished, edits=True, closes=True))
    for key, face in () if state.fighting else (("1", 10), ("2", 20)):
        buttons.append(
            Button(key, _("take {face}", face=face), test.plus(difficulty, take=face).line, closes=True)
        )
    return tuple(buttons)


PANEL = Panel("test", _("Test of an ability"), build, "t", _("test"))

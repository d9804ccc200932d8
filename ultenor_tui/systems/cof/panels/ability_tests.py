"""The test screen: who, which ability and how hard, with the chance at each difficulty."""

from ultenor_tui.api.dice import Odds, describe_odds, percent
from ultenor_tui.api.panels import (
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Pick,
    Row,
    Section,
    Switch,
    View,
    switched,
)
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import naming, quote
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.cof.display import signed
from ultenor_tui.systems.cof.panels.parts import NOBODY, odds_cells, pick_rows, picked
from ultenor_tui.systems.cof.rules.ability_tests import ability_check, against, from_training
from ultenor_tui.systems.cof.sheet.figures import ABILITIES, DIFFICULTIES
from ultenor_tui.systems.cof.sheet.sheet import modifier


def build(view: View, inputs: Inputs) -> Page:
    state = view.state
    everyone = [who for who in view.lineup if not who.out]
    if not everyone:
        return NOBODY
    who = picked(inputs, "who", everyone, state.current)
    ability, difficulty = inputs.get("ability", ABILITIES[0]), int(inputs.get("difficulty", 10))
    voie = inputs.get("voie") if inputs.get("voie") in who.sheet.get("voies", ()) else None
    is_action = switched(inputs, "action") and state.has_turn(who)

    def odds(of: Combatant, at: int) -> Odds:
        training = from_training(of, voie if of is who else None, None)
        return ability_check(state, of, ability, against(at), *training).odds()

    levels = (
        Row(
            (name, str(level), *odds_cells(odds(who, level))),
            Pick("difficulty", str(level), level == difficulty),
        )
        for name, level in DIFFICULTIES.items()
    )
    heroes = [hero for hero in everyone if hero.is_hero]
    party = joined(*(joined(hero, percent(odds(hero, difficulty).chance), by=" ") for hero in heroes))
    sections = (
        Section(_("Abilities"), tuple(_ability_row(who, each, ability) for each in ABILITIES)),
        Section("Voie", _voie_rows(who, voie)),
        Section(_("Difficulty"), tuple(levels), column=1),
        Section(
            _("Cost"),
            (Row((_("Takes the turn's A"),), Switch("action", is_action)),) * state.has_turn(who),
            column=1,
        ),
        Section(_("Who"), pick_rows("who", everyone, who, "voie"), column=2),
    )
    extras = f" voie={quote(voie)}" if voie else ""
    extras += "" if is_action else " save=yes"
    mine = odds(who, difficulty)
    headline: tuple[Cell | Words, ...] = (
        Cell(joined(mine.title, describe_odds(mine)), "strong"),
        Cell(party, "dim"),
    )
    return Page(sections, _buttons(state, who, heroes, f"{ability} vs {difficulty}", extras), headline)


def _ability_row(who: Combatant, ability: str, chosen: str) -> Row:
    star = "*" * (ability in who.sheet.get("superior", ()))
    return Row(
        (ability.upper(), signed(modifier(who.sheet, ability)) + star),
        Pick("ability", ability, ability == chosen),
    )


def _voie_rows(who: Combatant, chosen: str | None) -> tuple[Row, ...]:
    rows = [
        Row((name, signed(rank)), Pick("voie", name, name == chosen))
        for name, rank in who.sheet.get("voies", {}).items()
    ]
    return (Row(("—", ""), Pick("voie", "", chosen is None)), *rows) if rows else ()


def _buttons(
    state: State, who: Combatant, heroes: list[Combatant], test: str, extras: str
) -> tuple[Button, ...]:
    line = f"test {naming(who)} {test}{extras}"
    taking = [
        Button(key, _("take {face}", face=face), f"{line} take={face}", closes=True)
        for key, face in (("1", 10), ("2", 20))
    ]
    return (
        Button("enter", _("roll"), line, closes=True),
        *(
            [Button("h", _("all heroes"), f"test {naming(*heroes)} {test} save", closes=True)]
            if heroes
            else []
        ),
        Button(
            "o",
            _("opposed, or other"),
            f"test {naming(who)}{extras} {test.split()[0]} vs ",
            edits=True,
            closes=True,
        ),
        *(() if state.fighting else taking),
    )


PANEL = Panel("test", _("Test of an ability"), build, "t", _("test"))

"""The mercy screen: a meter for each foe, and what each approach would add to it."""

from ultenor_tui.api.dice import parse_dice, percent
from ultenor_tui.api.game import exit_of
from ultenor_tui.api.panels import (
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Pick,
    Row,
    Section,
    View,
    meter,
    notice_page,
    pick_row,
    pick_rows,
    picked,
)
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, agreeing, joined
from ultenor_tui.systems.jeitinho.rules.conditions import SPARED
from ultenor_tui.systems.jeitinho.rules.mercy import appeal_check, points_for, usual_approach
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import Ability, attribute, skills
from ultenor_tui.systems.jeitinho.rules.rolls.checks import SUCCESSES, Grade
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import housed

_USUAL_MERCY = 15


def chance_to_spare(state: State, who: Combatant, target: Combatant, ability: Ability) -> float:
    """With this one appeal, and no bonus."""
    lacking = (Sheet(target).mercy or 0) - Sheet(target).mercy_points
    results = appeal_check(who, [target], ability).results()
    enough = [points_for(state, ability, result.grade) >= lacking for result, _chance in results]
    return sum(enough) / len(enough)


def build(view: View, inputs: Inputs) -> Page:
    state = view.state
    foes = [who for who in view.lineup if who.side == "foes"]
    speakers = [who for who in view.lineup if who.side != "foes" and not who.out and view.knows(who)]
    if not foes or not speakers:
        return notice_page(_("Mercy needs a foe, and someone to offer it. Press Esc, then i to add them."))
    open_to_it = [foe for foe in foes if not foe.out and (Sheet(foe).mercy or not view.knows(foe))]
    target = picked(inputs, "foe", foes, next(iter(open_to_it), None))
    who = picked(inputs, "by", speakers, state.current)
    approaches = [attribute(who, Sheet.qi), attribute(who, Sheet.qe), *skills(who)]
    ability = next((each for each in approaches if each.name == inputs.get("with")), usual_approach(who))
    rows = tuple(_approach(state, who, target, each, ability) for each in approaches)
    return Page(
        (
            Section(_("Foes"), tuple(pick_row("foe", foe, target, *_meter(view, foe)) for foe in foes)),
            Section(_("Approach"), rows, ("", _("points"), _("spares")), column=1),
            Section(_("Who tries"), pick_rows("by", speakers, who, clears="with"), column=1),
        ),
        _buttons(view, who, target, ability),
        (Cell(appeal_check(who, [target], ability).title, "strong"), *_ladder(state, ability)),
    )


def _meter(view: View, foe: Combatant) -> tuple[Cell, Words]:
    if foe.out:
        return Cell(
            agreeing(foe, exit_of(view.game, foe.out).label), "good" if foe.out == SPARED.id else "dim"
        ), ""
    if not view.knows(foe):
        return Cell("?", "dim"), ""
    points, needed = Sheet(foe).mercy_points, Sheet(foe).mercy
    if not needed:
        return Cell(_("cannot be spared"), "dim"), ""
    return Cell(meter(points, needed, 10), "good"), f"{points}/{needed}"


def _approach(state: State, who: Combatant, target: Combatant, ability: Ability, chosen: Ability) -> Row:
    gains = f"{points_for(state, ability, Grade.FALHA)}–{points_for(state, ability, Grade.CRITICO)}"
    is_open = Sheet(target).mercy and not target.out
    prospect = percent(chance_to_spare(state, who, target, ability)) if is_open else ""
    pick = Pick("with", ability.name, ability == chosen)
    return Row((f"{ability.name} {ability.value}", gains, prospect), pick)


def _ladder(state: State, ability: Ability) -> tuple[Words, Words]:
    """What each level of success adds: the page's, and then the house's."""

    def step(grade: Grade) -> str:
        face = f" ≤{grade.highest_face(ability.value)}" if grade in SUCCESSES else ""
        return f"{grade.label}{face} +{points_for(state, ability, grade)}"

    return joined(*map(step, SUCCESSES[:-1])), housed(joined(step(Grade.FALHA), step(Grade.CRITICO)))


def _buttons(view: View, who: Combatant, target: Combatant, ability: Ability) -> tuple[Button, ...]:
    spare = Command("spare", target, with_=ability.name, by=who)
    appeal = Button("enter", _("try"), spare.line)
    if view.audience != "narrator":
        return (appeal,)
    if not Sheet(target).mercy:
        line = Command("set", target, mercy=_USUAL_MERCY).line
        return (Button("enter", _("make it sparable"), line, edits=True),)
    return (
        appeal,
        Button("b", _("with a bonus"), spare.plus(bonus=parse_dice("1d6")).line, edits=True),
        Button("w", _("wrong approach"), spare.plus(wrong=True).line),
        Button("p", "+1", Command("sway", target, 1).line),
        Button("m", "−1", Command("sway", target, -1).line),
        Button("g", _("gives up"), Command("out", target, "surrendered").line),
        *((Button("n", _("next"), "next"),) if view.state.fighting else ()),
    )


PANEL = Panel("mercy", _("Mercy"), build, "c", _("mercy"), for_players=True)

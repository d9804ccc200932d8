"""The mercy screen: a meter for each foe, and what each approach would add to it."""

from ultenor_tui.api.dice import percent
from ultenor_tui.api.game import exit_of
from ultenor_tui.api.panels import Button, Cell, Inputs, Page, Panel, Pick, Row, Section, View, meter
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import naming, quote
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.jeitinho.panels.parts import able, notice, pick_row, picked
from ultenor_tui.systems.jeitinho.rules.abilities import Ability, attribute, skills
from ultenor_tui.systems.jeitinho.rules.checks import SUCCESSES, Grade
from ultenor_tui.systems.jeitinho.rules.mercy import appeal_check, points_for, usual_approach
from ultenor_tui.systems.jeitinho.sheet.fields import MERCY, MERCY_POINTS, QE, QI
from ultenor_tui.systems.jeitinho.sheet.house import housed

_USUAL_MERCY = 15


def chance_to_spare(state: State, who: Combatant, target: Combatant, ability: Ability) -> float:
    """With this one appeal, and no bonus."""
    lacking = MERCY.on(target) - MERCY_POINTS.on(target)
    results = appeal_check(who, [target], ability).results()
    enough = [points_for(state, ability, result.grade) >= lacking for result, _chance in results]
    return sum(enough) / len(enough)


def build(view: View, inputs: Inputs) -> Page:
    state = view.state
    foes = [who for who in view.lineup if who.side == "foes"]
    speakers = [who for who in able(view) if who.side != "foes"]
    if not foes or not speakers:
        return notice(_("Mercy needs a foe, and someone to offer it. Press Esc, then i to add them."))
    open_to_it = [foe for foe in foes if not foe.out and (MERCY.on(foe) or not view.knows(foe))]
    target = picked(inputs, "foe", foes, next(iter(open_to_it), None))
    who = picked(inputs, "by", speakers, state.current)
    approaches = [attribute(who, QI), attribute(who, QE), *skills(who)]
    ability = next((each for each in approaches if each.name == inputs.get("with")), usual_approach(who))
    rows = tuple(
        Row(
            (f"{each.name} {each.value}", _gains(state, each), _prospect(state, who, target, each)),
            Pick("with", each.name, each == ability),
        )
        for each in approaches
    )
    return Page(
        (
            Section(_("Foes"), tuple(pick_row("foe", foe, target, *_meter(view, foe)) for foe in foes)),
            Section(_("Approach"), rows, ("", _("points"), _("spares")), column=1),
            Section(
                _("Who tries"), tuple(pick_row("by", each, who, clears="with") for each in speakers), column=1
            ),
        ),
        _buttons(view, who, target, ability),
        (Cell(appeal_check(who, [target], ability).title, "strong"), *_ladder(state, ability)),
    )


def _meter(view: View, foe: Combatant) -> tuple[Cell, Words]:
    if foe.out:
        return Cell(exit_of(view.game, foe.out).label, "good" if foe.out == "spared" else "dim"), ""
    if not view.knows(foe):
        return Cell("?", "dim"), ""
    if not MERCY.on(foe):
        return Cell(_("cannot be spared"), "dim"), ""
    points, needed = MERCY_POINTS.on(foe), MERCY.on(foe)
    return Cell(meter(points, needed, 10), "good"), f"{points}/{needed}"


def _gains(state: State, ability: Ability) -> str:
    return f"{points_for(state, ability, Grade.FALHA)}–{points_for(state, ability, Grade.CRITICO)}"


def _prospect(state: State, who: Combatant, target: Combatant, ability: Ability) -> str:
    return (
        percent(chance_to_spare(state, who, target, ability)) if MERCY.on(target) and not target.out else ""
    )


def _ladder(state: State, ability: Ability) -> tuple[Words, Words]:
    """What each level of success adds: the page's, and then the house's."""

    def step(grade: Grade) -> str:
        face = f" ≤{grade.highest_face(ability.value)}" if grade in SUCCESSES else ""
        return f"{grade.label}{face} +{points_for(state, ability, grade)}"

    return joined(*map(step, SUCCESSES[:-1])), housed(joined(step(Grade.FALHA), step(Grade.CRITICO)))


def _buttons(view: View, who: Combatant, target: Combatant, ability: Ability) -> tuple[Button, ...]:
    foe = naming(target)
    line = f"spare {foe} with={quote(ability.name)} by={naming(who)}"
    appeal = Button("enter", _("try"), line)
    if view.audience != "narrator":
        return (appeal,)
    if not MERCY.on(target):
        return (Button("enter", _("make it sparable"), f"set {foe} mercy={_USUAL_MERCY}", edits=True),)
    return (
        appeal,
        Button("b", _("with a bonus"), f"{line} bonus=1d6", edits=True),
        Button("w", _("wrong approach"), f"{line} wrong"),
        Button("p", "+1", f"sway {foe} 1"),
        Button("m", "−1", f"sway {foe} -1"),
        Button("g", _("gives up"), f"out {foe} surrendered"),
        *((Button("n", _("next"), "next"),) if view.state.fighting else ()),
    )


PANEL = Panel("mercy", _("Mercy"), build, "c", _("mercy"), for_players=True)

"""The chase screen: who flees from whom, and how many phases lie ahead."""

from ultenor_tui.api.dice import percent
from ultenor_tui.api.game import exit_of
from ultenor_tui.api.panels import (
    NOBODY,
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Row,
    Section,
    View,
    meter,
    pick_row,
    picked,
)
from ultenor_tui.api.sheets import ODDS
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, agreeing, joined, signed
from ultenor_tui.systems.jeitinho.rules.chase import chance_of_phase, nudge_of, progress, rival_of
from ultenor_tui.systems.jeitinho.rules.conditions import FLEEING, NUDGED
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Grade
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed


def build(view: View, inputs: Inputs) -> Page:
    state = view.state
    everyone = [who for who in view.lineup if who.out in ("", "fled", "caught")]
    if not everyone:
        return NOBODY
    runners = [who for who in everyone if progress(who)]
    foes = [who for who in everyone if who.side == "foes" and not who.out]
    who = picked(inputs, "who", everyone, next(iter([*runners, *foes]), None))
    rows = tuple(_row(view, each, who) for each in everyone)
    heading = ("", "Corrida", _("phase"), _("against"), _("last"), _("to pass"))
    buttons = [Button("n", _("next"), "next")] if state.fighting else []
    if progress(who):
        buttons[:0] = _running_buttons(view, who)
    elif any(chase.rival == who.id for each in runners if (chase := progress(each))):
        buttons[:0] = _meddling_buttons(view, who)
    elif view.audience == "narrator" and not who.out:
        buttons[:0] = _starting_buttons(view, who)
    return Page((Section("", rows, heading),), tuple(buttons), _headline(view))


def _row(view: View, who: Combatant, chosen: Combatant) -> Row:
    nudge = signed(nudge_of(who)) if who.has(NUDGED.id) else ""
    speed = joined(Sheet(who).corrida if view.knows(who) else "?", nudge, by=" ")
    if who.out:
        return pick_row(
            "who", who, chosen, speed, Cell(agreeing(who, exit_of(view.game, who.out).label), "rout")
        )
    chase = progress(who)
    if chase is None:
        return pick_row("who", who, chosen, speed)
    rival = rival_of(view.state, chase)
    track = f"{meter(chase.phase - 1, chase.phases, min(10, chase.phases))} {chase.phase}/{chase.phases}"
    last = "".join("●" if won else "○" for won in chase.rolls)
    is_public = who.is_hero and not chase.rival and ODDS.of(view.state) == "shown"
    known = is_public or view.audience == "narrator"
    chance = percent(chance_of_phase(view.state, who, chase)) if known else ""
    difficulty = f"DT {chase.dt}" if chase.dt else Grade(chase.grade or Grade.NORMAL).label
    against = rival.name if rival else difficulty
    return pick_row("who", who, chosen, speed, Cell(track, "warning"), against, last, chance)


def _starting_buttons(view: View, who: Combatant) -> list[Button]:
    start = Command("chase", who)
    fastest = max(view.state.enemies(who), key=lambda enemy: Sheet(enemy).corrida, default=None)
    label = _("flees from {who}", who=fastest) if fastest else _("flees")
    return [
        Button("enter", label, start.then("vs", fastest).line),
        Button("v", _("flees against…"), start.then("vs").unfinished, edits=True),
    ]


def _running_buttons(view: View, who: Combatant) -> list[Button]:
    roll = Button("enter", _("roll the phase"), Command("flee", by=who).line)
    buttons = [roll, *_meddling_buttons(view, who)]
    if view.audience == "narrator":
        buttons += [
            Button("p", _("phases"), Command("chase", who).then("phases=").line, edits=True),
            Button("c", _("caught"), Command("out", who, "caught").line),
            Button("s", _("stops"), Command("clear", who, FLEEING.id).line),
        ]
    return buttons


def _meddling_buttons(view: View, who: Combatant) -> list[Button]:
    current = view.state.current
    if current is None or current.id == who.id:
        return []
    return [
        Button("a", _("assist"), Command("assist", who).line),
        Button("h", _("hinder"), Command("hinder", who).line),
    ]


def _headline(view: View) -> tuple[Cell | Words, ...]:
    current, die = view.state.current, housed(HOUSE.of(view.state).running.meddling)
    rule = Cell(_("Two successes in three pass a phase. Helping or hindering rolls {die}.", die=die), "dim")
    return (Cell(_("Turn: {who}", who=current), "strong"), rule) if current else (rule,)


PANEL = Panel("race", _("Chase"), build, "f", _("chase"), for_players=True)

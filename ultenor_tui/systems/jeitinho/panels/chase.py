"""The chase screen: who flees from whom, and how many phases lie ahead."""

from ultenor_tui.api.dice import percent
from ultenor_tui.api.game import exit_of
from ultenor_tui.api.panels import Button, Cell, Inputs, Page, Panel, Row, Section, View, meter
from ultenor_tui.api.sheets import ODDS
from ultenor_tui.api.state import Combatant, Values
from ultenor_tui.api.verbs import naming
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.jeitinho.panels.parts import notice, pick_row, picked
from ultenor_tui.systems.jeitinho.rules.chase import chance_of_phase, progress, rival_of
from ultenor_tui.systems.jeitinho.rules.checks import Grade
from ultenor_tui.systems.jeitinho.sheet import sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed


def build(view: View, inputs: Inputs) -> Page:
    state = view.state
    everyone = [who for who in view.lineup if who.out in ("", "fled", "caught")]
    if not everyone:
        return notice(_("Nobody is here yet. Press Esc, then i to add someone."))
    runners = [who for who in everyone if progress(who)]
    foes = [who for who in everyone if who.side == "foes" and not who.out]
    who = picked(inputs, "who", everyone, next(iter([*runners, *foes]), None))
    rows = tuple(_row(view, each, who) for each in everyone)
    heading = ("", "Corrida", _("phase"), _("against"), _("last"), _("to pass"))
    sections = [Section("", rows, heading)]
    buttons = [Button("n", _("next"), "next")] if state.fighting else []
    if progress(who):
        buttons[:0] = _running_buttons(view, who)
    elif any(chase.get("rival") == who.id for each in runners if (chase := progress(each))):
        buttons[:0] = _meddling_buttons(view, who)
    elif view.audience == "narrator" and not who.out:
        buttons[:0] = _starting_buttons(view, who)
    return Page(tuple(sections), tuple(buttons), _headline(view))


def _row(view: View, who: Combatant, chosen: Combatant) -> Row:
    nudge = who.effect("nudged")
    speed = joined(
        sheet.running(who) if view.knows(who) else "?",
        f"{nudge.data.get('amount', 0):+d}".replace("-", "−") if nudge else "",
        by=" ",
    )
    if who.out:
        return pick_row("who", who, chosen, speed, Cell(exit_of(view.game, who.out).label, "rout"))
    chase = progress(who)
    if chase is None:
        return pick_row("who", who, chosen, speed)
    rival = rival_of(view.state, chase)
    phase, phases = chase["phase"], chase["phases"]
    track = f"{meter(phase - 1, phases, min(10, phases))} {phase}/{phases}"
    last = "".join("●" if won else "○" for won in chase.get("rolls", ()))
    known = view.audience == "narrator" or (
        who.is_hero and "rival" not in chase and ODDS.of(view.state) == "shown"
    )
    chance = percent(chance_of_phase(view.state, who, chase)) if known else ""
    against = rival.name if rival else _difficulty(chase)
    return pick_row("who", who, chosen, speed, Cell(track, "warning"), against, last, chance)


def _difficulty(chase: Values) -> str:
    return f"DT {chase['dt']}" if "dt" in chase else Grade(chase.get("grade", Grade.NORMAL)).label


def _starting_buttons(view: View, who: Combatant) -> list[Button]:
    start = f"chase {naming(who)}"
    buttons = [Button("v", _("flees against…"), f"{start} vs ", edits=True)]
    if fastest := max(view.state.enemies(who), key=sheet.running, default=None):
        return [
            Button("enter", _("flees from {who}", who=fastest), f"{start} vs {naming(fastest)}"),
            *buttons,
        ]
    return [Button("enter", _("flees"), start), *buttons]


def _running_buttons(view: View, who: Combatant) -> list[Button]:
    name = naming(who)
    buttons = [Button("enter", _("roll the phase"), f"flee by={name}"), *_meddling_buttons(view, who)]
    if view.audience == "narrator":
        buttons += [
            Button("p", _("phases"), f"chase {name} phases=", edits=True),
            Button("c", _("caught"), f"out {name} caught"),
            Button("s", _("stops"), f"clear {name} fleeing"),
        ]
    return buttons


def _meddling_buttons(view: View, who: Combatant) -> list[Button]:
    current = view.state.current
    if current is None or current.id == who.id:
        return []
    return [
        Button("a", _("assist"), f"assist {naming(who)}"),
        Button("h", _("hinder"), f"hinder {naming(who)}"),
    ]


def _headline(view: View) -> tuple[Cell | Words, ...]:
    current, die = view.state.current, housed(HOUSE.of(view.state).running.meddling)
    rule = Cell(_("Two successes in three pass a phase. Helping or hindering rolls {die}.", die=die), "dim")
    return (Cell(_("Turn: {who}", who=current), "strong"), rule) if current else (rule,)


PANEL = Panel("race", _("Chase"), build, "f", _("chase"), for_players=True)

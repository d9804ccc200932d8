"""A combatant at a glance."""

from ultenor_tui.api.game import Game
from ultenor_tui.api.panels import Cell, Ink, meter
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.jeitinho.rules import shields
from ultenor_tui.systems.jeitinho.rules.attack_odds import Blow, attack_check
from ultenor_tui.systems.jeitinho.rules.lifting import load_of
from ultenor_tui.systems.jeitinho.rules.reactions import defence_check
from ultenor_tui.systems.jeitinho.rules.turn import ways_left
from ultenor_tui.systems.jeitinho.rules.weapons import UNARMED, arm_of
from ultenor_tui.systems.jeitinho.sheet import fields, sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE


def derived(state: State, who: Combatant) -> Values:
    return {
        "attack": sheet.number(fields.AGI.on(who)),
        "defence": defence_check(state, who).needed,
        "corrida": sheet.running(who),
        "forca": sheet.strength(who),
        "load": load_of(state, who),
    }


def action_pips(state: State, who: Combatant) -> Cell:
    left = max((way.total() for way in ways_left(state, who)), default=0)
    return Cell(pips(left, max(map(len, HOUSE.of(state).turn.actions))), "plain" if left else "dim")


def pips(left: int, most: int) -> str:
    return "●" * (most - left) + "○" * left


def status(state: State, who: Combatant) -> tuple[Cell, ...]:
    values = sheet.sheet_of(state, who)
    cells = [Cell(f"{values['pv']}/{values['pv_max']}", _health_ink(values))]
    if values.get("mercy") and values["mercy_points"]:
        cells.append(Cell(meter(values["mercy_points"], values["mercy"], 4), "good"))
    return tuple(cells)


def details(game: Game, state: State, who: Combatant) -> tuple[tuple[Cell | Words, ...], ...]:
    values, arm = sheet.sheet_of(state, who), arm_of(game, state, who)
    health = f"PV {meter(values['pv'], values['pv_max'], 8)} {values['pv']}/{values['pv_max']}"
    hits = attack_check(state, Blow(who, who, arm)).needed
    lines: list[tuple[Cell | Words, ...]] = [
        (Cell(health, _health_ink(values)), f"· Sal {values['sal']}"),
        (
            joined(_("Attack") if arm.name == UNARMED else arm.name, f"{hits}+", arm.damage, by=" "),
            "·",
            _("Defence {needed}+", needed=defence_check(state, who).needed),
        ),
    ]
    if needed := values.get("mercy"):
        points = values["mercy_points"]
        lines.append(
            (Cell(joined(_("Mercy"), meter(points, needed, 8), f"{points}/{needed}", by=" "), "good"),)
        )
    if values["shield"] != "none":
        lines.append((_shield(state, who, values),))
    lines.append((joined(fields.REACT.label, fields.REACT.kind.show(values["react"]), by=": "),))
    for row in (fields.ATTRIBUTES[:3], fields.ATTRIBUTES[3:6], fields.ATTRIBUTES[6:]):
        lines.append(tuple(Cell(f"{field.id.upper():3} {field.on(who):2}", "dim") for field in row))
    return tuple(lines)


def _health_ink(values: Values) -> Ink:
    share = values["pv"] / values["pv_max"]
    return "plain" if share > 0.5 else "warning" if share > 0.25 else "wound"


def _shield(state: State, who: Combatant, values: Values) -> Cell:
    if not values["durability"]:
        return Cell(_("The shield is broken"), "bad")
    wear = shields.wear_of(shields.uses_in_a_row(state, who) + 1)
    return Cell(_("Shield {left}, next use −{wear}", left=values["durability"], wear=wear))

"""A combatant at a glance."""

from ultenor_tui.api.game import Game
from ultenor_tui.api.panels import Cell, Ink, meter
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.words import Words, _, _n, joined
from ultenor_tui.systems.jeitinho.rules import shields
from ultenor_tui.systems.jeitinho.rules.attack_odds import Blow, attack_check
from ultenor_tui.systems.jeitinho.rules.lifting import load_of
from ultenor_tui.systems.jeitinho.rules.reactions import defence_check, standing_answer
from ultenor_tui.systems.jeitinho.rules.turn import open_ways
from ultenor_tui.systems.jeitinho.rules.weapons import UNARMED, arm_of
from ultenor_tui.systems.jeitinho.sheet.defaults import Reserves, reserves_of
from ultenor_tui.systems.jeitinho.sheet.fields import Attributes, Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE


def figures(state: State, who: Combatant) -> Values:
    return {
        "attack": Sheet(who).number,
        "defence": defence_check(state, who).needed,
        "corrida": Sheet(who).corrida,
        "forca": Sheet(who).forca,
        "load": load_of(state, who),
    }


def action_pips(state: State, who: Combatant) -> Cell:
    left = _count_left(state, who)
    return Cell(pips(left, max(map(len, HOUSE.of(state).turn.actions))), "plain" if left else "dim")


def actions_left(state: State, who: Combatant) -> Words:
    left = _count_left(state, who)
    return _n("{count} action left", "{count} actions left", count=left) if left > 0 else _("no action left")


def pips(left: int, most: int) -> str:
    return "●" * (most - left) + "○" * left


def status(state: State, who: Combatant) -> tuple[Cell, ...]:
    sheet, left = Sheet(who), reserves_of(state, who)
    cells = [Cell(f"{left.pv}/{left.pv_max}", _health_ink(left))]
    if sheet.mercy and sheet.mercy_points:
        cells.append(Cell(meter(sheet.mercy_points, sheet.mercy, 4), "good"))
    return tuple(cells)


def vitals(state: State, who: Combatant) -> tuple[tuple[Words, Cell], ...]:
    sheet, left = Sheet(who), reserves_of(state, who)
    columns: list[tuple[Words, Cell]] = [
        (Sheet.pv.label, Cell(f"{left.pv}/{left.pv_max}", _health_ink(left))),
        (Sheet.sal.label, Cell(str(left.sal))),
        (_("Defence"), Cell(f"{defence_check(state, who).needed}+")),
    ]
    if sheet.shield != "none":
        columns.append(
            (Sheet.shield.label, Cell(str(left.durability), "plain" if left.durability else "bad"))
        )
    if sheet.mercy:
        columns.append((_("Mercy"), Cell(f"{sheet.mercy_points}/{sheet.mercy}", "good")))
    return tuple(columns)


def details(game: Game, state: State, who: Combatant) -> tuple[tuple[Cell | Words, ...], ...]:
    sheet, left, arm = Sheet(who), reserves_of(state, who), arm_of(game, state, who)
    health = f"PV {meter(left.pv, left.pv_max, 8)} {left.pv}/{left.pv_max}"
    hits = attack_check(state, Blow(who, who, arm)).needed
    lines: list[tuple[Cell | Words, ...]] = [
        (Cell(health, _health_ink(left)), f"· Sal {left.sal}"),
        (
            joined(_("Attack") if arm.name == UNARMED else arm.name, f"{hits}+", arm.damage, by=" "),
            "·",
            _("Defence {needed}+", needed=defence_check(state, who).needed),
        ),
    ]
    if needed := sheet.mercy:
        mercy = joined(
            _("Mercy"), meter(sheet.mercy_points, needed, 8), f"{sheet.mercy_points}/{needed}", by=" "
        )
        lines.append((Cell(mercy, "good"),))
    if sheet.shield != "none":
        lines.append((_shield(state, who, left.durability),))
    lines.append((joined(Sheet.react.label, Sheet.react.kind.show(standing_answer(who)), by=": "),))
    scores = tuple(Cell(f"{field.label:3} {field.on(who):2}", "dim") for field in Attributes.declared)
    return (*lines, scores[:3], scores[3:6], scores[6:])


def _count_left(state: State, who: Combatant) -> int:
    return max((len(way) - who.actions_used for way in open_ways(state, who)), default=0)


def _health_ink(left: Reserves) -> Ink:
    share = left.pv / left.pv_max
    return "plain" if share > 0.5 else "warning" if share > 0.25 else "wound"


def _shield(state: State, who: Combatant, durability: int) -> Cell:
    if not durability:
        return Cell(_("The shield is broken"), "bad")
    wear = shields.wear_of(shields.uses_in_a_row(state, who) + 1)
    return Cell(_("Shield {left}, next use −{wear}", left=durability, wear=wear))

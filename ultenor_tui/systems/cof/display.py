"""What the queue, the party board and the sheet in focus show."""

from ultenor_tui.api.effects import FOR_ROUNDS
from ultenor_tui.api.panels import Cell, Ink, meter
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Words, _, joined, signed
from ultenor_tui.systems.cof.rules.attack_odds import present_defence
from ultenor_tui.systems.cof.rules.conditions import CONDITIONS, effect_named, imposed_on
from ultenor_tui.systems.cof.rules.turn import can_afford, speed
from ultenor_tui.systems.cof.rules.weapons import Arm, own_arms
from ultenor_tui.systems.cof.sheet.figures import ABILITIES, METRES_PER_CM
from ultenor_tui.systems.cof.sheet.sheet import PC, PM, PR, PV, Reserve, Sheet

Line = tuple[Cell | Words, ...]


def action_pips(state: State, who: Combatant, able: bool) -> Cell:
    """The letter of each kind of action that it may still take."""
    pips = " ".join(kind if able and can_afford(state, who, kind) else "·" for kind in "MAL")
    return Cell(pips, "plain" if pips.strip("· ") else "dim")


def actions_left(state: State, who: Combatant) -> Words:
    if can_afford(state, who, "L"):
        return _("M and A, or L")
    if can_afford(state, who, "A"):
        return _("M or A left")
    return _("M left") if can_afford(state, who, "M") else _("no action left")


def status(state: State, who: Combatant) -> tuple[Cell, ...]:
    if _is_withheld(who):
        return ()
    pv = PV.left(who)
    health = Cell(f"PV {pv}") if pv == PV.most(who) else reserve_cell(who, PV)
    return health, _defence(state, who), *_temporary(who), *_imposed(state, who)


def vitals(state: State, who: Combatant) -> tuple[tuple[Words, Cell], ...]:
    if _is_withheld(who):
        return ()
    defence, rd = _defence(state, who), Sheet(who).rd
    reserves = [each for each in ((PM, PC, PR) if who.is_hero else (PM,)) if each.most(who)]
    return (
        _reserve_column(who, PV),
        ("DEF", Cell(str(_defence_now(state, who)), defence.ink)),
        ("RD", Cell(str(rd), "plain" if rd else "dim")),
        *(_reserve_column(who, each) for each in reserves),
        *(("", cell) for cell in (*_temporary(who), *_imposed(state, who))),
    )


def details(state: State, who: Combatant) -> tuple[Line, ...]:
    if _is_withheld(who):
        return ()
    sheet, health, metres = Sheet(who), reserve_cell(who, PV), float(speed(state, who))
    bar = Cell(meter(PV.left(who), PV.most(who), 6), health.ink)
    reserves = (PC, PR, PM) if who.is_hero else (PM,)
    abilities = tuple(
        f"{each.upper()} {signed(sheet.modifier(each))}{'*' if sheet.is_superior(each) else ' '}"
        for each in ABILITIES
    )
    pace = _("Move {metres:g} m ({cm:g} cm)", metres=metres, cm=metres / METRES_PER_CM)
    load = Cell(f"ENC {sheet.enc}/{sheet.score('for')}", "warning" if sheet.burden else "dim")
    lines: list[Line] = [
        (health, bar, _defence(state, who), *_temporary(who)),
        tuple(reserve_cell(who, each) for each in reserves if each.most(who)),
        *((describe_arm(arm),) for arm in own_arms(who)[:4]),
        (joined(f"RD {sheet.rd}", sheet.rd_bypass, by=" / "),) if sheet.rd else (),
        abilities[:3],
        abilities[3:],
        (pace, load) if sheet.enc else (pace,),
        _standing(sheet),
    ]
    return tuple(line for line in lines if line)


def reserve_cell(who: Combatant, reserve: Reserve) -> Cell:
    now, full = reserve.left(who), reserve.most(who)
    ink: Ink = "plain" if now else "dim"
    if reserve is PV:
        ink = "bad" if now * 4 <= full else "warning" if now * 2 <= full else "plain"
    return Cell(reserve.shown(who), ink)


def describe_arm(arm: Arm) -> Words:
    """As a stat block has it: `Arc court +4 DM 1d6 30 m`."""
    stats = arm.stats
    return joined(
        arm.name or _("Attack"),
        "(L)" if stats.limited else "",
        "" if stats.auto or stats.heal else signed(arm.score),
        f"DM {arm.damage}".replace("-", "−") if arm.damage else "",
        _("(house value)") if arm.is_house else "",
        f"PV +{stats.heal}" if stats.heal else "",
        CONDITIONS.label(effect_named(stats.effect)) if stats.effect else "",
        FOR_ROUNDS(count=stats.rounds) if stats.rounds else "",
        f"{stats.range} m" if stats.range else "",
        _("(magic level {level})", level=stats.magic_level) if stats.magic_level else "",
        by=" ",
    )


def _is_withheld(who: Combatant) -> bool:
    return Sheet(who).pv_max is None and Sheet(who).pv is None


def _reserve_column(who: Combatant, reserve: Reserve) -> tuple[Words, Cell]:
    return reserve.now.label, Cell(f"{reserve.left(who)}/{reserve.most(who)}", reserve_cell(who, reserve).ink)


def _imposed(state: State, who: Combatant) -> list[Cell]:
    return [Cell(CONDITIONS.label(what), "warning") for what in imposed_on(state, who) if not who.has(what)]


def _defence_now(state: State, who: Combatant) -> int:
    return sum(part.value for part in present_defence(state, who))


def _defence(state: State, who: Combatant) -> Cell:
    now, usual = _defence_now(state, who), Sheet(who).defence
    return Cell(f"DEF {now}", "plain" if now == usual else "good" if now > usual else "bad")


def _temporary(who: Combatant) -> list[Cell]:
    temporary = Sheet(who).temporary
    return [Cell(f"DMT {temporary}", "warning")] if temporary else []


def _standing(sheet: Sheet) -> Line:
    if label := sheet.profile_row.label:
        return (Cell(_("{profile}, level {level}", profile=label, level=sheet.level), "dim"),)
    return (Cell(f"NC {sheet.nc}", "dim"),) if sheet.nc else ()

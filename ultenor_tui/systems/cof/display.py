"""What the queue and the sheet in focus show."""

from ultenor_tui.api.effects import FOR_ROUNDS
from ultenor_tui.api.panels import Cell, Ink, meter
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.cof.rules.attack_odds import present_defence
from ultenor_tui.systems.cof.rules.conditions import LABELS, conditions_on, effect_named
from ultenor_tui.systems.cof.rules.load import burden
from ultenor_tui.systems.cof.rules.turn import can_afford, speed
from ultenor_tui.systems.cof.rules.weapons import Arm, own_arms
from ultenor_tui.systems.cof.sheet.figures import ABILITIES, METRES_PER_CM
from ultenor_tui.systems.cof.sheet.sheet import defence, left, modifier, most, number, profile, score

Line = tuple[Cell | Words, ...]


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def action_pips(state: State, who: Combatant, able: bool) -> Cell:
    """The letter of each kind of action that it may still take."""
    pips = " ".join(kind if able and can_afford(state, who, kind) else "·" for kind in "MAL")
    return Cell(pips, "plain" if pips.strip("· ") else "dim")


def status(state: State, who: Combatant) -> tuple[Cell, ...]:
    if _is_withheld(who):
        return ()
    imposed = [Cell(LABELS[what], "warning") for what in conditions_on(state, who) if not who.has(what)]
    pv = left(who.sheet, "pv")
    health = Cell(f"PV {pv}") if pv == most(who.sheet, "pv") else reserve(who, "pv")
    return health, _defence(state, who), *_temporary(who), *imposed


def details(state: State, who: Combatant) -> tuple[Line, ...]:
    if _is_withheld(who):
        return ()
    sheet, health = who.sheet, reserve(who, "pv")
    bar = Cell(meter(left(sheet, "pv"), most(sheet, "pv"), 6), health.ink)
    kept = ("pc", "pr", "pm") if who.is_hero else ("pm",)
    reserves = tuple(reserve(who, each) for each in kept if most(sheet, each))
    lines: list[Line] = [
        (health, bar, _defence(state, who), *_temporary(who)),
        reserves,
        *((describe_arm(arm),) for arm in own_arms(sheet)[:4]),
        _protection(who),
        tuple(_ability(who, ability) for ability in ABILITIES[:3]),
        tuple(_ability(who, ability) for ability in ABILITIES[3:]),
        (_pace(state, who), *_load(who)),
        _standing(who),
    ]
    return tuple(line for line in lines if line)


def reserve(who: Combatant, name: str) -> Cell:
    now, full = left(who.sheet, name), most(who.sheet, name)
    ink: Ink = "plain" if now else "dim"
    if name == "pv":
        ink = "bad" if now * 4 <= full else "warning" if now * 2 <= full else "plain"
    return Cell(f"{name.upper()} {now}/{full}", ink)


def describe_arm(arm: Arm) -> Words:
    """As a stat block has it: `Arc court +4 DM 1d6 30 m`."""
    values = arm.values
    return joined(
        arm.name or _("Attack"),
        "(L)" if values.get("limited") else "",
        "" if values.get("auto") or "heal" in values else signed(arm.score),
        f"DM {arm.damage}".replace("-", "−") if arm.damage else "",
        _("(house value)") if values.get("house") else "",
        f"PV +{values['heal']}" if "heal" in values else "",
        LABELS.get(effect_named(values["effect"]), values["effect"]) if "effect" in values else "",
        FOR_ROUNDS(count=values["rounds"]) if "rounds" in values else "",
        f"{values['range']} m" if values.get("range") else "",
        _("(magic level {level})", level=values["magic_level"]) if values.get("magic_level") else "",
        by=" ",
    )


def _is_withheld(who: Combatant) -> bool:
    return "pv_max" not in who.sheet and "pv" not in who.sheet


def _defence(state: State, who: Combatant) -> Cell:
    now, usual = sum(part.value for part in present_defence(state, who)), defence(who.sheet)
    return Cell(f"DEF {now}", "plain" if now == usual else "good" if now > usual else "bad")


def _temporary(who: Combatant) -> list[Cell]:
    temporary = number(who.sheet, "temporary")
    return [Cell(f"DMT {temporary}", "warning")] if temporary else []


def _protection(who: Combatant) -> Line:
    reduction = number(who.sheet, "rd")
    return (joined(f"RD {reduction}", who.sheet.get("rd_bypass"), by=" / "),) if reduction else ()


def _ability(who: Combatant, ability: str) -> str:
    star = "*" if ability in who.sheet.get("superior", ()) else " "
    return f"{ability.upper()} {signed(modifier(who.sheet, ability))}{star}"


def _pace(state: State, who: Combatant) -> Words:
    metres = float(speed(state, who))
    return _("Move {metres:g} m ({cm:g} cm)", metres=metres, cm=metres / METRES_PER_CM)


def _load(who: Combatant) -> list[Cell]:
    enc = number(who.sheet, "enc")
    return (
        [Cell(f"ENC {enc}/{score(who.sheet, 'for')}", "warning" if burden(who.sheet) else "dim")]
        if enc
        else []
    )


def _standing(who: Combatant) -> Line:
    sheet = who.sheet
    if label := profile(sheet).label:
        return (Cell(_("{profile}, level {level}", profile=label, level=number(sheet, "level")), "dim"),)
    return (Cell(f"NC {sheet['nc']}", "dim"),) if "nc" in sheet else ()

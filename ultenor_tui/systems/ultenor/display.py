"""What the queue, the party board and the card of the one in focus show."""

from collections.abc import Iterator

from ultenor_tui.api.game import Game
from ultenor_tui.api.panels import Cell, Ink, meter
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Words, _, _n, agreeing, joined
from ultenor_tui.systems.ultenor.rules.cowardice import was_routed
from ultenor_tui.systems.ultenor.rules.fatigue import is_overloaded
from ultenor_tui.systems.ultenor.rules.rolls.checks import FATIGUE_STEP
from ultenor_tui.systems.ultenor.rules.turn import ROUNDS_IN_TURNO, penalty, strides
from ultenor_tui.systems.ultenor.rules.weapons import arm_of
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, EXHAUSTED, FATIGUE_LEVELS, WOUND_LEVELS, Sheet
from ultenor_tui.systems.ultenor.sheet.ranks import RANK
from ultenor_tui.systems.ultenor.sheet.sheet import rank_in
from ultenor_tui.systems.ultenor.sheet.traits import PRIMARY, SAVES, Attribute

_MOST_PIPS = 4


def time_label(state: State) -> Words:
    turno, round_ = divmod(max(0, state.round - 1), ROUNDS_IN_TURNO)
    return f"Turno {turno + 1} ({round_ + 1}/{ROUNDS_IN_TURNO})"


def action_pips(who: Combatant) -> Cell:
    standard = Sheet.standard_actions.on(who)
    extra = who.actions_used - standard
    if standard > _MOST_PIPS:
        return Cell(f"{who.actions_used}/{standard}", "warning" if extra > 0 else "plain")
    pips = ("●" * who.actions_used).ljust(standard, "○")[:standard]
    return Cell(f"{pips}+{extra}", "warning") if extra > 0 else Cell(pips)


def actions_left(who: Combatant) -> Words:
    left = Sheet.standard_actions.on(who) - who.actions_used
    return (
        _n("{count} action left", "{count} actions left", count=left) if left > 0 else _("extra actions only")
    )


def status(state: State, who: Combatant) -> tuple[Cell, ...]:
    wounds, fatigue = Sheet(who).wounds, Sheet(who).fatigue
    cells = [Cell(WOUND_LEVELS[wounds], "wound")] if wounds else []
    if fatigue:
        cells.append(Cell(FATIGUE_LEVELS[fatigue], "warning"))
    return (*cells, *_as_a_boss(who), *_hindrances(state, who))


def vitals(state: State, who: Combatant) -> tuple[tuple[Words, Cell], ...]:
    sheet = Sheet(who)
    return (
        (_("Wounds"), Cell(WOUND_LEVELS[sheet.wounds], "wound" if sheet.wounds else "dim")),
        (_("Fatigue"), Cell(FATIGUE_LEVELS[sheet.fatigue], "warning" if sheet.fatigue else "dim")),
        ("Maná", Cell(f"{sheet.mana_left}/{sheet.full_mana}")),
        (Sheet.defesa.label, Cell(str(sheet.defesa))),
        (Sheet.armour.label, Cell(str(sheet.sound_armour))),
        *((each.label, Cell(str(each.on(who)))) for each in SAVES),
        *(("", cell) for cell in (*_as_a_boss(who), *_hindrances(state, who))),
    )


def details(game: Game, state: State, who: Combatant) -> tuple[tuple[Cell | Words, ...], ...]:
    arm, sheet = arm_of(game, state, who), Sheet(who)
    rank, wounds, fatigue = rank_in(who, arm.skill), sheet.wounds, sheet.fatigue
    reach = "" if arm.is_melee else f"{arm.range} cm"
    roda = [f"{each.label} {each.on(who)}" for each in (Sheet.virtue, Sheet.corruption) if each.on(who)]
    tired = f"−{FATIGUE_STEP * fatigue}" if 0 < fatigue < EXHAUSTED else ""
    extra = sheet.extra_wounds
    boss: list[Words] = [joined(Sheet.extra_wounds.label, extra, by=" ")] if extra else []
    boss += [each.label for each in (Sheet.leader, Sheet.tireless) if each.on(who)]
    return (
        _next_action(state, who),
        (
            joined(arm.name, f"+{arm.damage}", reach, RANK.members[rank].label if rank else "", by=" "),
            Cell(f"· Maná {sheet.mana_left}/{sheet.full_mana}", "dim"),
        ),
        *([(Cell(joined(*boss), "strong"),)] if boss else []),
        _ladder(_("Wounds"), wounds, DEAD, agreeing(who, WOUND_LEVELS[wounds]), "wound"),
        _ladder(
            _("Fatigue"),
            fatigue,
            EXHAUSTED,
            joined(agreeing(who, FATIGUE_LEVELS[fatigue]), tired, by=" "),
            "warning",
        ),
        (_scores(who, PRIMARY),),
        (_scores(who, SAVES),),
        (joined(f"Defesa {sheet.defesa}", joined(_("Armour"), sheet.sound_armour, by=" ")),),
        *([(joined(*roda),)] if roda else []),
    )


def _as_a_boss(who: Combatant) -> Iterator[Cell]:
    sheet = Sheet(who)
    if extra := sheet.extra_wounds:
        yield Cell(_n("{count} extra", "{count} extra", count=extra), "strong")
    if sheet.leader:
        yield Cell(_("leader"), "note")


def _hindrances(state: State, who: Combatant) -> Iterator[Cell]:
    if was_routed(state, who):
        yield Cell(_("routed"), "warning")
    if extra := penalty(state, who):
        yield Cell(_("next −{cost}", cost=extra + FATIGUE_STEP * Sheet(who).fatigue), "dim")
    if is_overloaded(who):
        yield Cell(_("overloaded"), "warning")


def _next_action(state: State, who: Combatant) -> tuple[Cell | Words, ...]:
    cost = penalty(state, who) + FATIGUE_STEP * Sheet(who).fatigue
    length = strides(state, who)[0].length
    if cost:
        return action_pips(who), Cell(_("next at −{cost}, move {cm} cm", cost=cost, cm=length), "warning")
    return action_pips(who), Cell(_("no penalty, move {cm} cm", cm=length), "dim")


def _ladder(label: Words, level: int, most: int, name: Words, ink: Ink) -> tuple[Cell | Words, ...]:
    return (Cell(joined(meter(level, most), joined(label, name, by=": "), by=" "), ink if level else "dim"),)


def _scores(who: Combatant, attributes: list[Attribute]) -> Cell:
    return Cell(" ".join(f"{each.label!s:.3} {each.on(who)}" for each in attributes), "dim")

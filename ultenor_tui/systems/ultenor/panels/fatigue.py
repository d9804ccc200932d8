"""Everyone on the fatigue ladder, with what each level costs and how long it takes to shed."""

from ultenor_tui.api.dice import brief_odds, describe_odds
from ultenor_tui.api.effects import OwedRoll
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
    text_rows,
    total_buttons,
)
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Arguments, Command
from ultenor_tui.api.words import Words, _, agreeing, joined, signed, spelled_time
from ultenor_tui.systems.ultenor.panels.parts import verdict_buttons, waive_button
from ultenor_tui.systems.ultenor.rules.cowardice import was_routed
from ultenor_tui.systems.ultenor.rules.fatigue import fatigue_check
from ultenor_tui.systems.ultenor.rules.rest import TURNOS_AT_REST, TURNOS_WITHOUT_REST, until_next_test
from ultenor_tui.systems.ultenor.rules.rolls.checks import FATIGUE_STEP
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, EXHAUSTED, FATIGUE_LEVELS, Sheet


def build(view: View, inputs: Inputs) -> Page:
    owed: dict[int, list[OwedRoll]] = {}
    for each in view.owed_rolls:
        if each.test in ("fatigue", "recovery"):
            owed.setdefault(each.who.id, []).append(each)
    living = [who for who in view.lineup if who.id in owed or _is_still_here(view, who)]
    if not living:
        return NOBODY
    living.sort(key=lambda who: not who.is_hero)
    usual = view.state.combatants[next(iter(owed))] if owed else view.state.current
    chosen = picked(inputs, "who", living, usual)
    rows = tuple(_row(view, who, owed.get(who.id, []), chosen) for who in living)
    owed_roll = next(iter(owed.get(chosen.id, ())), None)
    sections = (Section(_("Who"), rows), _ladder(Sheet(chosen).fatigue), _LEGEND)
    return Page(sections, _buttons(view, chosen, owed_roll), _headline(view, chosen, owed_roll))


def _is_still_here(view: View, who: Combatant) -> bool:
    has_run = was_routed(view.state, who) or (who.out == "fled" and not who.is_hero)
    return Sheet(who).wounds < DEAD and not has_run


def _row(view: View, who: Combatant, owed_rolls: list[OwedRoll], chosen: Combatant) -> Row:
    level = Sheet(who).fatigue
    odds = view.odds(owed_rolls[0]) if owed_rolls else None
    owes = joined(brief_odds(odds), f"×{len(owed_rolls)}" if owed_rolls[1:] else "", by=" ") if odds else ""
    gauge = Cell(meter(level, EXHAUSTED), "warning" if level else "dim")
    note = (
        Cell(owes, "warning")
        if owes
        else Cell(agreeing(who, FATIGUE_LEVELS[level]), "plain" if level else "dim")
    )
    return pick_row("who", who, chosen, gauge, note)


def _ladder(lit: int) -> Section:
    rows = []
    for level, name in enumerate(FATIGUE_LEVELS):
        cost: Words = _("faints") if level == EXHAUSTED else signed(-FATIGUE_STEP * level) if level else "–"
        times = f"{TURNOS_AT_REST[level]} / {TURNOS_WITHOUT_REST[level]}" if level else "–"
        rows.append(Row((f"{'▶' if level == lit else ' '} {name}", cost, times), lit=level == lit))
    return Section(_("Levels"), tuple(rows), ("", _("penalty"), "Turnos"), column=1)


def _headline(view: View, who: Combatant, owed: OwedRoll | None) -> tuple[Cell | Words, ...]:
    state = view.state
    odds = (view.odds(owed) if owed else None) or fatigue_check(state, who, "", {}, Arguments()).odds
    test = joined(view.test_label(owed), joined(*owed.causes), by=", ") if owed else _("Fatigue")
    lines: list[Cell | Words] = [Cell(joined(joined(who, test), describe_odds(odds), by=": "), "strong")]
    if Sheet(who).fatigue:
        resting, moving = (spelled_time(max(0, until_next_test(state, who, way))) for way in (True, False))
        lines.append(
            _(
                "Next recovery test: after {resting} of rest, or {moving} without.",
                resting=resting,
                moving=moving,
            )
        )
    return tuple(lines)


def _buttons(view: View, who: Combatant, owed: OwedRoll | None) -> tuple[Button, ...]:
    test = Command("due", who, only=owed.id) if owed else Command("fatigue", who)
    # The small f opens and closes this panel, so it must not fail a test.
    buttons = verdict_buttons(test, fail_key="F")
    if owed:
        buttons.append(waive_button(owed))
    buttons += total_buttons(test, [who])
    level = Sheet(who).fatigue
    for key, other in (("+", level + 1), ("-", level - 1)):
        if 0 <= other <= EXHAUSTED:
            buttons.append(Button(key, _("level"), Command("set", who, fatigue=other).line))
    rest = Command("rest", "heroes" if who.is_hero else who)
    if Sheet(who).fatigue:
        seconds = max(1, until_next_test(view.state, who, True))
        buttons.append(Button("r", _("rest to a test"), rest.then(f"{seconds}s").line))
    return (*buttons, Button("l", _("rest for a time"), rest.unfinished, edits=True))


_KEY = (_("Turnos (30 s) to a recovery test,"), _("at rest / without rest."))
_LEGEND = Section("", text_rows(Cell(line, "dim") for line in _KEY), column=1)
PANEL = Panel("fatigue", _("Fatigue"), build, "f", _("fatigue"), label_after_fight=_("fatigue and rest"))

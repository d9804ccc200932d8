"""Everyone on the fatigue ladder, with what each level costs and how long it takes to shed."""

from ultenor_tui.api.dice import describe_odds
from ultenor_tui.api.effects import OwedRoll
from ultenor_tui.api.panels import Button, Cell, Inputs, Page, Panel, Pick, Row, Section, View, meter
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import naming
from ultenor_tui.api.words import Words, _, joined, spelled_time
from ultenor_tui.systems.ultenor.panels.parts import NOBODY, brief, name_of, signed, verdict_buttons
from ultenor_tui.systems.ultenor.rules.checks import FATIGUE_STEP
from ultenor_tui.systems.ultenor.rules.fatigue import fatigue_check
from ultenor_tui.systems.ultenor.rules.rest import TURNOS_AT_REST, TURNOS_WITHOUT_REST, until_next_test
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, EXHAUSTED, FATIGUE_LEVELS
from ultenor_tui.systems.ultenor.sheet.sheet import score


def build(view: View, inputs: Inputs) -> Page:
    living = [who for who in view.lineup if score(who, "wounds") < DEAD]
    if not living:
        return NOBODY
    owed: dict[int, list[OwedRoll]] = {}
    for each in view.owed_rolls:
        if each.test in ("fatigue", "recovery"):
            owed.setdefault(each.who.id, []).append(each)
    living.sort(key=lambda who: not who.is_hero)
    usual = view.state.combatants[next(iter(owed))] if owed else view.state.current or living[0]
    picked = next((who for who in living if str(who.id) == inputs.get("who")), usual)
    rows = tuple(_row(view, who, owed.get(who.id, []), who.id == picked.id) for who in living)
    owed_roll = next(iter(owed.get(picked.id, ())), None)
    sections = (Section(_("Who"), rows), _ladder(score(picked, "fatigue")), _LEGEND)
    return Page(sections, _buttons(view, picked, owed_roll), _headline(view, picked, owed_roll))


def _row(view: View, who: Combatant, owed_rolls: list[OwedRoll], is_picked: bool) -> Row:
    level = score(who, "fatigue")
    odds = view.odds(owed_rolls[0]) if owed_rolls else None
    owes = joined(brief(odds), f"×{len(owed_rolls)}" if owed_rolls[1:] else "", by=" ") if odds else ""
    cells = (name_of(view.state, who), Cell(meter(level, EXHAUSTED), "warning" if level else "dim"))
    note = Cell(owes, "warning") if owes else Cell(FATIGUE_LEVELS[level], "plain" if level else "dim")
    return Row((*cells, note), Pick("who", str(who.id), is_picked))


def _ladder(lit: int) -> Section:
    rows = []
    for level, name in enumerate(FATIGUE_LEVELS):
        cost: Words = _("faints") if level == EXHAUSTED else signed(-FATIGUE_STEP * level) if level else "–"
        times = f"{TURNOS_AT_REST[level]} / {TURNOS_WITHOUT_REST[level]}" if level else "–"
        rows.append(Row((f"{'▶' if level == lit else ' '} {level} {name}", cost, times), lit=level == lit))
    return Section(_("Levels"), tuple(rows), ("", _("penalty"), "Turnos"), column=1)


def _headline(view: View, who: Combatant, owed: OwedRoll | None) -> tuple[Cell | Words, ...]:
    state = view.state
    odds = (view.odds(owed) if owed else None) or fatigue_check(state, who, "", {}, {}).odds
    test = joined(view.test_label(owed), joined(*owed.causes), by=", ") if owed else _("Fatigue")
    lines: list[Cell | Words] = [Cell(joined(joined(who, test), describe_odds(odds), by=": "), "strong")]
    if score(who, "fatigue"):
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
    name = naming(who)
    # The small f opens and closes this panel, so it must not fail a test.
    buttons = verdict_buttons(f"due {name} only={owed.id}" if owed else f"fatigue {name}", fail_key="F")
    if owed:
        buttons.append(Button("x", _("waive"), f"due {name} only={owed.id} skip"))
    buttons += [
        Button(str(level), _("level"), f"set {name} fatigue={level}") for level in range(EXHAUSTED + 1)
    ]
    resters = "heroes" if who.is_hero else name
    needed = max(1, until_next_test(view.state, who, True))
    if score(who, "fatigue"):
        buttons.append(Button("r", _("rest to a test"), f"rest {resters} {needed}s"))
    return (*buttons, Button("l", _("long rest"), f"rest {resters} ", edits=True))


_LEGEND = Section(
    "",
    (
        Row((Cell(_("Turnos (30 s) to a recovery test,"), "dim"),)),
        Row((Cell(_("at rest / without rest."), "dim"),)),
    ),
    column=1,
)
PANEL = Panel("fatigue", _("Fatigue"), build, "f", _("fatigue"))

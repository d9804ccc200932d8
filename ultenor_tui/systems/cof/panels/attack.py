"""One attack laid out: the eight conditions, the styles and the modifiers, with the odds that they give."""

from ultenor_tui.api.dice import describe_odds, percent
from ultenor_tui.api.effects import Condition
from ultenor_tui.api.panels import (
    NOBODY,
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Row,
    Section,
    Switch,
    View,
    picked,
    switched,
)
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import measured_bearing
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.cof.display import describe_arm
from ultenor_tui.systems.cof.panels.parts import choice_row, enemies_first, pick_section
from ultenor_tui.systems.cof.rules.attack import misfit
from ultenor_tui.systems.cof.rules.attack_odds import AimArgs, Blow, attack_check, obstacle, seen_on_table
from ultenor_tui.systems.cof.rules.conditions import EIGHT, imposed_on
from ultenor_tui.systems.cof.rules.styles import NORMALE, STYLES
from ultenor_tui.systems.cof.rules.weapons import own_arms
from ultenor_tui.systems.cof.sheet.figures import METRES_PER_CM
from ultenor_tui.systems.cof.sheet.options import Options

_IN_BRIEF = {
    "aveugle": "−5",
    "affaibli": "d12",
    "etourdi": "−5 DEF",
    "immobilise": "d12",
    "paralyse": "DM ×2",
    "ralenti": "M/A",
    "renverse": "−5",
    "surpris": "−5 DEF",
}


def build(view: View, inputs: Inputs) -> Page:
    state, everyone = view.state, view.lineup
    if not everyone:
        return NOBODY
    attacker = picked(inputs, "attacker", everyone, state.current)
    targets = enemies_first(everyone, attacker)
    target = picked(inputs, "blow.target", targets)
    arms = own_arms(attacker)
    arm = next((each for each in arms if each.name == inputs.get("blow.arm")), arms[0])
    blow = Blow(attacker, target, arm, STYLES[inputs.get("style", NORMALE.id)])
    args = _modifiers(state, blow, inputs)
    arm_rows = (
        choice_row("blow.arm", each.name, arm.name, each.name or _("Attack"), clears="blow.mod.")
        for each in arms
    )
    sections = (
        pick_section(_("Target"), "blow.target", targets, target, "blow.mod."),
        _conditions(state, blow),
        _styles(state, blow, args),
        _switches(blow, args),
        _surroundings(state),
        Section(_("Weapon"), tuple(arm_rows)),
        pick_section(_("Attacker"), "attacker", everyone, attacker, "blow."),
    )
    return Page(sections, _buttons(state, blow, args), _headline(state, blow, args))


def _modifiers(state: State, blow: Blow, inputs: Inputs) -> AimArgs:
    """The attack's arguments. Until a switch is touched, it follows the table."""
    cover, is_long = seen_on_table(state, blow)
    behind_ally = switched(inputs, "blow.mod.ally", cover == "ally")
    covered = switched(inputs, "blow.mod.cover", cover == "partial")
    return AimArgs(
        cover="ally" if behind_ally else "partial" if covered else "none",
        long=is_long or switched(inputs, "blow.mod.long"),
        repeated=switched(inputs, "blow.mod.repeated"),
    )


def _conditions(state: State, blow: Blow) -> Section:
    """A box is ticked for the target's, and the attacker's letter marks its own."""
    attacker, target = blow.attacker, blow.target
    on_attacker, on_target = imposed_on(state, attacker), imposed_on(state, target)
    rows = []
    for each in EIGHT:
        mark = Cell(attacker.label * (attacker.has(each.id) or each.id in on_attacker), "warning")
        box = Switch("condition", target.has(each.id) or each.id in on_target)
        buttons = (_toggle("enter", target, each), _toggle(" ", target, each), _toggle("s", attacker, each))
        rows.append(Row((each.label, Cell(_IN_BRIEF[each.id], "dim"), mark), box, buttons))
    return Section(joined(_("Conditions"), target), tuple(rows), column=1)


def _toggle(key: str, who: Combatant, condition: Condition) -> Button:
    sign, verb = (" −", "clear") if who.has(condition.id) else (" +", "effect")
    return Button(key, joined(who, sign, condition.label, by=""), Command(verb, who, condition.id).line)


def _styles(state: State, blow: Blow, args: AimArgs) -> Section:
    rows = []
    for style in STYLES.values():
        styled = blow._replace(style=style)
        chance = 1 if blow.is_certain else attack_check(state, styled, args).odds().chance
        cells: tuple[Cell | Words, ...] = (style.label, Cell(percent(chance), "strong"))
        if misfit(styled):
            cells = (Cell(style.label, "dim"), Cell("·", "dim"))
        rows.append(choice_row("style", style.id, blow.style.id, *cells))
    return Section(_("Attack style"), tuple(rows), column=2)


def _switches(blow: Blow, args: AimArgs) -> Section:
    def row(name: str, label: Words, penalty: str, on: bool) -> Row:
        applies = blow.arm.at_range or name == "repeated"
        return Row((Cell(label, "plain" if applies else "dim"), penalty), Switch(f"blow.mod.{name}", on))

    rows = (
        row("cover", _("Under cover"), "−2", args.cover == "partial"),
        row("ally", _("Behind an ally"), "−5", args.cover == "ally"),
        row("long", _("Long range"), "−5", args.long),
        row("repeated", _("Repeated"), "−5", args.repeated),
    )
    return Section(_("Modifiers"), rows, column=2)


def _surroundings(state: State) -> Section:
    """These belong to the whole encounter, so switching one is a step."""

    def row(label: Words, penalty: str, on: bool, **switch: str) -> Row:
        buttons = (Button(key, _("switch"), Command("option", **switch).line) for key in (" ", "enter"))
        return Row((label, penalty), Switch("option", on), tuple(buttons))

    options = Options(state)
    is_dim, is_dark = options.light == "dim", options.light == "dark"
    rows = (
        row("Pénombre", "−5", is_dim, light="normal" if is_dim else "dim"),
        row("Noir total", "", is_dark, light="normal" if is_dark else "dark"),
        row(Options.rain.label, "−2", options.rain, rain="off" if options.rain else "on"),
    )
    return Section(_("Surroundings"), rows, column=1)


def _buttons(state: State, blow: Blow, args: AimArgs) -> tuple[Button, ...]:
    attacker, target, arm, style = blow
    attack = Command("attack", target, by=attacker, with_=arm.name, style=style is not NORMALE and style.id)
    cover = args.cover != seen_on_table(state, blow)[0] and args.cover
    attack = attack.plus(cover=cover, long=args.long, repeated=args.repeated)
    return (
        Button("a", _("attack"), attack.line, closes=True),
        Button("f", "+2 DEF", Command("defend", "simple", by=attacker).line, closes=True),
        Button("t", "+4 DEF", Command("defend", "total", by=attacker).line, closes=True),
    )


def _headline(state: State, blow: Blow, args: AimArgs) -> tuple[Cell | Words, ...]:
    latest = (effect.what for who in (blow.target, blow.attacker) for effect in reversed(who.effects))
    condition = next((each for what in latest for each in EIGHT if each.id == what), None)
    if blow.style is not NORMALE:
        about: Words = blow.style.summary
    elif condition:
        about = joined(condition.label, condition.summary)
    else:
        found = measured_bearing(state, blow.attacker, blow.target)
        apart = found and _(
            "at {metres:.1f} m ({cm:.1f} cm)", metres=found.distance * METRES_PER_CM, cm=float(found.distance)
        )
        about = joined(joined(blow.attacker, blow.target, by=" → "), apart, describe_arm(blow.arm))
    if reason := misfit(blow) or obstacle(state, blow):
        return about, Cell(reason, "warning")
    odds = _("No attack roll") if blow.is_certain else describe_odds(attack_check(state, blow, args).odds())
    return about, Cell(odds, "strong")


PANEL = Panel("conditions", _("Conditions, styles and modifiers"), build, "c", _("conditions"))

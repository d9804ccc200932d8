"""A combatant's sheet as a form, built from the fields that the game declares."""

from string import digits
from typing import TypeAlias

from msgspec.structs import replace

from ultenor_tui.commands.names import SIDE, WhoArgs
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.effects import what_it_does
from ultenor_tui.core.rules.powers.writing import stock_of
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant, Effect, Value
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME, OneOf, Toggle, Whole
from ultenor_tui.core.values.power import held_by
from ultenor_tui.core.views.descriptions import effect_words, weapon_facts
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.panels.options import changing
from ultenor_tui.ui.encounter.powers.listing import editing_buttons

_NAME = Field("name", _("Name"), NAME)
_SIDE = Field("side", _("Side"), SIDE)
_INITIATIVE = Field("init", _("Initiative"), Whole(-999, 999))
_ACTIONS = Field("actions_used", _("Actions used"), Whole(0, 99))
_COLUMN_WIDTH = 26
_LONG_PART = 12

Part: TypeAlias = tuple[Words, list[Row]]


def show_sheet(encounter: Encounter, args: WhoArgs) -> None:
    chosen = args.who
    if not encounter.view.knows(chosen):
        raise Refusal(_("Only the narrator sees that sheet."))

    def build(inputs: Inputs) -> Page:
        who = encounter.view.state.combatants.get(chosen.id)
        if who is None:
            return Page(())
        page = sheet_page(encounter.view, who, max(1, min(5, encounter.host.size[0] // _COLUMN_WIDTH)))
        printing = (Button("P", _("print"), Command("print", who).line),) if encounter.viewer.is_local else ()
        return replace(page, buttons=(*page.buttons, *printing))

    encounter.show_page(_("Sheet"), build, closing_key=encounter.keymap.key_of("sheet")).is_tall = True


def sheet_page(view: View, who: Combatant, columns: int, may_edit: bool = True) -> Page:
    start, sheet = Command("set", who), view.game.full_sheet(view.state, who)
    own = ((_NAME, who.name), (_SIDE, who.side), (_INITIATIVE, who.initiative), (_ACTIONS, who.actions_used))
    declared: dict[str, Part] = {}
    passing: list[Row] = []
    has_house_values, changed = False, view.game.changed_sheet(view.state, who)
    for field in view.game.sheet_fields(view.state):
        value, title = sheet.get(field.id, field.default), field.section or _("Other")
        is_house = field.house and value == field.default
        has_house_values = has_house_values or is_house
        rows = passing if field.passing else declared.setdefault(repr(title), (title, []))[1]
        rows.append(_field_row(field, value, start, is_house, changed.get(field.id)))
    # In the middle, the weapons come near the top of a column, and so are in sight on a small screen.
    fields, middle = list(declared.values()), len(declared) // 2
    parts: list[Part] = [
        # What play changes comes first, under the cursor.
        (who.name, [*passing, *(_field_row(field, value, start) for field, value in own)]),
        *fields[:middle],
        (_("Weapons"), _weapon_rows(view, who)),
        (_("Powers and items"), _power_rows(view, who)),
        (_("Effects"), [_effect_row(view, who, effect) for effect in who.effects]),
        *fields[middle:],
    ]
    if view.audience != "narrator" or not may_edit:
        parts = [(title, [Row(row.cells) for row in rows if not _adds(row)]) for title, rows in parts]
    footnote = (Cell(_("* a house value: no source gives it"), "dim"),) if has_house_values else ()
    sections = in_columns([(title, rows) for title, rows in parts if rows], columns)
    return Page(tuple(sections), _onward(view, who), footnote)


def _adds(row: Row) -> bool:
    return any(button.label == _("add") for button in row.buttons)


def _onward(view: View, who: Combatant) -> tuple[Button, ...]:
    """So that a party is filled in one after another."""
    known = [each for each in view.lineup if view.knows(each)]
    following = known[(known.index(who) + 1) % len(known)]
    return (
        ()
        if following is who
        else (Button("n", following.name, Command("sheet", following).line, closes=True),)
    )


def _field_row(
    field: Field, value: Value, start: Command, is_house: bool = False, now: int | None = None
) -> Row:
    """`now` is what effects and items make of the value."""
    buttons = [changing(field, value, start), *_by_digit(field, start)]
    shown = joined("" if value is None else field.kind.show(value), "*" * is_house, by="")
    if now is not None:
        return Row((field.label, Cell(joined(shown, now, by=" → "), "warning")), buttons=tuple(buttons))
    return Row(
        (field.label, Cell(shown, "dim" if value == field.default else "strong")), buttons=tuple(buttons)
    )


def _by_digit(field: Field, start: Command) -> list[Button]:
    """A digit starts a number, or chooses one of a few values, which the hints then name."""
    kind = field.kind
    if isinstance(kind, Whole):
        return [Button(digit, _("type"), start.setting(field.id, digit), edits=True) for digit in digits]
    values = [member.value for member in kind.members] if isinstance(kind, OneOf) else []
    if isinstance(kind, Toggle):
        values = [False, True]  # as 0 and 1 read everywhere else
    return [
        Button(digit, kind.show(value), start.setting(field.id, kind.write(value)))
        for digit, value in zip(digits, values, strict=False)
    ]


def _weapon_rows(view: View, who: Combatant) -> list[Row]:
    if not view.game.weapon_fields:
        return []
    start, rows = Command("weapon", who), []
    for name, values in who.sheet.get("weapons", {}).items():
        weapon = start.plus(name)
        buttons = (
            Button("enter", _("change"), weapon.unfinished, edits=True),
            Button("m", _("make usual"), weapon.line),
            Button("x", _("drop"), weapon.plus(drop=True).line),
        )
        marked = joined("▶" if name == who.sheet.get("weapon") else "", name, by=" ")
        rows.append(Row((joined(marked, weapon_facts(view, values), by=": "),), buttons=buttons))
    return [
        *rows,
        Row(
            (Cell(_("+ a weapon"), "dim"),),
            buttons=(Button("enter", _("add"), start.unfinished, edits=True),),
        ),
    ]


def _power_rows(view: View, who: Combatant) -> list[Row]:
    rules = whole_game(view.game).powers
    rows = [
        Row((joined(each.name, stock_of(rules, each), by=" "),), buttons=editing_buttons(who, each, "enter"))
        for each in held_by(who)
    ]
    for verb, label in (("power", _("+ a power")), ("item", _("+ an item"))):
        adding = Button("enter", _("add"), Command(verb, who).unfinished, edits=True)
        rows.append(Row((Cell(label, "dim"),), buttons=(adding,)))
    return rows


def _effect_row(view: View, who: Combatant, effect: Effect) -> Row:
    buttons = (
        Button("enter", _("change"), Command("effect", who).quoting(effect.what).unfinished, edits=True),
        Button("x", _("clear"), Command("clear", who).quoting(effect.what).line),
    )
    words = joined(effect_words(view, effect), what_it_does(view.game, view.state, effect.data), by=": ")
    return Row((words,), buttons=buttons)


def in_columns(parts: list[Part], columns: int) -> list[Section]:
    """With about as many rows in each column. Long lists go last, where they push nothing out of sight."""
    total, done, sections = sum(len(rows) + 1 for _title, rows in parts), 0, []
    for title, rows in sorted(parts, key=lambda part: len(part[1]) > _LONG_PART):
        sections.append(Section(title, tuple(rows), column=(done + len(rows) // 2) * columns // total))
        done += len(rows) + 1
    return sections


ACTION = Action(
    Verb(
        "sheet",
        _("See and change someone's sheet"),
        arguments=WhoArgs,
        key="s",
        label=_("sheet"),
        for_players=True,
    ),
    show_sheet,
)

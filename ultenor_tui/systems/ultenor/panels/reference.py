"""The rules, with the house values and the rulings in force; and the degree tables."""

from msgspec.structs import asdict

from ultenor_tui.core.panels import Button, Cell, Inputs, Page, Panel, Row, Section, naming
from ultenor_tui.core.state import State
from ultenor_tui.core.text import Words, _, joined
from ultenor_tui.core.view import View
from ultenor_tui.systems.ultenor.degrees.reading import ROWS, TABLES, heading
from ultenor_tui.systems.ultenor.house import HOUSE, Tables
from ultenor_tui.systems.ultenor.options import DEGREES, RULINGS
from ultenor_tui.systems.ultenor.panels.digest import DIGEST
from ultenor_tui.systems.ultenor.panels.parts import signed
from ultenor_tui.systems.ultenor.sheet import FIELDS, WOUND_LEVELS
from ultenor_tui.systems.ultenor.weapons import UNARMED
from ultenor_tui.systems.ultenor.wounds import location_name


def rules(view: View, inputs: Inputs) -> Page:
    is_narrator = view.audience == "narrator"
    sections = [
        Section(title, tuple(_entry(topic, gist, line * is_narrator) for topic, gist, line in entries))
        for title, entries in DIGEST
    ]
    house = tuple(
        _entry(topic, joined(_("House:"), gist, by=" ")) for topic, gist in _house(HOUSE.of(view.state))
    )
    sections.append(Section(_("House values: not from the book"), house))
    sections.append(Section(_("Rulings in force"), _rulings(view.state, is_narrator)))
    return Page(tuple(sections))


def degrees(view: View, inputs: Inputs) -> Page:
    state, sections = view.state, []
    who = naming(state.current) + " " if state.current else ""
    for name, table in TABLES.items():
        rows = []
        for place, row in zip(ROWS, table.rows, strict=True):
            apply = Button("enter", _("apply"), f"degree {name} {place} {who}", edits=True)
            cells = (Cell(heading(place), "good" if place[0] == "s" else "bad"), row.words)
            rows.append(Row(cells, buttons=(apply,) if row.results and view.audience == "narrator" else ()))
        sections.append(Section(table.title, tuple(rows)))
    hint = _("The rule is off: “option degrees=on” logs a row for each roll.")
    return Page(tuple(sections), headline=() if DEGREES.of(state) else (Cell(hint, "dim"),))


def _entry(topic: Words, gist: Words, line: str = "") -> Row:
    buttons = (Button("enter", _("type “{line}”", line=line.strip()), line, edits=True),) if line else ()
    return Row((Cell(topic, "strong"), gist), buttons=buttons)


def _rulings(state: State, is_narrator: bool) -> tuple[Row, ...]:
    return tuple(
        _entry(
            each.label,
            joined(each.kind.show(each.of(state)), each.summary),
            f"option {each.id}=" * is_narrator,
        )
        for each in RULINGS
    )


def _house(tables: Tables) -> list[tuple[Words, Words]]:
    wounds, magic = tables.wounds, tables.magic
    labels = {field.id: field.label for field in FIELDS}
    usual = [joined(labels[id_], value, by=" ") for id_, value in asdict(tables.sheet).items()]
    places = [
        joined(
            face, location_name(place), signed(wounds.bonus[place]) if wounds.bonus.get(place) else "", by=" "
        )
        for face, place in enumerate(wounds.locations, 1)
    ]
    effect = _(
        "2d6 + damage + Força − Vigor − armour. "
        "One wound level at each of {levels}; a critical at {critical}.",
        levels=wounds.levels,
        critical=wounds.critical,
    )
    ladder = [
        joined(name, signed(-cost) if cost else "", by=" ")
        for name, cost in zip(WOUND_LEVELS, [*wounds.penalties, 0, 0], strict=True)
    ]
    arms = [
        joined(name, signed(arm.damage), f"{arm.range} cm" if arm.range > 1 else "", by=" ")
        for name, arm in tables.weapons.items()
    ]
    toll = _(
        "+{wound} to the difficulty for each wound, "
        "and +1 for every {felled} foes felled, if you take the offer.",
        wound=tables.toll.per_wound,
        felled=tables.toll.felled_per_point,
    )
    return [
        (_("Default sheet"), joined(*usual, by=", ")),
        (_("Location"), joined(*places, by=", ")),
        (_("Wound table"), effect),
        (_("Wounds"), joined(*ladder, by=", ")),
        (_("Weapons"), joined(*arms, joined(UNARMED(), signed(wounds.unarmed), by=" "), by=", ")),
        ("Defesa", _("It adds to the difficulty of attacks. Leaving reach offers an attack of opportunity.")),
        (
            "Agilidade",
            _("It counts as 0 against attacks for the paralysed, the unconscious and the Exausto."),
        ),
        ("Durabilidade", _("At 0 a weapon adds no damage, and armour stops none.")),
        (_("After a fight"), toll),
        ("Maná", _("{hours} hours of rest restore it.", hours=magic.mana_hours)),
        ("Corrupção", _("{marks} marks fill its half of the Roda.", marks=magic.corruption_marks)),
        *(("Efeitos Desastrosos", f"{total}: {text}") for total, text in magic.disasters.items()),
    ]


RULES = Panel(
    "rules",
    _("Rules of Contos de Ultenor"),
    rules,
    "J",
    names=("regras", "règles"),
    searchable=True,
    for_players=True,
)
DEGREE_TABLES = Panel(
    "degrees", _("Degrees of success"), degrees, names=("graus", "degrés"), searchable=True, for_players=True
)

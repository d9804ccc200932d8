"""The rules in brief, with the house values and the rulings in force; and the charts of degrees."""

from msgspec.structs import asdict

from ultenor_tui.api.panels import Button, Cell, Inputs, Page, Panel, Row, Section, View
from ultenor_tui.api.state import State
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, _n, joined, signed
from ultenor_tui.systems.ultenor.rules.degrees import CHARTS, ROWS, heading
from ultenor_tui.systems.ultenor.rules.health import location_name
from ultenor_tui.systems.ultenor.rules.weapons import UNARMED
from ultenor_tui.systems.ultenor.sheet.fields import WOUND_LEVELS, Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE, Figures
from ultenor_tui.systems.ultenor.sheet.options import Options

# Each entry is a topic, its gist, and the start of the line that plays it.
_TIME = (
    (
        _("Initiative"),
        _("2d6 + Agilidade, once an encounter; Reflexos breaks ties. A round is 10 s, a Turno 3 rounds."),
        "start ",
    ),
    (
        _("Stealth"),
        _(
            "Only the heroes roll. Once discovered the others join in, or all roll afresh if the "
            "round has just turned."
        ),
        "start stealth",
    ),
    (
        _("Actions"),
        _(
            "Two a round, reactions included. Each further one is at −2 more, moves 5 cm less and "
            "owes a fatigue test."
        ),
        "act ",
    ),
    (_("Advance"), _("Up to twice the mobility, for two actions."), "advance "),
    (_("Long tasks"), _("One roll, and as many rounds, Turnos or days as you set."), "task "),
)
_TESTS = (
    (
        _("The roll"),
        _(
            "2d6 must reach 6 + difficulty − attribute. A complication adds 1, an advantage takes "
            "1. Keep 10+ rare."
        ),
        "test ",
    ),
    (
        _("Difficulty"),
        _(
            "Very easy 1–2, easy 3–4, moderate 5–6, hard 7–8, very hard 9–10, heroic 11–12; or the "
            "opponent's attribute."
        ),
        "test ",
    ),
    (
        _("Ranks"),
        _(
            "Green rerolls a 1; yellow the lower die. Blue adds a die for a 6, again and again; "
            "orange two for a double 6; red one for every 6."
        ),
        "set ",
    ),
    (_("Degrees of success"), _("Optional: 13 charts, read by the margin of the roll."), "screen degrees"),
    (_("Resisting"), _("For an action, Fibra against what the opponent's dice showed."), "resist "),
    (
        _("Saves"),
        _(
            "Vigor, Fibra, Reflexos and Autocontrole are free to test. A spell's difficulty is its "
            "caster's Intelecto. Poison and the like take save=, vs= and every=."
        ),
        "effect ",
    ),
)
_COMBAT = (
    (
        _("Attack"),
        _("Agilidade against Agilidade, at the rank of the weapon's skill. Cover is one complication."),
        "attack ",
    ),
    (
        _("Reactions"),
        _(
            "After a hit, for an action: Desvio, Bloqueio or Luta Corporal against the attack's "
            "dice. No missile can be grappled. react= sets a standing answer."
        ),
        "set ",
    ),
    (
        "Tiro de Reação",
        _("A shot out of turn. Dodging it takes an action: Reflexos against the shooter's Agilidade."),
        "shot ",
    ),
    (
        "Esconjuro",
        _(
            "For an action, on the undead beside you: Porte against Fibra plus your bonus. They "
            "then test courage, with no modifiers."
        ),
        "banish ",
    ),
)
_MAGIC = (
    (
        _("Fatigue"),
        _(
            "A failed Vigor test adds a level, and −2 to actions; at the fifth one faints. Test "
            "after fights, extra actions, journeys, runs and heavy work."
        ),
        "fatigue ",
    ),
    (_("Load"), _("A test each Turno above 30, 60, 120 or 180 kg, from small to huge."), "set "),
    (
        _("Recovery"),
        _(
            "By level, a Vigor test after 1, 2, 3, 4 or 8 Turnos of rest, or 2, 3, 5, 7 or 10 "
            "without. Success removes a level. An hour's rest first rolls the fatigue tests owed, "
            "and drops those of courage."
        ),
        "rest ",
    ),
    (
        _("Talents"),
        _("An action and, as the talent says, a level of fatigue, a test, or neither."),
        "talent ",
    ),
    (_("Spells"), _("An action and the Maná. More than 2 Maná owes a fatigue test."), "cast "),
    (
        "Tirel",
        _(
            "No fatigue, but Efeitos Desastrosos and an Autocontrole test. Failure takes all "
            "Virtude for the day and marks Corrupção on the Roda de Allannë."
        ),
        "cast ",
    ),
)
_COURAGE = (
    (
        _("At once"),
        _(
            "Fibra, when outnumbered two to one, before Terror or a larger enemy, and against "
            "spells, talents, Esconjuro and Intimidar."
        ),
        "courage ",
    ),
    (
        _("Afterwards"),
        _(
            "One test after the fight for wounds, fatigue, a critical of 8+, Trauma Intenso or "
            "seeing a brutal death. A failure leaves one shaken."
        ),
        "courage ",
    ),
    (
        _("Modifiers"),
        _(
            "+1: protection, a healer, a war cry, all unhurt, a heartening talent. −1: missiles, "
            "each ally screaming. −2: spells, each ally unconscious, or dead within the hour."
        ),
        "courage ",
    ),
    (
        _("Cowardice"),
        _(
            "A player chooses; others roll a d6, a group as one: 1–2 flee, 3–4 hide, 5–6 fall for "
            "1d6+1 rounds."
        ),
        "flee ",
    ),
)
DIGEST = (
    (_("Time and actions"), _TIME),
    (_("Tests"), _TESTS),
    (_("Combat"), _COMBAT),
    (_("Fatigue and magic"), _MAGIC),
    (_("Courage"), _COURAGE),
)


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
    for name, chart in CHARTS.items():
        rows = []
        for place, row in zip(ROWS, chart.rows, strict=True):
            apply = Button(
                "enter", _("apply"), Command("degree", name, place, state.current).unfinished, edits=True
            )
            cells = (Cell(heading(place), "good" if place[0] == "s" else "bad"), row.words)
            rows.append(Row(cells, buttons=(apply,) if row.results and view.audience == "narrator" else ()))
        sections.append(Section(chart.title, tuple(rows)))
    hint = _("The rule is off: “option degrees=on” logs a row for each roll.")
    return Page(tuple(sections), headline=() if Options(state).degrees else (Cell(hint, "dim"),))


def _entry(topic: Words, gist: Words, line: str = "") -> Row:
    buttons = (Button("enter", _("type the command"), line, edits=True),) if line else ()
    return Row((Cell(topic, "strong"), gist), buttons=buttons)


def _rulings(state: State, is_narrator: bool) -> tuple[Row, ...]:
    return tuple(
        _entry(
            each.label,
            joined(each.kind.show(each.of(state)), each.summary),
            Command("option").then(f"{each.id}=").line * is_narrator,
        )
        for each in Options.declared
    )


def _house(figures: Figures) -> list[tuple[Words, Words]]:
    wounds, magic = figures.wounds, figures.magic
    labels = {field.id: field.label for field in Sheet.declared}
    usual = [joined(labels[id_], value, by=" ") for id_, value in asdict(figures.sheet).items()]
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
        for name, arm in figures.weapons.items()
    ]
    toll = _n(
        "+{wound} to the difficulty for each wound, and +1 for every foe felled, if you take the offer.",
        "+{wound} to the difficulty for each wound, "
        "and +1 for every {count} foes felled, if you take the offer.",
        wound=figures.toll.per_wound,
        count=figures.toll.felled_per_point,
    )
    return [
        (_("Default sheet"), joined(*usual, by=", ")),
        (_("Location"), joined(*places, by=", ")),
        (_("Wound chart"), effect),
        (_("Wounds"), joined(*ladder, by=", ")),
        (_("Weapons"), joined(*arms, joined(UNARMED(), signed(wounds.unarmed), by=" "), by=", ")),
        ("Defesa", _("It adds to the difficulty of attacks. Leaving reach offers an attack of opportunity.")),
        (
            "Agilidade",
            _("It counts as 0 against attacks for the paralysed, the unconscious and the Exausto."),
        ),
        ("Durabilidade", _("At 0 a weapon adds no damage, and armour stops none.")),
        (_("After a fight"), toll),
        (
            "Maná",
            _n(
                "{count} hour of rest restores it.",
                "{count} hours of rest restore it.",
                count=magic.mana_hours,
            ),
        ),
        (
            "Corrupção",
            _n(
                "{count} mark fills its half of the Roda.",
                "{count} marks fill its half of the Roda.",
                count=magic.corruption_marks,
            ),
        ),
        *(("Efeitos Desastrosos", f"{total}: {text}") for total, text in magic.disasters.items()),
    ]


RULES = Panel("rules", _("Rules of Contos de Ultenor"), rules, "J", searchable=True, for_players=True)
DEGREE_CHARTS = Panel("degrees", _("Degrees of success"), degrees, searchable=True, for_players=True)

"""The rules in brief, with the charts that are in force."""

from collections.abc import Iterable

from ultenor_tui.api.panels import Cell, Inputs, Page, Panel, Row, Section, View
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.jeitinho.rules import lifting
from ultenor_tui.systems.jeitinho.rules.conditions import CONDITIONS
from ultenor_tui.systems.jeitinho.sheet import body
from ultenor_tui.systems.jeitinho.sheet.fields import STATES, Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, Figures, fitted, housed
from ultenor_tui.systems.jeitinho.sheet.options import Options

_COMBAT = (
    (
        _("Test"),
        _(
            "d100 at or under the value. A half is Bom, a third Ótimo, a fifth Extremo, 1 Crítico, and "
            "over 96 Desastre."
        ),
    ),
    (_("Attack"), _("d20 at or over 10 − the tens of AGI. A natural 20 is a critical.")),
    (_("Take aim"), _("d20 at or over the weapon's DT + the target's state − the JET bonus.")),
    (
        _("Defence"),
        _(
            "d20 at or over the defence number. Success divides the damage by 1.5, and a 20 by 2. Armour "
            "then comes off."
        ),
    ),
    (
        _("Dodge"),
        _(
            "d20 at or under the dodger's number + the gap. A critical dodge always works. Otherwise "
            "compare margins: on equal ones the blow misses, unless it is a critical."
        ),
    ),
    (
        _("Missile"),
        _(
            "To dodge one, d20 at or over its DT + the dodger's number. Only one who is running or evading "
            "can dodge arrows and bullets."
        ),
    ),
    (
        _("Counter-attack"),
        _(
            "Dodge first, and strike back at a disadvantage. With a buff there is none, unless one "
            "is weary or the weapon takes two hands."
        ),
    ),
    (
        _("Called shot"),
        _(
            "d100 at or under AGI − the part's penalty (part=). A missile rolls JET, and is no easier "
            "than at the body. A firearm rolls JET with advantage and half the penalty, and kills "
            "if it hits a bare head."
        ),
    ),
    (
        _("Strike"),
        _(
            "After a hit, enough of its dice must reach a number. If the first fails, it does the least "
            "damage."
        ),
    ),
    (_("Quick brawl"), _("One opposed roll of Briga or Luta (brawl).")),
    (
        _("Shield"),
        _(
            "Guarding stops all but a critical. Raising it is a dodge at +5 (wood) or +10 (lead). A 19 "
            "drives it into its bearer."
        ),
    ),
    (
        _("Durability"),
        _("Uses in a row cost 1, 1, 3, 6, 10… The third gives Fadiga I, and each later one costs 1 PV."),
    ),
)
_BEYOND_BLOWS = (
    (_("Dying"), joined("option dying=on", Options.dying.summary)),
    (
        _("Mercy"),
        _(
            "spare adds the tens of QI, QE or a skill + 1 (Normal) to 4 (Extremo) + any bonus dice. A "
            "wrong approach adds half the tens."
        ),
    ),
    (_("Non-lethal"), _("Knocks out at 0 PV. Not for bullets, great rituals, anti-heroes or the wicked.")),
    (
        _("Empathy"),
        _(
            "Neutral or better can kill only by failing a d20. The victim sets the DT: monster 20, "
            "villain 15, wicked person 10."
        ),
    ),
    (
        _("Lifting"),
        _(
            "Each helper adds half their load, and pushing reads one row higher. Above the load, ESF "
            "gives ×1, ×1.2, ×1.5, ×1.7 or ×2. Failure gives Fadigado II."
        ),
    ),
    (_("Movement"), _("9 m (18 cm) a turn. A full action spent running tests ESF to go farther.")),
    (
        _("Chase"),
        _("Corrida is (AGI + ESF) / 2. Each phase is a best of three, whether with a rival or a DT."),
    ),
)


def build(view: View, inputs: Inputs) -> Page:
    charts = _section(_("Charts"), _charts(HOUSE.of(view.state)))
    conditions = _section(_("Conditions"), ((each.label, each.summary) for each in CONDITIONS))
    return Page(
        (_section(_("Combat"), _COMBAT), _section(_("Beyond blows"), _BEYOND_BLOWS), charts, conditions)
    )


def _section(title: Words, entries: Iterable[tuple[Words, Words]]) -> Section:
    return Section(title, tuple(Row((Cell(name, "strong"), words)) for name, words in entries))


def _charts(house: Figures) -> Iterable[tuple[Words, Words]]:
    yield fitted(_("JET bonus")), _by_step(house.fitted.aim_bonus, 10, "+d")
    yield fitted(_("Defence")), _by_step(house.fitted.defence, 10)
    yield fitted(_("Dodge gap")), _by_step(house.fitted.dodge_gap, 1, "+d")
    states = (joined(each.label, getattr(house.states, each.value), by=" ") for each in STATES.members)
    yield housed(Sheet.state.label), joined(*states)
    for zone, penalties in body.PENALTIES.items():
        by_body = (f"{letter} {-10 * points}".replace("-", "−") for letter, points in penalties.items())
        parry = housed(_("parry {points:+d}", points=getattr(house.parry, zone)))
        yield body.ARMOUR[zone].label, joined(*by_body, parry)
    yield "Força, kg", _by_step(lifting.LOADS, 1)
    weapons = (
        joined(name, each.dm, f"DT {each.dt}" if each.dt else "", by=" ")
        for name, each in house.weapons.items()
    )
    yield housed(_("Weapons")), joined(*weapons)
    yield housed(_("Critical")), _("Damage ×{times}", times=house.attack.critical_multiplier)
    yield housed(_("Unarmed")), house.sheet.dm


def _by_step(values: Iterable[int], step: int, form: str = "d") -> str:
    steps = (f"{place * step}: {value:{form}}" for place, value in enumerate(values))
    return " · ".join(steps).replace("-", "−")


PANEL = Panel("rules", _("Rules"), build, "J", searchable=True, for_players=True)

"""The rules at a glance, from the same records that play them."""

from collections.abc import Iterable

from ultenor_tui.api.panels import Cell, Inputs, Page, Panel, Row, Section, View
from ultenor_tui.api.words import Words, _, joined
from ultenor_tui.systems.cof.rules.conditions import CONDITIONS
from ultenor_tui.systems.cof.rules.styles import STYLES
from ultenor_tui.systems.cof.sheet.fields import WeaponSheet
from ultenor_tui.systems.cof.sheet.figures import (
    ARMOURS,
    DIFFICULTIES,
    METRES_PER_CM,
    PROFILES,
    SHIELDS,
    WEAPONS,
    Profile,
)
from ultenor_tui.systems.cof.sheet.options import Options
from ultenor_tui.systems.cof.sheet.sheet import Sheet


def build(view: View, inputs: Inputs) -> Page:
    armours = ARMOURS | SHIELDS
    topics: list[tuple[Words, Iterable[tuple[Words, Words]]]] = [
        (_("Conditions"), ((each.label, each.summary) for each in CONDITIONS)),
        (_("Combat"), _combat()),
        (_("Attack style"), ((style.label, style.summary) for style in STYLES.values())),
        (_("Modifiers"), _modifiers()),
        (_("Test of an ability"), _tests()),
        (_("Reserves"), _reserves()),
        (_("Weapons"), ((name, _weapon(WeaponSheet(values))) for name, values in WEAPONS.items())),
        (_("Armour"), ((name.capitalize(), f"+{bonus} DEF") for name, bonus in armours.items())),
        (_("Profile"), ((each.label, _profile(each)) for each in PROFILES.values())),
    ]
    return Page(tuple(_section(*topic) for topic in topics))


def _section(title: Words, entries: Iterable[tuple[Words, Words]]) -> Section:
    return Section(title, tuple(Row((Cell(name, "strong"), rule)) for name, rule in entries))


def _combat() -> Iterable[tuple[Words, Words]]:
    yield (
        "Init",
        _("Each round goes by current DEX scores. When level, heroes act first, then the higher SAG"),
    )
    yield (
        "Surprise",
        _("The ambushed are Surpris unless they pass SAG, at difficulty 10 + their attackers' DEX"),
    )
    yield "M A L", _("Each turn buys L (limited), or M + A (move and attack), or M + M")
    yield _("Move (m)"), _("20 m, which is 40 cm; or stand up, drink, draw or pick up")
    yield "DEF", _("Defend until the next turn: simple is +2 DEF (A), total is +4 DEF (L)")
    yield "DM", _("The weapon + FOR in melee, the weapon alone at range, the spell + the casting modifier")
    yield _("Criticals"), _("Double the DM; or by agreement disarm, blind for 1d6 rounds, or knock down")
    yield "RD", _("Subtracted from the DM of every blow, which may leave none")
    yield _("Temporary DM"), _("They knock out when they reach the PV left, and fade by 1 a minute")


def _modifiers() -> Iterable[tuple[Words, Words]]:
    yield _("Under cover"), _("−2 at range, or −5 behind an ally")
    yield _("Long range"), _("−5, up to twice the range")
    yield _("Repeated"), _("−5 when the same capacité is used again")
    yield Options.light.label, Options.light.summary
    yield Options.rain.label, Options.rain.summary
    yield "Incompétence", _("A weapon: −3 to attack. Armour or a shield: −3 to Init, attacks, FOR and DEX")
    yield (
        "ENC",
        _("Over FOR: half speed, d12 for DEX. Over twice: Affaibli, Ralenti. Over three times: Immobilisé"),
    )


def _tests() -> Iterable[tuple[Words, Words]]:
    yield _("Difficulty"), ", ".join(f"{name} {level}" for name, level in DIFFICULTIES.items())
    yield "20, 1", _("A natural 20 always succeeds and a 1 always fails. On a d12, a 12 is nothing special")
    yield "Voie", _("A voie that fits adds its rank, unless a profile's capacité already helps")
    yield _("Racial bonuses"), _("They add to a voie. One named after an ability counts in all its tests")
    yield _("Superior"), Sheet.superior.summary
    yield "Prendre 10, 20", _("Taking 10 costs 2d6 minutes, and taking 20 costs 2d6 hours")


def _reserves() -> Iterable[tuple[Words, Words]]:
    yield "PC", _("3 + CHA luck points. One gives +10, after the die is seen")
    yield "PR", _("Five minutes and 1 PR heal DV + CON + level")
    yield "PM", _("Cast a spell (A, or L for more effect): ranks 3, 4 and 5 cost 1, 2 and 3 PM")
    yield "Incantation", _("A caster must be able to speak and move, and needs free hands")
    yield (
        _("Spell as an L"),
        _("Dice one size larger; or, with no DM or healing, twice the duration or range"),
    )
    yield _("Sleep"), _("Eight hours give back 1 PR and all PM, and heal DV + CON + level")
    yield "0 PV", _("First aid (A): an INT test against 10 stabilises the dying")
    yield _("Level"), _("Gain a level: DV + CON PV, +1 to attacks, 2 capacité points")


def _weapon(stats: WeaponSheet) -> Words:
    metres = stats.range
    return joined(
        f"DM {stats.dm}",
        f"{metres} m ({metres / METRES_PER_CM:g} cm)" if metres else "",
        joined(_("Critical from"), stats.critical, by=" ") if stats.critical else "",
        _("Temporary DM") if stats.temporary else "",
        stats.traits,
    )


def _profile(profile: Profile) -> Words:
    mana = _("PM: {times} × level + {ability}", times=profile.pm, ability=profile.casting.upper())
    return joined(f"DV d{profile.dv}", mana if profile.pm else "")


PANEL = Panel("rules", _("Rules at a glance"), build, "Y", _("rules"), searchable=True, for_players=True)

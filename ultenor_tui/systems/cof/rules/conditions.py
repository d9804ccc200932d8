"""The eight états préjudiciables, the other effects that the rules know, and what they do to numbers."""

from collections.abc import Mapping
from typing import NamedTuple

from ultenor_tui.api.dice import Term
from ultenor_tui.api.effects import Condition
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Words, _, fold_key
from ultenor_tui.systems.cof.rules.load import burden
from ultenor_tui.systems.cof.sheet.fields import LIGHT, RAIN

EIGHT = (
    Condition(
        "aveugle", "Aveuglé", _("−5 to tests, attacks (−10 at range), Init and DEF"), ("blind", "blinded")
    ),
    Condition("affaibli", "Affaibli", _("A d12 in place of the d20"), ("weakened",)),
    Condition("etourdi", "Étourdi", _("No action; −5 DEF"), ("stunned",), skips_turn=True),
    Condition("immobilise", "Immobilisé", _("A d12 in place of the d20; no movement"), ("immobilised",)),
    Condition(
        "paralyse",
        "Paralysé",
        _("No action; every blow at it is a critical hit"),
        ("paralysed",),
        skips_turn=True,
    ),
    Condition("ralenti", "Ralenti", _("Only a single A or M each turn"), ("slowed",)),
    Condition(
        "renverse", "Renversé", _("−5 to attacks and DEF, until it stands up (M)"), ("prone",), lasting=False
    ),
    Condition(
        "surpris",
        "Surpris",
        _("No action and −5 DEF, for the first round"),
        ("surprised",),
        skips_turn=True,
        lasting=False,
    ),
)
CONDITIONS = (
    *EIGHT,
    Condition("defense-simple", "Défense simple", "+2 DEF", lasting=False),
    Condition("defense-totale", "Défense totale", "+4 DEF", lasting=False),
    Condition("risquee", "Attaque risquée", "−4 DEF", lasting=False),
    Condition("concertee", "Attaque concertée", _("The next attack on it has +2 or +4"), lasting=False),
    Condition(
        "desarme",
        "Désarmé",
        _("Its usual weapon is on the ground, until picked up (M)"),
        ("disarmed",),
        lasting=False,
    ),
    Condition("muet", "Muet", _("Cannot speak, so casts no spell"), ("silenced",)),
    Condition("ligote", "Ligoté", _("Has no hand free, so casts no spell"), ("bound",)),
    Condition("mourant", "Mourant", _("At 0 PV: dies within the hour without care"), ("dying",)),
)
LABELS = {condition.id: condition.label for condition in CONDITIONS}

TO_DEFENCE = {
    **dict.fromkeys(("aveugle", "etourdi", "renverse", "surpris"), -5),
    "defense-simple": 2,
    "defense-totale": 4,
    "risquee": -4,
}
UNTRAINED = Phrase("cof.term.untrained", "not proficient")()
HEAVY_RAIN = Phrase("cof.term.rain", "rain")()
_FROM_BURDEN = ((), (), ("affaibli", "ralenti"), ("affaibli", "ralenti", "immobilise"))


class Bonus(NamedTuple):
    """Something added to a roll or to DEF. A penalty is negative."""

    value: int
    label: Words
    secret: bool = False

    def to_roll(self) -> Term:
        """It lowers the number that the die must show."""
        return Term(-self.value, self.label, self.secret)


def own(who: Combatant, value: int, label: Words) -> Bonus:
    """One that comes from a sheet, and so is secret unless that is a hero's."""
    return Bonus(value, label, not who.is_hero)


def effect_named(text: str) -> str:
    """A condition's id, or else the text as it is."""
    key = fold_key(text)
    return next((each.id for each in CONDITIONS if key in map(fold_key, (each.id, *each.names))), text)


def in_the_dark(state: State, who: Combatant) -> bool:
    return LIGHT.of(state) == "dark" and not who.sheet.get("darkvision")


def conditions_on(state: State, who: Combatant) -> list[str]:
    """Its effects, and the conditions that darkness and its load impose. None counts twice."""
    imposed = (*_FROM_BURDEN[burden(who.sheet)], *(("aveugle",) if in_the_dark(state, who) else ()))
    return [each.what for each in who.effects_in_force] + [what for what in imposed if not who.has(what)]


def from_conditions(state: State, who: Combatant, values: Mapping[str, int]) -> list[Bonus]:
    present = conditions_on(state, who)
    return [Bonus(values[what], LABELS[what], who.conceals(what)) for what in present if what in values]


def from_gear(who: Combatant) -> list[Bonus]:
    sheet = who.sheet
    hampered = not sheet.get("proficient", True) and (sheet.get("armour") or sheet.get("shield"))
    return [own(who, -3, UNTRAINED)] if hampered else []


def from_rain(state: State) -> list[Bonus]:
    return [Bonus(-2, HEAVY_RAIN)] if RAIN.of(state) else []


def die_of(state: State, who: Combatant) -> int:
    present = conditions_on(state, who)
    return 12 if "affaibli" in present or "immobilise" in present else 20

"""The eight états préjudiciables, the other effects that the rules know, and what each changes."""

from enum import StrEnum, auto

from ultenor_tui.api.dice import Term
from ultenor_tui.api.effects import Condition, Conditions
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import _, fold_key
from ultenor_tui.systems.cof.sheet.options import Options
from ultenor_tui.systems.cof.sheet.sheet import Sheet


class Figure(StrEnum):
    """What a condition may change."""

    DEFENCE = auto()
    INITIATIVE = auto()
    TESTS = auto()
    MELEE = auto()
    RANGED = auto()
    # The rest are true or false.
    ROLLS_D12 = auto()
    ONE_ACTION = auto()
    NO_MOVEMENT = auto()
    NO_SPELLS = auto()
    ALWAYS_HIT = auto()
    NO_USUAL_WEAPON = auto()
    NO_REST = auto()


AVEUGLE = Condition(
    "aveugle",
    "Aveuglé",
    _("−5 to tests, attacks (−10 at range), Init and DEF"),
    ("blind", "blinded"),
    modifiers={
        Figure.TESTS: -5,
        Figure.MELEE: -5,
        Figure.RANGED: -10,
        Figure.INITIATIVE: -5,
        Figure.DEFENCE: -5,
    },
)
RENVERSE = Condition(
    "renverse",
    "Renversé",
    _("−5 to attacks and DEF, until it stands up (M)"),
    ("prone",),
    modifiers={Figure.MELEE: -5, Figure.RANGED: -5, Figure.DEFENCE: -5},
    lasting=False,
)
SURPRIS = Condition(
    "surpris",
    "Surpris",
    _("No action and −5 DEF, for the first round"),
    ("surprised",),
    modifiers={Figure.DEFENCE: -5},
    skips_turn=True,
    lasting=False,
)
DEFENSE_SIMPLE = Condition(
    "defense-simple", "Défense simple", "+2 DEF", modifiers={Figure.DEFENCE: 2}, lasting=False
)
DEFENSE_TOTALE = Condition(
    "defense-totale", "Défense totale", "+4 DEF", modifiers={Figure.DEFENCE: 4}, lasting=False
)
ATTAQUE_RISQUEE = Condition(
    "risquee", "Attaque risquée", "−4 DEF", modifiers={Figure.DEFENCE: -4}, lasting=False
)
ATTAQUE_CONCERTEE = Condition(
    "concertee", "Attaque concertée", _("The next attack on it has +2 or +4"), lasting=False
)
DESARME = Condition(
    "desarme",
    "Désarmé",
    _("Its usual weapon is on the ground, until picked up (M)"),
    ("disarmed",),
    modifiers={Figure.NO_USUAL_WEAPON: 1},
    lasting=False,
)
MOURANT = Condition(
    "mourant",
    "Mourant",
    _("At 0 PV: dies within the hour without care"),
    ("dying",),
    modifiers={Figure.NO_REST: 1},
)
EIGHT = (
    AVEUGLE,
    Condition("affaibli", "Affaibli", _("A d12 in place of the d20"), ("weakened",),
              modifiers={Figure.ROLLS_D12: 1}),
    Condition("etourdi", "Étourdi", _("No action; −5 DEF"), ("stunned",),
              modifiers={Figure.DEFENCE: -5}, skips_turn=True),
    Condition("immobilise", "Immobilisé", _("A d12 in place of the d20; no movement"), ("immobilised",),
              modifiers={Figure.ROLLS_D12: 1, Figure.NO_MOVEMENT: 1, Figure.NO_SPELLS: 1}),
    Condition("paralyse", "Paralysé", _("No action; every blow at it is a critical hit"), ("paralysed",),
              modifiers={Figure.ALWAYS_HIT: 1}, skips_turn=True),
    Condition("ralenti", "Ralenti", _("Only a single A or M each turn"), ("slowed",),
              modifiers={Figure.ONE_ACTION: 1}),
    RENVERSE,
    SURPRIS,
)  # fmt: skip
CONDITIONS = Conditions(
    *EIGHT,
    DEFENSE_SIMPLE,
    DEFENSE_TOTALE,
    ATTAQUE_RISQUEE,
    ATTAQUE_CONCERTEE,
    DESARME,
    Condition("muet", "Muet", _("Cannot speak, so casts no spell"), ("silenced",),
              modifiers={Figure.NO_SPELLS: 1}),
    Condition("ligote", "Ligoté", _("Has no hand free, so casts no spell"), ("bound",),
              modifiers={Figure.NO_SPELLS: 1}),
    MOURANT,
)  # fmt: skip
_FROM_BURDEN = ((), (), ("affaibli", "ralenti"), ("affaibli", "ralenti", "immobilise"))


def effect_named(text: str) -> str:
    """A condition's id, or else the text as it is."""
    key = fold_key(text)
    return next((each.id for each in CONDITIONS if key in map(fold_key, (each.id, *each.names))), text)


def sees_in(state: State, who: Combatant) -> str:
    """The lighting, as it is to its eyes."""
    light = Options.light.of(state)
    return "normal" if light == "normal" or Sheet.darkvision.on(who) else light


def imposed_on(state: State, who: Combatant) -> tuple[str, ...]:
    """The conditions that its load and darkness give it, with no effect to show for them."""
    from_load = _FROM_BURDEN[Sheet(who).burden] if Sheet.enc.on(who) else ()
    return (*from_load, AVEUGLE.id) if sees_in(state, who) == "dark" else from_load


def from_conditions(state: State, who: Combatant, figure: Figure, sign: int = 1) -> list[Term]:
    """A term for each condition that changes the figure. For one that is true or false, any makes it true."""
    imposed = imposed_on(state, who)
    return CONDITIONS.terms(who, figure, imposed, sign) if imposed or who.effects else []


def die_of(state: State, who: Combatant) -> int:
    return 12 if from_conditions(state, who, Figure.ROLLS_D12) else 20

"""The effects and the exits that the rules know."""

from enum import StrEnum, auto
from functools import partial

from ultenor_tui.api.effects import Condition, Conditions
from ultenor_tui.api.game import Exit
from ultenor_tui.api.words import Phrase, Words, _


class Figure(StrEnum):
    """What a condition may change."""

    DEFENCE = auto()
    ATTACK = auto()
    TEST = auto()
    COURAGE = auto()
    HELPLESS = auto()
    """Its Agilidade counts for nothing against attacks."""
    AFRAID = auto()
    """It will not face what it fears."""
    UNARMED = auto()
    """It fights with its bare hands, unless a weapon is named."""
    RALLIES = auto()
    """It adds to the courage of its whole side."""
    UNNERVES = auto()
    """It takes from the courage of its companions."""


def _condition(
    lasting: bool,
    id_: str,
    label: Phrase,
    summary: Words,
    *names: str,
    skips_turn: bool = False,
    **amounts: int,
) -> Condition:
    """Each amount is named after its figure, as in `defence=1`."""
    modifiers: dict[str, int] = {Figure(name): amount for name, amount in amounts.items()}
    return Condition(id_, label(), summary, names, skips_turn, lasting, modifiers)


# One that is passing ends with the fight.
_lasting, _passing = partial(_condition, True), partial(_condition, False)
_SAVED = _("Add save=, vs= and every= for a recurring save")
FLEEING = _passing(
    "fleeing", Phrase("ultenor.fleeing", "fleeing"), _("Runs, and will not face the cause"), afraid=1
)
HIDING = _passing(
    "hiding", Phrase("ultenor.hiding", "hiding"), _("Cowers out of the cause's sight"), afraid=1
)
FROZEN = _passing(
    "frozen", Phrase("ultenor.frozen", "frozen"), _("Down with fear: turns are skipped"), skips_turn=True
)
AT_BAY = _passing("cornered", Phrase("ultenor.at-bay", "cornered"), _("Would run, but has no way out"))
DISARMED = _passing(
    "disarmed", Phrase("ultenor.disarmed", "disarmed"), _("Fights unarmed until “pickup”"), unarmed=1
)
VANTAGE = _lasting("vantage", Phrase("ultenor.vantage", "vantage"), _("+1 to its next test"), test=1)
EMPOWERED = _lasting(
    "empowered", Phrase("ultenor.empowered", "potent spell"), _("Adds to its next “harm”"), "potent spell"
)
COWARDICE = (
    FLEEING,
    HIDING,
    FROZEN,
    AT_BAY,
)
CONDITIONS = Conditions(
    _lasting("poisoned", Phrase("ultenor.poisoned", "poison"), _SAVED, "poison"),
    _lasting("burning", Phrase("ultenor.burning", "burning"), _SAVED),
    _lasting("freezing", Phrase("ultenor.freezing", "freezing"), _SAVED),
    _lasting(
        "paralysed",
        Phrase("ultenor.paralysed", "paralysis"),
        _SAVED,
        "paralyzed",
        "paralysis",
        skips_turn=True,
        helpless=1,
    ),
    _lasting(
        "protected",
        Phrase("ultenor.protected", "protected"),
        _("Protective magic: +1 to courage"),
        "protection",
        courage=1,
    ),
    _passing(
        "rallied",
        Phrase("ultenor.rallied", "war cry"),
        _("A show of force: +1 to the side's courage"),
        "war cry",
        rallies=1,
    ),
    _lasting(
        "heartened",
        Phrase("ultenor.heartened", "heartened"),
        _("A heartening talent: +1 to courage"),
        courage=1,
    ),
    _passing(
        "screaming",
        Phrase("ultenor.screaming", "screaming"),
        _("In pain: −1 to companions' courage"),
        unnerves=1,
    ),
    _passing(
        "under-fire",
        Phrase("ultenor.under-fire", "under fire"),
        _("Under missiles: −1 to courage"),
        courage=-1,
    ),
    _passing(
        "bombarded",
        Phrase("ultenor.bombarded", "bombarded"),
        _("Under magical attack: −2 to courage"),
        courage=-2,
    ),
    *COWARDICE,
    _passing("guarded", Phrase("ultenor.guarded", "on guard"), "+1 Defesa", "on guard", defence=1),
    _passing("sheltered", Phrase("ultenor.sheltered", "sheltered"), "+1 Defesa", defence=1),
    _passing("exposed", Phrase("ultenor.exposed", "exposed"), "−1 Defesa", defence=-1),
    _passing(
        "off-balance",
        Phrase("ultenor.off-balance", "off balance"),
        _("−2 to Defesa and to attacks"),
        defence=-2,
        attack=-2,
    ),
    _passing("prone", Phrase("ultenor.prone", "prone"), _("Attacks on it have +1"), defence=-1),
    _passing("floored", Phrase("ultenor.floored", "floored"), _("Loses its turn"), skips_turn=True),
    DISARMED,
    VANTAGE,
    EMPOWERED,
)
EXITS = (
    Exit("incapacitated", "Incapacitado", "death"),
    Exit("dead", "Morto", "death"),
    Exit("exhausted", "Exausto", "death"),
)

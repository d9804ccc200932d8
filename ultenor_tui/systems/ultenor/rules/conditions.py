"""The effects and the exits that the rules know."""

from ultenor_tui.api.effects import Condition
from ultenor_tui.api.game import Exit
from ultenor_tui.api.words import Phrase, Words, _


def _passing(id_: str, label: Phrase, summary: Words, *names: str, skips_turn: bool = False) -> Condition:
    """One that ends with the fight."""
    return Condition(id_, label(), summary, names, skips_turn, lasting=False)


_SAVED = _("Add save=, vs= and every= for a recurring save")
COWARDICE = (
    _passing("fleeing", Phrase("ultenor.fleeing", "fleeing"), _("Runs, and will not face the cause")),
    _passing("hiding", Phrase("ultenor.hiding", "hiding"), _("Cowers out of the cause's sight")),
    _passing(
        "frozen", Phrase("ultenor.frozen", "frozen"), _("Down with fear: turns are skipped"), skips_turn=True
    ),
    _passing("cornered", Phrase("ultenor.at-bay", "cornered"), _("Would run, but has no way out")),
)
MORALE = (
    Condition(
        "protected",
        Phrase("ultenor.protected", "protected")(),
        _("Protective magic: +1 to courage"),
        ("protection",),
    ),
    _passing(
        "rallied",
        Phrase("ultenor.rallied", "war cry"),
        _("A show of force: +1 to the side's courage"),
        "war cry",
    ),
    Condition(
        "heartened", Phrase("ultenor.heartened", "heartened")(), _("A heartening talent: +1 to courage")
    ),
    _passing("screaming", Phrase("ultenor.screaming", "screaming"), _("In pain: −1 to companions' courage")),
    _passing("under-fire", Phrase("ultenor.under-fire", "under fire"), _("Under missiles: −1 to courage")),
    _passing("bombarded", Phrase("ultenor.bombarded", "bombarded"), _("Under magical attack: −2 to courage")),
)
AFFLICTIONS = (
    Condition("poisoned", Phrase("ultenor.poisoned", "poison")(), _SAVED, ("poison",)),
    Condition("burning", Phrase("ultenor.burning", "burning")(), _SAVED),
    Condition("freezing", Phrase("ultenor.freezing", "freezing")(), _SAVED),
    Condition(
        "paralysed",
        Phrase("ultenor.paralysed", "paralysis")(),
        _SAVED,
        ("paralyzed", "paralysis"),
        skips_turn=True,
    ),
)
FOOTING = (
    _passing("guarded", Phrase("ultenor.guarded", "on guard"), "+1 Defesa", "on guard"),
    _passing("sheltered", Phrase("ultenor.sheltered", "sheltered"), "+1 Defesa"),
    _passing("exposed", Phrase("ultenor.exposed", "exposed"), "−1 Defesa"),
    _passing("off-balance", Phrase("ultenor.off-balance", "off balance"), _("−2 to Defesa and to attacks")),
    _passing("prone", Phrase("ultenor.prone", "prone"), _("Attacks on it have +1")),
    _passing("floored", Phrase("ultenor.floored", "floored"), _("Loses its turn"), skips_turn=True),
    _passing("disarmed", Phrase("ultenor.disarmed", "disarmed"), _("Fights unarmed until “pickup”")),
    Condition("vantage", Phrase("ultenor.vantage", "vantage")(), _("+1 to its next test")),
    Condition(
        "empowered",
        Phrase("ultenor.empowered", "potent spell")(),
        _("Adds to its next “harm”"),
        ("potent spell",),
    ),
)
CONDITIONS = (*AFFLICTIONS, *MORALE, *COWARDICE, *FOOTING)
LABELS = {condition.id: condition.label for condition in CONDITIONS}
DEFENCE = {"guarded": 1, "sheltered": 1, "exposed": -1, "off-balance": -2, "prone": -1}

EXITS = (
    Exit("incapacitated", "Incapacitado", "death"),
    Exit("dead", "Morto", "death"),
    Exit("exhausted", "Exausto", "death"),
)

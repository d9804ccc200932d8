"""What a sheet holds, and the options: the rulings that a group may settle the other way."""

from ultenor_tui.api.kinds import ON_OFF, YES_NO, Member, OneOf, Whole
from ultenor_tui.api.sheets import NOTES, SHARED_OPTIONS, SIZE, Field
from ultenor_tui.api.words import Words, _, fold_key
from ultenor_tui.systems.ultenor.sheet.ranks import RANK
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, SAVES, SKILLS, TRAITS, Trait, one_of

WOUND_LEVELS = ("Saudável", "Atordoado", "Ferido", "Grave", "Incapacitado", "Morto")
FATIGUE_LEVELS = ("Saudável", "Estafado", "Cansado", "Esgotado", "Extenuado", "Exausto")
INCAPACITATED, DEAD, EXHAUSTED = 4, 5, 5
SCORE = Whole(0, 99)
REACTION = OneOf(
    Member("ask", _("ask each time")),
    Member("none", _("no reaction"), ("never", "no")),
    Member("dodge", "Desvio"),
    Member("block", "Bloqueio"),
    Member("grapple", "Luta Corporal"),
    called="reaction",
)
_COMBAT, _CONDITION, _NATURE = _("Combat"), _("Condition"), _("Nature")


class Level(Whole):
    """A step of a ladder, by its number or its name."""

    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__(0, len(names) - 1)
        self.names = names

    def read(self, text: str) -> int:
        named = [fold_key(name) for name in self.names]
        return named.index(fold_key(text)) if fold_key(text) in named else super().read(text)

    def show(self, value: int) -> Words:
        return f"{value} {self.names[value]}"


def _score_field(trait: Trait, default: int, section: Words) -> Field:
    return Field(trait.id, trait.label, SCORE, default, trait.names, section, house=True)


def _skill_field(skill: Trait) -> Field:
    return Field(skill.id, skill.label, RANK, "none", skill.names, _("Skills"), TRAITS[skill.attribute].label)


FIELDS = (
    *(_score_field(trait, 5, _("Attributes")) for trait in ATTRIBUTES),
    *(_score_field(trait, 6, _("Secondary attributes")) for trait in SAVES),
    Field(
        "mobility",
        _("Mobility"),
        Whole(0, 999, "cm"),
        15,
        section=_COMBAT,
        summary=_("Centimetres for one move."),
        house=True,
    ),
    Field(
        "defesa",
        "Defesa",
        Whole(-99, 99),
        0,
        ("defence", "defense"),
        _COMBAT,
        _("Adds to the difficulty of attacks on it."),
    ),
    Field("armour", _("Armour"), SCORE, 0, ("armor",), _COMBAT, _("Taken from the effect of each hit.")),
    Field(
        "armour_durability",
        _("Armour's Durabilidade"),
        SCORE,
        5,
        ("armor_durability",),
        _COMBAT,
        _("At 0 the armour stops nothing."),
        house=True,
    ),
    Field(
        "react",
        _("Reaction"),
        REACTION,
        None,
        ("reaction",),
        _COMBAT,
        _("Its standing answer to a hit. Left empty, heroes are asked and foes do not react."),
    ),
    Field(
        "initiative_with",
        _("Initiative with"),
        one_of(*ATTRIBUTES),
        section=_COMBAT,
        summary=_("Replaces Agilidade in its initiative roll."),
    ),
    Field("wounds", _("Wounds"), Level(WOUND_LEVELS), 0, section=_CONDITION, passing=True),
    Field("fatigue", _("Fatigue"), Level(FATIGUE_LEVELS), 0, section=_CONDITION, passing=True),
    Field(
        "mana",
        "Maná",
        Whole(0, 999),
        section=_CONDITION,
        summary=_("Starts at its maximum, and raises it if given above it."),
        passing=True,
    ),
    Field(
        "mana_max",
        _("Full Maná"),
        Whole(0, 999),
        None,
        ("max_mana",),
        _CONDITION,
        _("What rest restores. Left empty, it is Intelecto."),
    ),
    Field("virtue", "Virtude", SCORE, 0, section=_CONDITION),
    Field("corruption", "Corrupção", SCORE, 0, (), _CONDITION, _("Marks on the Roda de Allannë.")),
    Field(
        "load",
        _("Load"),
        Whole(0, 9999, "kg"),
        0,
        section=_CONDITION,
        summary=_("Kilograms carried. Too many call for a fatigue test each Turno."),
    ),
    Field(SIZE.id, SIZE.label, SIZE.kind, SIZE.default, SIZE.names, _NATURE, public=True),
    Field("terror", "Terror", YES_NO, False, section=_NATURE, summary=_("Enemies who meet it test courage.")),
    Field(
        "fearless",
        _("Fearless"),
        YES_NO,
        False,
        section=_NATURE,
        summary=_("Never tests courage, unless undead and facing Esconjuro."),
    ),
    Field(
        "healer",
        _("Healer"),
        YES_NO,
        False,
        section=_NATURE,
        summary=_("Heals by magic: allies beside it have +1 to courage."),
    ),
    Field("undead", _("Undead"), YES_NO, False, section=_NATURE, summary=_("Esconjuro works on it.")),
    *map(_skill_field, SKILLS),
    NOTES,
)

EXTRA_ACTIONS_FROM = Field(
    "extra_actions_from",
    _("Extra actions from"),
    OneOf(Member(3, _("the third")), Member(4, _("the fourth"))),
    3,
    summary=_(
        "The first action of a round at −2 and 5 cm less: the chapter says both. The third always tires."
    ),
)
SAVES_RULING = Field(
    "saves",
    _("Fatigue and courage tests"),
    OneOf(Member("attribute", _("against 6")), Member("flat", _("6+ for all")), called="saves"),
    "attribute",
    summary=_("Whether Vigor, Fibra and Autocontrole change the 6+ of these tests."),
)
COURAGE_TIMING = Field(
    "courage_timing",
    _("Courage for wounds and fatigue"),
    OneOf(Member("after", _("after the fight")), Member("at-once", _("at once")), called="courage timing"),
    "after",
    summary=_("When the courage tests for wounds, fatigue, criticals and horrors fall due."),
)
LOSSES_OUTNUMBER = Field(
    "losses_outnumber",
    _("Outnumbered by losses"),
    ON_OFF,
    False,
    summary=_("Whether a side that falls to half the other's number tests at once, or only at a charge."),
)
FLIGHT = Field(
    "flight",
    _("Cowards on the table"),
    OneOf(Member("at-once", _("run at once")), Member("ask", _("ask each time")), called="flight"),
    "at-once",
    summary=_("Whether one who flees or hides goes to the proposed place, or waits for your word."),
)
FOES_AFTER_FIGHT = Field(
    "foes_after_fight",
    _("Foes test after the fight"),
    ON_OFF,
    False,
    summary=_("Whether the narrator's characters owe courage and fatigue tests once it is over."),
)
WOUND_CHART = Field(
    "wound_table",
    _("Wound chart"),
    OneOf(Member("house", _("house")), Member("book", _("your book")), called="wound table"),
    "house",
    summary=_("With the book, a hit shows its location and damage, and you give the wound levels."),
)
DEGREES = Field(
    "degrees",
    _("Degrees of success"),
    ON_OFF,
    False,
    summary=_("The optional rule: the margin of each roll reads a row of one of 13 charts."),
)
SETTING = Field(
    "setting",
    _("Setting"),
    OneOf(Member("wild", _("the wild")), Member("town", _("town")), called="setting"),
    "wild",
    summary=_("Picks the degree charts for stealth, search and combat."),
)
RULINGS = (
    DEGREES,
    SETTING,
    WOUND_CHART,
    EXTRA_ACTIONS_FROM,
    SAVES_RULING,
    COURAGE_TIMING,
    LOSSES_OUTNUMBER,
    FLIGHT,
    FOES_AFTER_FIGHT,
)
OPTIONS = (*SHARED_OPTIONS, *RULINGS)

"""The character sheet, and how the rules read it."""

from msgspec.structs import asdict

from ultenor_tui.core.fields import NOTES, SIZE, Field
from ultenor_tui.core.kinds import YES_NO, Member, OneOf, Whole
from ultenor_tui.core.spelling import fold_key
from ultenor_tui.core.state import Combatant, State, Values
from ultenor_tui.core.text import Words, _
from ultenor_tui.systems.ultenor.house import HOUSE
from ultenor_tui.systems.ultenor.ranks import RANK, RANKS, Rank
from ultenor_tui.systems.ultenor.traits import ATTRIBUTES, SAVES, SKILLS, TRAITS, Trait, one_of

WOUND_LEVELS = ("Saudável", "Atordoado", "Ferido", "Grave", "Incapacitado", "Morto")
FATIGUE_LEVELS = ("Saudável", "Estafado", "Cansado", "Esgotado", "Extenuado", "Exausto")
INCAPACITATED, DEAD, EXHAUSTED = 4, 5, 5
SCORE = Whole(0, 99)
REACTION = OneOf(
    Member("ask", _("ask each time"), ("perguntar", "demander")),
    Member("none", _("no reaction"), ("never", "no", "nenhuma", "nada", "não", "aucune", "non")),
    Member("dodge", "Desvio", ("desviar", "esquive")),
    Member("block", "Bloqueio", ("bloquear", "parade")),
    Member("grapple", "Luta Corporal", ("luta", "lutte")),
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
        ("mobilidade", "taxa de mobilidade", "mobilité"),
        _COMBAT,
        _("Centimetres for one move."),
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
    Field(
        "armour",
        _("Armour"),
        SCORE,
        0,
        ("armor", "armadura", "armure"),
        _COMBAT,
        _("Taken from the effect of each hit."),
    ),
    Field(
        "armour_durability",
        _("Armour's Durabilidade"),
        SCORE,
        5,
        ("armor_durability", "durabilidade da armadura", "solidité de l'armure"),
        _COMBAT,
        _("At 0 the armour stops nothing."),
        house=True,
    ),
    Field(
        "react",
        _("Reaction"),
        REACTION,
        None,
        ("reaction", "reação", "reagir"),
        _COMBAT,
        _("Its standing answer to a hit. Left empty, heroes are asked and foes do not react."),
    ),
    Field(
        "initiative_with",
        _("Initiative with"),
        one_of(*ATTRIBUTES),
        None,
        ("iniciativa com", "initiative avec"),
        _COMBAT,
        _("Replaces Agilidade in its initiative roll."),
    ),
    Field(
        "wounds",
        _("Wounds"),
        Level(WOUND_LEVELS),
        0,
        ("ferimentos", "ferimento", "blessures"),
        _CONDITION,
        passing=True,
    ),
    Field("fatigue", _("Fatigue"), Level(FATIGUE_LEVELS), 0, ("fadiga",), _CONDITION, passing=True),
    Field(
        "mana",
        "Maná",
        Whole(0, 999),
        None,
        ("pontos de maná",),
        _CONDITION,
        _("Starts at its maximum, and raises it if given above it."),
        passing=True,
    ),
    Field(
        "mana_max",
        _("Full Maná"),
        Whole(0, 999),
        None,
        ("max_mana", "maná máximo", "maná maximum"),
        _CONDITION,
        _("What rest restores. Left empty, it is Intelecto."),
    ),
    Field("virtue", "Virtude", SCORE, 0, ("pontos de virtude", "vertu"), _CONDITION),
    Field("corruption", "Corrupção", SCORE, 0, (), _CONDITION, _("Marks on the Roda de Allannë.")),
    Field(
        "load",
        _("Load"),
        Whole(0, 9999, "kg"),
        0,
        ("carga", "fardo", "charge"),
        _CONDITION,
        _("Kilograms carried. Too many call for a fatigue test each Turno."),
    ),
    Field(SIZE.id, SIZE.label, SIZE.kind, SIZE.default, SIZE.names, _NATURE, public=True),
    Field("terror", "Terror", YES_NO, False, ("terreur",), _NATURE, _("Enemies who meet it test courage.")),
    Field(
        "fearless",
        _("Fearless"),
        YES_NO,
        False,
        ("destemido", "destemida", "sans peur"),
        _NATURE,
        _("Never tests courage, unless undead and facing Esconjuro."),
    ),
    Field(
        "healer",
        _("Healer"),
        YES_NO,
        False,
        ("curandeiro", "curandeira", "guérisseur"),
        _NATURE,
        _("Heals by magic: allies beside it have +1 to courage."),
    ),
    Field(
        "undead",
        _("Undead"),
        YES_NO,
        False,
        ("morto-vivo", "mort-vivant"),
        _NATURE,
        _("Esconjuro works on it."),
    ),
    *map(_skill_field, SKILLS),
    NOTES,
)
DEFAULTS: Values = {field.id: field.default for field in FIELDS if field.default is not None}


def own_skills(state: State) -> list[Trait]:
    return [Trait(fold_key(name), name, attribute) for name, attribute in HOUSE.of(state).skills.items()]


def traits(state: State) -> list[Trait]:
    return [*TRAITS.values(), *own_skills(state)]


def sheet_fields(state: State) -> tuple[Field, ...]:
    return (*FIELDS[:-1], *map(_skill_field, own_skills(state)), FIELDS[-1])


def new_sheet(state: State, given: Values) -> Values:
    # Counters are stored even at nothing, so that retracting a step can move them by the difference.
    counters = dict.fromkeys(("wounds", "fatigue", "virtue", "corruption"), 0)
    sheet = asdict(HOUSE.of(state).sheet) | counters | given
    most = sheet.get("mana_max", sheet["intelecto"])
    return {"mana": most} | sheet | ({"mana_max": sheet["mana"]} if sheet.get("mana", 0) > most else {})


def full_sheet(who: Combatant) -> Values:
    return (
        DEFAULTS | {"mana": mana(who), "mana_max": mana_max(who), "react": standing_reaction(who)} | who.sheet
    )


def score(who: Combatant, field: str) -> int:
    return int(who.sheet.get(field, DEFAULTS[field]) or 0)


def rank_in(who: Combatant, skill: str) -> Rank:
    return RANKS.get(str(who.sheet.get(skill)), Rank.NONE)


def mana(who: Combatant) -> int:
    return int(who.sheet.get("mana", stated_mana_max(who)))


def stated_mana_max(who: Combatant) -> int:
    return int(who.sheet.get("mana_max", score(who, "intelecto")))


def mana_max(who: Combatant) -> int:
    """A sheet from an older save may hold more Maná than its Intelecto, and state no maximum."""
    return max(stated_mana_max(who), mana(who))


def standing_reaction(who: Combatant) -> str:
    return str(who.sheet.get("react") or ("ask" if who.is_hero else "none"))


def exit_for(who: Combatant) -> str:
    wounds = score(who, "wounds")
    if wounds >= INCAPACITATED:
        return "dead" if wounds >= DEAD else "incapacitated"
    return "exhausted" if score(who, "fatigue") >= EXHAUSTED else ""

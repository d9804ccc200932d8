"""What a sheet holds, and the options of an encounter."""

from ultenor_tui.api.kinds import ON_OFF, YES_NO, DiceExpression, Member, OneOf, Whole
from ultenor_tui.api.sheets import NOTES, SHARED_OPTIONS, SIZE, Field
from ultenor_tui.api.words import Phrase, Words, _
from ultenor_tui.systems.jeitinho.sheet.kinds import NONE, SCORE, MercyNeeded, Skills

_ATTRIBUTES, _SKILLS, _HEALTH = _("Attributes"), _("Skills"), _("Health")
_COMBAT, _ARMOUR, _MERCY = _("Combat"), _("Armour"), _("Mercy")
_POINTS = Whole(0, 9999)


def _attribute(id_: str, *names: str) -> Field:
    return Field(id_, id_.upper(), SCORE, 50, names, _ATTRIBUTES)


def _armour(zone: str, label: Words, *names: str) -> Field:
    summary = _("Comes off the damage of a blow that lands there.")
    return Field(f"armour_{zone}", label, Whole(0, 99), 0, (f"armor_{zone}", *names), _ARMOUR, summary)


AGI = _attribute("agi", "agility")
CON = _attribute("con", "constitution")
ESF = _attribute("esf", "effort")
QE = _attribute("qe", "eq")
QI = _attribute("qi", "iq")
JET = _attribute("jet", "jeitinho")
ATTRIBUTES = (
    *(AGI, CON, ESF, QE, QI, JET),
    _attribute("von", "will"),
    _attribute("cox"),
    _attribute("pre", "presence"),
)

BRIGA = Field("briga", "Briga", SCORE, None, ("brawling",), _SKILLS)
LUTA = Field("luta", "Luta", SCORE, None, ("fighting",), _SKILLS)
ACAO = Field("acao", "Ação", SCORE, None, (), _SKILLS, _("The skill for when no other fits."))
SKILLS = Field(
    "skills",
    _("Other skills"),
    Skills(),
    section=_SKILLS,
    summary=_("Each with its value, as in Lábia:60,Intimidar:45."),
)

PV = Field("pv", "PV", _POINTS, None, ("hp",), _HEALTH, house=True, passing=True)
PV_MAX = Field("pv_max", _("Most PV"), Whole(1, 9999), None, ("hp_max", "max_hp"), _HEALTH, house=True)
SAL = Field(
    "sal", "Sal", _POINTS, None, (), _HEALTH, _("Spent by staying on guard."), house=True, passing=True
)

DM = Field(
    "dm",
    _("Damage"),
    DiceExpression(),
    names=("damage",),
    section=_COMBAT,
    summary=_("Of an attack with no weapon."),
    house=True,
)
BODY = Field(
    "body",
    _("Body"),
    OneOf("A", "B", "C", "D"),
    "B",
    section=_COMBAT,
    summary=_("How hard its parts are to hit, from A (hardest) to D."),
    public=True,
    house=True,
)
ANSWERS = (
    NONE._replace(label=_("no answer")),
    Member("defend", _("defend")),
    Member("dodge", _("dodge")),
    Member("shield", _("shield")),
    Member("counter", _("counter-attack")),
)
REACT = Field(
    "react",
    _("Answer"),
    OneOf(Member("ask", _("ask")), *ANSWERS, called="reaction"),
    section=_COMBAT,
    summary=_("How it meets an attack. Heroes start with ask, and the rest with none."),
)
EVADING = Phrase("jeitinho.evading", "evading")()
STATES = OneOf(
    Member("still", Phrase("jeitinho.still", "still")(), ("1", "oncoming")),
    Member("moving", Phrase("jeitinho.moving", "moving")(), ("2",)),
    Member("evading", EVADING, ("3", "zigzag")),
    called="state",
)
STATE = Field(
    "state",
    _("State"),
    STATES,
    "still",
    section=_COMBAT,
    summary=_("How hard it is to shoot. Only one who is evading can dodge arrows and bullets."),
    public=True,
)

ARMOUR = {
    "head": _armour("head", _("Head")),
    "torso": _armour("torso", _("Torso"), "armour", "armor"),
    "limb": _armour("limbs", _("Arms and legs")),
    "extremity": _armour("hands", _("Hands and feet")),
}
SHIELD = Field(
    "shield",
    _("Shield"),
    OneOf(NONE, Member("wood", _("wood")), Member("lead", _("lead")), called="shield"),
    "none",
    section=_ARMOUR,
    summary=_("Wood gives +5, and lead +10."),
    public=True,
)
DURABILITY = Field(
    "durability",
    _("Durability"),
    _POINTS,
    section=_ARMOUR,
    summary=_("What is left of the shield. It breaks at 0."),
    house=True,
    passing=True,
)

MERCY = Field(
    "mercy",
    _("Mercy"),
    MercyNeeded(),
    section=_MERCY,
    summary=_("The points that spare it; 15 or 20 is usual. With none, it cannot be spared."),
)
MERCY_POINTS = Field("mercy_points", _("Mercy so far"), _POINTS, 0, section=_MERCY, passing=True)
ALIGNMENT = Field(
    "alignment",
    _("Alignment"),
    OneOf(
        Member("hero", _("hero")),
        Member("good", _("good person")),
        Member("neutral", _("neutral")),
        Member("antihero", _("anti-hero"), ("anti-hero",)),
        Member("wicked", _("wicked person")),
        Member("villain", _("villain")),
        Member("monster", _("monster")),
        called="alignment",
    ),
    section=_MERCY,
    summary=_("Neutral or better must fail an empathy test to kill. Left blank, there is no test."),
)
NONLETHAL = Field(
    "nonlethal",
    _("Non-lethal"),
    YES_NO,
    False,
    section=_MERCY,
    summary=_("Knocks out instead of killing, whenever the rules allow."),
)

FIELDS = (
    *ATTRIBUTES,
    *(BRIGA, LUTA, ACAO, SKILLS),
    *(PV, PV_MAX, SAL),
    *(DM, BODY, REACT, STATE),
    *(*ARMOUR.values(), SHIELD, DURABILITY),
    *(MERCY, MERCY_POINTS, ALIGNMENT, NONLETHAL),
    *(SIZE, NOTES),
)
_DEFAULTS = {field.id: field.default for field in FIELDS if field.default is not None}

INITIATIVE = Field(
    "initiative",
    _("Initiative"),
    OneOf(
        Member("added", _("in the order added"), ("none",)),
        Member("rolled", _("rolled")),
        called="initiative",
    ),
    "added",
    summary=_("When rolled, each tests AGI, and the widest margin goes first."),
)
DODGE = Field(
    "dodge",
    _("Dodge"),
    OneOf(Member("under", _("at or under")), Member("over", _("at or over")), called="dodge"),
    "under",
    summary=_("As printed (under), the clumsy dodge best. Over favours the nimble instead."),
)
DYING = Field(
    "dying",
    _("Dying"),
    ON_OFF,
    False,
    summary=_("A last blow of 20 or less leaves three chances to regain 1 PV, instead of killing."),
)
OPTIONS = (*SHARED_OPTIONS, INITIATIVE, DODGE, DYING)

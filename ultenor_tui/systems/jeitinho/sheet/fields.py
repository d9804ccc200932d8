"""What a sheet holds, and the figures that follow from its attributes."""

from ultenor_tui.api.kinds import YES_NO, DiceExpression, Member, OneOf, Whole
from ultenor_tui.api.sheets import NOTES, SIZE, Field, Fields, field
from ultenor_tui.api.words import Phrase, Words, _
from ultenor_tui.systems.jeitinho.sheet.kinds import NONE, SCORE, MercyNeeded, SkillList

ANSWERS = (
    NONE._replace(label=_("no answer")),
    Member("defend", _("defend")),
    Member("dodge", _("dodge")),
    Member("shield", _("shield")),
    Member("counter", _("counter-attack")),
)
STATES = OneOf(
    Member("still", Phrase("jeitinho.still", "still")(), ("1", "oncoming")),
    Member("moving", Phrase("jeitinho.moving", "moving")(), ("2",)),
    Member("evading", Phrase("jeitinho.evading", "evading")(), ("3", "zigzag")),
    called="state",
)
_ALIGNMENTS = OneOf(
    Member("hero", _("hero")),
    Member("good", _("good person")),
    Member("neutral", _("neutral")),
    Member("antihero", _("anti-hero"), ("anti-hero",)),
    Member("wicked", _("wicked person")),
    Member("villain", _("villain")),
    Member("monster", _("monster")),
    called="alignment",
)
_POINTS = Whole(0, 9999)


def tens(value: int) -> int:
    return value // 10


class Attributes(Fields, section=_("Attributes")):
    agi = field("AGI", SCORE, 50, names=("agility",))
    con = field("CON", SCORE, 50, names=("constitution",))
    esf = field("ESF", SCORE, 50, names=("effort",))
    qe = field("QE", SCORE, 50, names=("eq",))
    qi = field("QI", SCORE, 50, names=("iq",))
    jet = field("JET", SCORE, 50, names=("jeitinho",))
    von = field("VON", SCORE, 50, names=("will",))
    cox = field("COX", SCORE, 50)
    pre = field("PRE", SCORE, 50, names=("presence",))

    @property
    def number(self) -> int:
        """What AGI becomes on a d20: 68 is 4."""
        return 10 - tens(self.agi)

    @property
    def defence(self) -> int:
        return (self.con + self.esf) // 2

    @property
    def corrida(self) -> int:
        return (self.agi + self.esf) // 2

    @property
    def forca(self) -> int:
        """From 0 to 10."""
        return (tens(self.con + 5) + tens(self.esf + 5)) // 2


class Skills(Fields, section=_("Skills")):
    briga = field("Briga", SCORE, names=("brawling",))
    luta = field("Luta", SCORE, names=("fighting",))
    acao = field("Ação", SCORE, summary=_("The skill for when no other fits."))
    skills = field(
        _("Other skills"), SkillList(), summary=_("Each with its value, as in Lábia:60,Intimidar:45.")
    )


class Health(Fields, section=_("Health")):
    pv = field("PV", _POINTS, names=("hp",), house=True, passing=True)
    pv_max = field(_("Most PV"), Whole(1, 9999), names=("hp_max", "max_hp"), house=True, fixed=True)
    sal = field("Sal", _POINTS, summary=_("Spent by staying on guard."), house=True, passing=True)


class Combat(Fields, section=_("Combat")):
    dm = field(
        _("Damage"),
        DiceExpression(),
        names=("damage",),
        summary=_("Of an attack with no weapon."),
        house=True,
    )
    body = field(
        _("Body"),
        OneOf("A", "B", "C", "D"),
        "B",
        summary=_("How hard its parts are to hit, from A (hardest) to D."),
        public=True,
        house=True,
    )
    react = field(
        _("Answer"),
        OneOf(Member("ask", _("ask")), *ANSWERS, called="reaction"),
        summary=_("How it meets an attack. Heroes start with ask, and the rest with none."),
    )
    state = field(
        _("State"),
        STATES,
        "still",
        summary=_("How hard it is to shoot. Only one who is evading can dodge arrows and bullets."),
        public=True,
    )


def _armour(label: Words, *names: str) -> Field[int]:
    summary = _("Comes off the damage of a blow that lands there.")
    return field(label, Whole(0, 99), 0, names=names, summary=summary)


class Armour(Fields, section=_("Armour")):
    armour_head = _armour(_("Head"), "armor_head")
    armour_torso = _armour(_("Torso"), "armor_torso", "armour", "armor")
    armour_limbs = _armour(_("Arms and legs"), "armor_limbs")
    armour_hands = _armour(_("Hands and feet"), "armor_hands")
    shield = field(
        _("Shield"),
        OneOf(NONE, Member("wood", _("wood")), Member("lead", _("lead")), called="shield"),
        "none",
        summary=_("Wood gives +5, and lead +10."),
        public=True,
    )
    durability = field(
        _("Durability"),
        _POINTS,
        summary=_("What is left of the shield. It breaks at 0."),
        house=True,
        passing=True,
    )


class Mercy(Fields, section=_("Mercy")):
    mercy = field(
        _("Mercy"),
        MercyNeeded(),
        summary=_("The points that spare it; 15 or 20 is usual. With none, it cannot be spared."),
    )
    mercy_points = field(_("Mercy so far"), _POINTS, 0, passing=True)
    alignment = field(
        _("Alignment"),
        _ALIGNMENTS,
        summary=_("Neutral or better must fail an empathy test to kill. Left blank, there is no test."),
    )
    nonlethal = field(
        _("Non-lethal"), YES_NO, False, summary=_("Knocks out instead of killing, whenever the rules allow.")
    )


class Sheet(Attributes, Skills, Health, Combat, Armour, Mercy):
    size = SIZE
    notes = NOTES

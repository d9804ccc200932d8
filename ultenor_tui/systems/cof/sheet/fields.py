"""What a sheet, a weapon and the encounter's options hold. A field with no default is derived."""

from msgspec.structs import replace

from ultenor_tui.api.kinds import ON_OFF, YES_NO, DiceExpression, Member, OneOf, Several, Whole, Wording
from ultenor_tui.api.sheets import NOTES, SHARED_OPTIONS, SIZE, Field
from ultenor_tui.api.words import Words, _
from ultenor_tui.systems.cof.sheet.figures import ARMOURS, SHIELDS
from ultenor_tui.systems.cof.sheet.kinds import (
    ABILITY,
    ATTACK_KIND,
    HIGHEST_RANK,
    PROFILE,
    HitDie,
    Modifier,
    Points,
    RacialBonuses,
    Rated,
    Reduction,
    Score,
    Voies,
)

HOUSE_PV = 10
HOUSE_DV = 8
_WORN_BY_PLAY = ("pv", "pc", "pr", "pm", "temporary")
_BONUS = Whole(-20, 99)
_POINTS = Whole(0, 999)
_METRES = Whole(0, 9999, "m")


def _section(heading: Words, *fields: Field) -> tuple[Field, ...]:
    return tuple(replace(field, section=heading, passing=field.id in _WORN_BY_PLAY) for field in fields)


_COMBAT = _section(
    _("Combat"),
    Field("pv", "PV", Whole(0, 9999), names=("hp", "hit points")),
    Field(
        "pv_max",
        "PV max",
        Whole(1, 9999),
        names=("hp_max", "max pv"),
        summary=_("Left empty, it follows DV and level, or is a house value of 10."),
    ),
    Field(
        "def",
        "DEF",
        Whole(0, 99),
        names=("defence", "defense"),
        summary=_("Left empty: 10 + DEX + armour + shield."),
    ),
    Field("init", "Init", Whole(-999, 999), names=("initiative",), summary=_("Left empty: the DEX score.")),
    Field("melee", _("Melee"), _BONUS, names=("att",), summary=_("Left empty: level + FOR.")),
    Field("ranged", _("Ranged"), _BONUS, summary=_("Left empty: level + DEX.")),
    Field("magic", _("Magic"), _BONUS, summary=_("Left empty: level + the casting modifier.")),
    Field(
        "dm",
        "DM",
        DiceExpression(),
        names=("damage",),
        summary=_("The final damage of its attack when no weapon is named."),
    ),
    Field(
        "rd",
        "RD",
        Reduction(),
        0,
        ("dr",),
        summary=_("Comes off each hit. “5/argent” also says what bypasses it."),
    ),
    Field("rd_bypass", _("RD except"), Wording(60), summary=_("Matched against a weapon's name and traits.")),
    Field("temporary", _("Temporary DM"), Whole(0, 99999), 0),
)
_ABILITIES = _section(
    _("Abilities"),
    *(Field(each.value, each.label, Score(), names=each.names) for each in ABILITY.members),
    *(Field(f"mod_{each.value}", f"Mod. {each.label}", Modifier()) for each in ABILITY.members),
    Field(
        "superior",
        _("Superior"),
        Several(ABILITY, 6),
        summary=_("Tests of these abilities roll two dice and keep the better."),
    ),
)
_CHARACTER = _section(
    _("Character"),
    Field("profile", _("Profile"), PROFILE, names=("class",)),
    Field("level", _("Level"), Whole(0, 99), 1),
    Field("nc", "NC", Wording(8), summary=_("A creature's challenge level, for reference.")),
    Field(
        "dv",
        "DV",
        HitDie(),
        names=("hit die",),
        summary=_("Left empty: the profile's, or a house value of d8."),
    ),
    Field("casting", _("Casts with"), ABILITY, summary=_("Left empty: the profile's ability, or INT.")),
    Field("voies", "Voies", Voies(), names=("paths",), summary=_("Each with its rank: bouclier 2, combat 1")),
    Field(
        "racial",
        _("Racial bonuses"),
        RacialBonuses(),
        summary=_("Each with its bonus to tests: discrétion 5, CON 2"),
    ),
    Field("points", _("Capacité points"), _POINTS, 0),
    Field("speed", _("Move (m)"), _METRES, 20),
    Field("darkvision", _("Darkvision"), YES_NO, False),
    SIZE,
)
_RESERVES = _section(
    _("Reserves"),
    Field("pc", "PC", _POINTS, names=("luck",)),
    Field("pc_max", "PC max", _POINTS, summary=_("Left empty: 3 + CHA.")),
    Field("pr", "PR", _POINTS, names=("recovery",)),
    Field("pr_max", "PR max", _POINTS, 5),
    Field("pm", "PM", _POINTS, names=("mana",)),
    Field(
        "pm_max", "PM max", _POINTS, summary=_("Left empty, it follows profile, level and casting modifier.")
    ),
)
_GEAR = _section(
    _("Gear"),
    Field(
        "armour",
        _("Armour"),
        Rated(ARMOURS, 20),
        0,
        ("armor",),
        summary=_("Its name or its DEF, which is also taken from DEX tests."),
    ),
    Field("shield", _("Shield"), Rated(SHIELDS, 20), 0),
    Field(
        "proficient",
        _("Proficient"),
        YES_NO,
        True,
        summary=_("If not, armour or a shield gives −3 to Init, attacks, FOR and DEX."),
    ),
    Field(
        "enc",
        "ENC",
        _POINTS,
        0,
        ("load",),
        summary=_("The load carried. It begins to tell above the FOR score."),
    ),
    NOTES,
)
FIELDS = (*_COMBAT, *_ABILITIES, *_CHARACTER, *_RESERVES, *_GEAR)

WEAPON_FIELDS = (
    Field("dm", "DM", DiceExpression(), names=("damage",)),
    Field(
        "attack",
        _("Attack score"),
        _BONUS,
        names=("att",),
        summary=_("As in a stat block: the score and the DM are then both final."),
    ),
    Field("range", _("Range (m)"), _METRES),
    Field(
        "kind",
        _("Attack type"),
        ATTACK_KIND,
        names=("type",),
        summary=_("Left empty: ranged if it has a range, else melee."),
    ),
    Field("bonus", _("Magic bonus"), Whole(-10, 20), summary=_("Added to the attack and to the DM.")),
    Field(
        "magic_level",
        _("Magic level"),
        Whole(0, 30),
        summary=_("From 1, the weapon counts as magical against an RD."),
    ),
    Field("critical", _("Critical from"), Whole(2, 20), names=("crit",)),
    Field("temporary", _("Temporary DM"), YES_NO),
    Field("two_handed", _("Two-handed"), YES_NO),
    Field("limited", _("Limited action"), YES_NO),
    Field("auto", _("No attack roll"), YES_NO),
    Field("proficient", _("Proficient"), YES_NO),
    Field(
        "rank",
        _("Spell rank"),
        Whole(1, HIGHEST_RANK),
        summary=_("Makes it a spell, which costs PM from rank 3."),
    ),
    Field("heal", _("Healing"), Points()),
    Field("effect", _("Effect"), Wording(80)),
    Field("rounds", _("Rounds"), Whole(1, 1000)),
    Field("traits", _("Traits"), Wording(60), summary=_("What may bypass an RD: contondante, argent, feu…")),
    Field("special", _("On a hit"), Wording(300), summary=_("Recalled in the log at each hit.")),
)

LIGHT = Field(
    "light",
    _("Lighting"),
    OneOf(
        Member("normal", _("broad daylight")),
        Member("dim", "Pénombre"),
        Member("dark", "Noir total", ("darkness",)),
        called="light",
    ),
    "normal",
    summary=_("Pénombre is −5 at range. In Noir total, all who lack darkvision are Aveuglé."),
)
RAIN = Field(
    "rain",
    _("Heavy rain"),
    ON_OFF,
    False,
    summary=_("−2 to FOR, DEX and CON tests, and to attacks that are not magic."),
)
CRITICALS = Field(
    "criticals",
    _("Criticals"),
    OneOf(Member("double", _("double the DM")), Member("ask", _("ask each time")), called="criticals"),
    "double",
    summary=_("Whether a hero's critical may disarm, blind or knock down instead."),
)
OPTIONS = (LIGHT, RAIN, CRITICALS, *SHARED_OPTIONS)

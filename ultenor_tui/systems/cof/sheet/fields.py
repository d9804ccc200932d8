"""What a sheet and a weapon hold. A field with no default is derived."""

from ultenor_tui.api.kinds import YES_NO, DiceExpression, Several, Whole, Wording
from ultenor_tui.api.powers import AMMO
from ultenor_tui.api.sheets import NOTES, SIZE, Field, Fields, field
from ultenor_tui.api.words import _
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

_BONUS = Whole(-20, 99)
_POINTS = Whole(0, 999)
_METRES = Whole(0, 9999, "m")


class Combat(Fields, section=_("Combat")):
    pv = field("PV", Whole(0, 9999), names=("hp", "hit points"), passing=True)
    pv_max = field(
        "PV max",
        Whole(1, 9999),
        names=("hp_max", "max pv"),
        summary=_("Left empty, it follows DV and level, or is a house value of 10."),
        fixed=True,
    )
    def_ = field(
        "DEF",
        Whole(0, 99),
        names=("defence", "defense"),
        summary=_("Left empty: 10 + DEX + armour + shield."),
    )
    init = field("Init", Whole(-999, 999), names=("initiative",), summary=_("Left empty: the DEX score."))
    melee = field(_("Melee"), _BONUS, names=("att",), summary=_("Left empty: level + FOR."))
    ranged = field(_("Ranged"), _BONUS, summary=_("Left empty: level + DEX."))
    magic = field(_("Magic"), _BONUS, summary=_("Left empty: level + the casting modifier."))
    dm = field(
        "DM",
        DiceExpression(),
        names=("damage",),
        summary=_("The final damage of its attack when no weapon is named."),
    )
    rd = field(
        "RD",
        Reduction(),
        0,
        names=("dr",),
        summary=_("Comes off each hit. “5/argent” also says what bypasses it."),
    )
    rd_bypass = field(_("RD except"), Wording(60), summary=_("Matched against a weapon's name and traits."))
    temporary = field(_("Temporary DM"), Whole(0, 99999), 0, passing=True)


SCORES: dict[str, Field[int | None]] = {
    id_: Field(id_, label, Score(), names=names, section=_("Abilities"))
    for id_, label, names in ABILITY.members
}
MODIFIERS: dict[str, Field[int | None]] = {
    id_: Field(f"mod_{id_}", f"Mod. {id_.upper()}", Modifier(), section=_("Abilities")) for id_ in SCORES
}


class Abilities(Fields, section=_("Abilities")):
    superior = field(
        _("Superior"),
        Several(ABILITY, 6),
        summary=_("Tests of these abilities roll two dice and keep the better."),
    )


class Character(Fields, section=_("Character")):
    profile = field(_("Profile"), PROFILE, names=("class",))
    level = field(_("Level"), Whole(0, 99), 1, fixed=True)
    nc = field("NC", Wording(8), summary=_("A creature's challenge level, for reference."))
    dv = field(
        "DV", HitDie(), names=("hit die",), summary=_("Left empty: the profile's, or a house value of d8.")
    )
    casting = field(_("Casts with"), ABILITY, summary=_("Left empty: the profile's ability, or INT."))
    voies = field("Voies", Voies(), names=("paths",), summary=_("Each with its rank: bouclier 2, combat 1"))
    racial = field(
        _("Racial bonuses"), RacialBonuses(), summary=_("Each with its bonus to tests: discrétion 5, CON 2")
    )
    points = field(_("Capacité points"), _POINTS, 0, fixed=True)
    speed = field(_("Move (m)"), _METRES, 20)
    darkvision = field(_("Darkvision"), YES_NO, False)
    size = SIZE


class Reserves(Fields, section=_("Reserves")):
    pc = field("PC", _POINTS, names=("luck",), passing=True)
    pc_max = field("PC max", _POINTS, summary=_("Left empty: 3 + CHA."), fixed=True)
    pr = field("PR", _POINTS, names=("recovery",), passing=True)
    pr_max = field("PR max", _POINTS, 5, fixed=True)
    pm = field("PM", _POINTS, names=("mana",), passing=True)
    pm_max = field(
        "PM max",
        _POINTS,
        summary=_("Left empty, it follows profile, level and casting modifier."),
        fixed=True,
    )


class Gear(Fields, section=_("Gear")):
    armour = field(
        _("Armour"),
        Rated(ARMOURS, 20),
        0,
        names=("armor",),
        summary=_("Its name or its DEF, which is also taken from DEX tests."),
    )
    shield = field(_("Shield"), Rated(SHIELDS, 20), 0)
    proficient = field(
        _("Proficient"),
        YES_NO,
        True,
        summary=_("If not, armour or a shield gives −3 to Init, attacks, FOR and DEX."),
    )
    enc = field(
        "ENC",
        _POINTS,
        0,
        names=("load",),
        summary=_("The load carried. It begins to tell above the FOR score."),
    )
    notes = NOTES


class Given(Combat, Abilities, Character, Reserves, Gear):
    """A sheet as it is stored. `Sheet` adds what follows from it."""


FIELDS = (
    *Combat.declared, *SCORES.values(), *MODIFIERS.values(), *Abilities.declared,
    *Character.declared, *Reserves.declared, *Gear.declared,
)  # fmt: skip


class WeaponSheet(Fields):
    dm = field("DM", DiceExpression(), names=("damage",))
    attack = field(
        _("Attack score"),
        _BONUS,
        names=("att",),
        summary=_("As in a stat block: the score and the DM are then both final."),
    )
    range = field(_("Range (m)"), _METRES)
    kind = field(
        _("Attack type"),
        ATTACK_KIND,
        names=("type",),
        summary=_("Left empty: ranged if it has a range, else melee."),
    )
    bonus = field(_("Magic bonus"), Whole(-10, 20), summary=_("Added to the attack and to the DM."))
    magic_level = field(
        _("Magic level"), Whole(0, 30), summary=_("From 1, the weapon counts as magical against an RD.")
    )
    critical = field(_("Critical from"), Whole(2, 20), names=("crit",))
    temporary = field(_("Temporary DM"), YES_NO)
    two_handed = field(_("Two-handed"), YES_NO)
    limited = field(_("Limited action"), YES_NO)
    auto = field(_("No attack roll"), YES_NO)
    proficient = field(_("Proficient"), YES_NO)
    rank = field(
        _("Spell rank"), Whole(1, HIGHEST_RANK), summary=_("Makes it a spell, which costs PM from rank 3.")
    )
    heal = field(_("Healing"), Points())
    effect = field(_("Effect"), Wording(80))
    rounds = field(_("Rounds"), Whole(1, 1000))
    traits = field(_("Traits"), Wording(60), summary=_("What may bypass an RD: contondante, argent, feu…"))
    ammo = AMMO
    special = field(_("On a hit"), Wording(300), summary=_("Recalled in the log at each hit."))

    def changed(self, **changes: object) -> "WeaponSheet":
        """With those of the changes that are not None."""
        return WeaponSheet(self.stored | {key: value for key, value in changes.items() if value is not None})

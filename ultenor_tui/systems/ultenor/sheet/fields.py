"""What a sheet holds."""

import re

from ultenor_tui.api.kinds import YES_NO, Member, OneOf, Whole
from ultenor_tui.api.sheets import NOTES, SIZE, Fields, field
from ultenor_tui.api.words import Words, _, fold_key
from ultenor_tui.systems.ultenor.sheet.traits import PRIMARY, SCORE, Attributes, Skills, one_of

WOUND_LEVELS = ("Saudável", "Atordoado", "Ferido", "Grave", "Incapacitado", "Morto")
FATIGUE_LEVELS = ("Saudável", "Estafado", "Cansado", "Esgotado", "Extenuado", "Exausto")
INCAPACITATED, DEAD, EXHAUSTED = 4, 5, 5
REACTION = OneOf(
    Member("ask", _("ask each time")),
    Member("none", _("no reaction"), ("never", "no")),
    Member("dodge", "Desvio"),
    Member("block", "Bloqueio"),
    Member("grapple", "Luta Corporal"),
    called="reaction",
)


def _in_any_gender(name: str) -> str:
    return re.sub("[oae]$", "o", fold_key(name))


class Level(Whole):
    """A step of a ladder, by its number or its name."""

    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__(0, len(names) - 1)
        self.names = names

    def read(self, text: str) -> int:
        stems, stem = [_in_any_gender(name) for name in self.names], _in_any_gender(text)
        return stems.index(stem) if stem in stems else super().read(text)

    def show(self, value: int) -> Words:
        return f"{value} {self.names[value]}"


class Combat(Fields, section=_("Combat")):
    mobility = field(
        _("Mobility"), Whole(0, 999, "cm"), 15, summary=_("Centimetres for one move."), house=True
    )
    defesa = field(
        "Defesa",
        Whole(-99, 99),
        0,
        names=("defence", "defense"),
        summary=_("Adds to the difficulty of attacks on it."),
    )
    armour = field(_("Armour"), SCORE, 0, names=("armor",), summary=_("Taken from the effect of each hit."))
    armour_durability = field(
        _("Armour's Durabilidade"),
        SCORE,
        5,
        names=("armor_durability",),
        summary=_("At 0 the armour stops nothing."),
        house=True,
        fixed=True,
    )
    react = field(
        _("Reaction"),
        REACTION,
        names=("reaction",),
        summary=_("Its standing answer to a hit. Left empty, heroes are asked and foes do not react."),
    )
    initiative_with = field(
        _("Initiative with"), one_of(*PRIMARY), summary=_("Replaces Agilidade in its initiative roll.")
    )


class Counters(Fields, section=_("Condition")):
    wounds = field(_("Wounds"), Level(WOUND_LEVELS), 0, passing=True)
    fatigue = field(_("Fatigue"), Level(FATIGUE_LEVELS), 0, passing=True)
    mana = field(
        "Maná",
        Whole(0, 999),
        summary=_("Starts at its maximum, and raises it if given above it."),
        passing=True,
    )
    mana_max = field(
        _("Full Maná"),
        Whole(0, 999),
        names=("max_mana",),
        summary=_("What rest restores. Left empty, it is Intelecto."),
        fixed=True,
    )
    virtue = field("Virtude", SCORE, 0, fixed=True)
    corruption = field("Corrupção", SCORE, 0, summary=_("Marks on the Roda de Allannë."), fixed=True)
    load = field(
        _("Load"),
        Whole(0, 9999, "kg"),
        0,
        summary=_("Kilograms carried. Too many call for a fatigue test each Turno."),
    )


class Nature(Fields, section=_("Nature")):
    size = SIZE
    terror = field("Terror", YES_NO, False, summary=_("Enemies who meet it test courage."))
    fearless = field(
        _("Fearless"), YES_NO, False, summary=_("Never tests courage, unless undead and facing Esconjuro.")
    )
    healer = field(
        _("Healer"), YES_NO, False, summary=_("Heals by magic: allies beside it have +1 to courage.")
    )
    undead = field(_("Undead"), YES_NO, False, summary=_("Esconjuro works on it."))


class Boss(Fields, section=_("Leaders (house rules)")):
    extra_wounds = field(
        _("Extra wounds"), SCORE, 0, summary=_("Wound levels come off these first."), house=True, fixed=True
    )
    standard_actions = field(
        _("Actions a round"), Whole(1, 9), 2, summary=_("How many carry no penalty."), house=True
    )
    leader = field(
        _("Leader"), YES_NO, False, summary=_("When it is put out, its side tests courage."), house=True
    )
    tireless = field(_("Tireless"), YES_NO, False, summary=_("Never owes a fatigue test."), house=True)


class Sheet(Attributes, Combat, Counters, Nature, Boss, Skills):
    notes = NOTES

    @property
    def stated_mana(self) -> int:
        """A passing change to Intelecto gives no Maná, and takes none."""
        return Sheet(self.stored).intelecto if (stated := self.mana_max) is None else stated

    @property
    def mana_left(self) -> int:
        return self.stated_mana if (left := self.mana) is None else left

    @property
    def full_mana(self) -> int:
        """A sheet from an older save may hold more Maná than its Intelecto, and state no maximum."""
        return max(self.stated_mana, self.mana_left)

    @property
    def sound_armour(self) -> int:
        return self.armour if self.armour_durability else 0

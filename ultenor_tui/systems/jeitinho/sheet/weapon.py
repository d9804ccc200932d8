"""What a weapon holds. A strike is kept as a weapon that has dice of its own to pass."""

from ultenor_tui.api.kinds import YES_NO, DiceExpression, Member, OneOf, Whole
from ultenor_tui.api.powers import AMMO
from ultenor_tui.api.sheets import Fields, field
from ultenor_tui.api.words import _
from ultenor_tui.systems.jeitinho.sheet.kinds import Pool

_ELEMENTS = OneOf(
    Member("fire", _("fire")),
    Member("acid", _("acid")),
    Member("radiation", _("radiation")),
    Member("water", _("water")),
    Member("cold", _("cold")),
    called="element",
)


class _Basics(Fields):
    dm = field(_("Damage"), DiceExpression(), names=("damage",), summary=_("Left blank, it is the sheet's."))
    two_handed = field(_("Two-handed"), YES_NO, summary=_("It counters with disadvantage."))
    ritual = field(_("Great ritual"), YES_NO, summary=_("It cannot be non-lethal."))
    element = field(_("Element"), _ELEMENTS, summary=_("Some shields are weak to it."))


class _Missile(Fields, section=_("Missile")):
    dt = field("DT", Whole(1, 40), summary=_("A weapon that has one is aimed, with JET."))
    range = field(_("Range in metres"), Whole(1, 999, "m"), house=True)
    fast = field(_("Fast"), YES_NO, summary=_("Only one who is running or evading can dodge it."))
    firearm = field(_("Firearm"), YES_NO, summary=_("It fires bullets."))
    versatile = field(_("Versatile"), YES_NO, summary=_("Disadvantage on the run."))
    ammo = AMMO


class _Strike(Fields, section=_("Strike")):
    strike = field(_("Dice"), Pool(), summary=_("Rolled after a hit, such as 4d5."))
    need = field(_("How many must pass"), Whole(1, 20))
    face = field(_("The face to reach"), Whole(1, 100))
    under = field(_("At or under"), YES_NO, summary=_("Otherwise a die passes at or over."))


class WeaponSheet(_Basics, _Missile, _Strike):
    @property
    def too_fast_to_see(self) -> bool:
        return bool(self.fast or self.firearm)

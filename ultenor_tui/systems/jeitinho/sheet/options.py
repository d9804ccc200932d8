"""The options that this game adds to an encounter."""

from ultenor_tui.api.kinds import ON_OFF, Member, OneOf
from ultenor_tui.api.sheets import Fields, field
from ultenor_tui.api.words import _

_ORDERS = Member("added", _("in the order added"), ("none",)), Member("rolled", _("rolled"))


class Options(Fields):
    initiative = field(
        _("Initiative"),
        OneOf(*_ORDERS, called="initiative"),
        "added",
        summary=_("When rolled, each tests AGI, and the widest margin goes first."),
    )
    dodge = field(
        _("Dodge"),
        OneOf(Member("under", _("at or under")), Member("over", _("at or over")), called="dodge"),
        "under",
        summary=_("As printed (under), the clumsy dodge best. Over favours the nimble instead."),
    )
    dying = field(
        _("Dying"),
        ON_OFF,
        False,
        summary=_("A last blow of 20 or less leaves three chances to regain 1 PV, instead of killing."),
    )

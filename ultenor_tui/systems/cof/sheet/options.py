"""The options that this game adds to an encounter."""

from ultenor_tui.api.kinds import ON_OFF, Member, OneOf
from ultenor_tui.api.sheets import Fields, field
from ultenor_tui.api.words import _


class Options(Fields):
    light = field(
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
    rain = field(
        _("Heavy rain"),
        ON_OFF,
        False,
        summary=_("−2 to FOR, DEX and CON tests, and to attacks that are not magic."),
    )
    criticals = field(
        _("Criticals"),
        OneOf(Member("double", _("double the DM")), Member("ask", _("ask each time")), called="criticals"),
        "double",
        summary=_("Whether a hero's critical may disarm, blind or knock down instead."),
    )

"""The chapter's checklist for a difficulty, each with what it adds to it."""

from ultenor_tui.core.text import _

CIRCUMSTANCES = (
    (1, _("CA surroundings")),
    (1, _("CLA many actions")),
    (1, _("CFF body, fatigue")),
    (1, _("CC circumstance")),
    (-1, _("VC context")),
    (-1, _("VTE training")),
    (-1, _("VH heroism")),
    (-1, _("VM the moment")),
    # Physical
    (1, _("bad light")),
    (1, _("foul or thin air")),
    (1, _("smoke or mist")),
    (1, _("harsh weather")),
    (1, _("a disability")),
    (1, _("poor gear")),
    (1, _("drunk or drugged")),
    # Social
    (1, _("a hard audience")),
    (1, _("they are hostile")),
    (-1, _("they are friendly")),
    (1, _("they are on duty")),
    (1, _("they are devout")),
    (1, _("they want a bribe")),
    (1, _("they hate you")),
    (1, _("mute or deaf")),
    (1, _("they are drunk")),
    # Mental
    (1, _("memory loss")),
    (1, _("inattention")),
    (1, _("poor literacy")),
    (1, _("haste or threat")),
    (1, _("noise")),
)

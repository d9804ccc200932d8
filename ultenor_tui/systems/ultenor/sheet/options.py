"""The game's options: the rulings that a group may settle the other way."""

from ultenor_tui.api.kinds import ON_OFF, Member, OneOf
from ultenor_tui.api.sheets import Fields, field
from ultenor_tui.api.words import _


class Options(Fields):
    degrees = field(
        _("Degrees of success"),
        ON_OFF,
        False,
        summary=_("The optional rule: the margin of each roll reads a row of one of 13 charts."),
    )
    setting = field(
        _("Setting"),
        OneOf(Member("wild", _("the wild")), Member("town", _("town")), called="setting"),
        "wild",
        summary=_("Picks the degree charts for stealth, search and combat."),
    )
    wound_table = field(
        _("Wound chart"),
        OneOf(Member("house", _("house")), Member("book", _("your book")), called="wound table"),
        "house",
        summary=_("With the book, a hit shows its location and damage, and you give the wound levels."),
    )
    extra_actions_from = field(
        _("Extra actions from"),
        OneOf(Member(3, _("the third")), Member(4, _("the fourth"))),
        3,
        summary=_(
            "The first action of a round at −2 and 5 cm less: the chapter says both. The third always tires."
        ),
    )
    saves = field(
        _("Fatigue and courage tests"),
        OneOf(Member("attribute", _("against 6")), Member("flat", _("6+ for all")), called="saves"),
        "attribute",
        summary=_("Whether Vigor, Fibra and Autocontrole change the 6+ of these tests."),
    )
    courage_timing = field(
        _("Courage for wounds and fatigue"),
        OneOf(
            Member("after", _("after the fight")), Member("at-once", _("at once")), called="courage timing"
        ),
        "after",
        summary=_("When the courage tests for wounds, fatigue, criticals and horrors fall due."),
    )
    losses_outnumber = field(
        _("Outnumbered by losses"),
        ON_OFF,
        False,
        summary=_("Whether a side that falls to half the other's number tests at once, or only at a charge."),
    )
    flight = field(
        _("Cowards on the table"),
        OneOf(Member("at-once", _("run at once")), Member("ask", _("ask each time")), called="flight"),
        "at-once",
        summary=_("Whether one who flees or hides goes to the proposed place, or waits for your word."),
    )
    foes_after_fight = field(
        _("Foes test after the fight"),
        ON_OFF,
        False,
        summary=_("Whether the narrator's characters owe courage and fatigue tests once it is over."),
    )

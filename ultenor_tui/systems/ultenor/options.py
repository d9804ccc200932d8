"""The rulings that a table may settle the other way."""

from ultenor_tui.core.fields import SHARED_OPTIONS, Field
from ultenor_tui.core.kinds import ON_OFF, Member, OneOf
from ultenor_tui.core.text import _

EXTRA_ACTIONS_FROM = Field(
    "extra_actions_from",
    _("Extra actions from"),
    OneOf(Member(3, _("the third")), Member(4, _("the fourth"))),
    3,
    ("ações_extras", "actions_en_plus"),
    summary=_(
        "The first action of a round at −2 and 5 cm less: the chapter says both. The third always tires."
    ),
)
SAVES = Field(
    "saves",
    _("Fatigue and courage tests"),
    OneOf(
        Member("attribute", _("against 6"), ("atributo", "attribut")),
        Member("flat", _("6+ for all"), ("fixo", "fixe")),
    ),
    "attribute",
    ("salvamentos", "sauvegardes"),
    summary=_("Whether Vigor, Fibra and Autocontrole change the 6+ of these tests."),
)
COURAGE_TIMING = Field(
    "courage_timing",
    _("Courage for wounds and fatigue"),
    OneOf(
        Member("after", _("after the fight"), ("depois", "après")),
        Member("at-once", _("at once"), ("imediato", "aussitôt")),
    ),
    "after",
    ("hora_da_coragem", "moment_du_courage"),
    summary=_("When the courage tests for wounds, fatigue, criticals and horrors fall due."),
)
LOSSES_OUTNUMBER = Field(
    "losses_outnumber",
    _("Outnumbered by losses"),
    ON_OFF,
    False,
    ("baixas_contam", "pertes_comptent"),
    summary=_("Whether a side that falls to half the other's number tests at once, or only at a charge."),
)
FLIGHT = Field(
    "flight",
    _("Cowards on the table"),
    OneOf(
        Member("at-once", _("run at once"), ("imediato", "aussitôt")),
        Member("ask", _("ask each time"), ("perguntar", "demander")),
    ),
    "at-once",
    ("fuga", "fuite"),
    summary=_("Whether one who flees or hides goes to the proposed place, or waits for your word."),
)
FOES_AFTER_FIGHT = Field(
    "foes_after_fight",
    _("Foes test after the fight"),
    ON_OFF,
    False,
    ("inimigos_após_luta", "ennemis_après_combat"),
    summary=_("Whether the narrator's characters owe courage and fatigue tests once it is over."),
)
WOUND_TABLE = Field(
    "wound_table",
    _("Wound table"),
    OneOf(
        Member("house", _("house"), ("casa", "maison")), Member("book", _("your book"), ("livro", "livre"))
    ),
    "house",
    ("tabela_de_dano", "table_des_blessures"),
    summary=_("With the book, a hit shows its location and damage, and you give the wound levels."),
)
DEGREES = Field(
    "degrees",
    _("Degrees of success"),
    ON_OFF,
    False,
    ("graus", "degrés"),
    summary=_("The optional rule: the margin of each roll reads a row of one of 13 tables."),
)
SETTING = Field(
    "setting",
    _("Setting"),
    OneOf(
        Member("wild", _("the wild"), ("selvagem", "ermo", "sauvage", "nature")),
        Member("town", _("town"), ("urbano", "cidade", "ville")),
    ),
    "wild",
    ("ambiente", "cadre"),
    summary=_("Picks the degree tables for stealth, search and combat."),
)
RULINGS = (
    DEGREES,
    SETTING,
    WOUND_TABLE,
    EXTRA_ACTIONS_FROM,
    SAVES,
    COURAGE_TIMING,
    LOSSES_OUTNUMBER,
    FLIGHT,
    FOES_AFTER_FIGHT,
)
OPTIONS = (*SHARED_OPTIONS, *RULINGS)

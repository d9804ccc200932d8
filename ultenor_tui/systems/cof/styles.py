"""The ways of attacking."""

from typing import NamedTuple

from ultenor_tui.core.kinds import Member, OneOf
from ultenor_tui.core.text import Text, _


class Style(NamedTuple):
    id: str
    label: str
    summary: Text
    names: tuple[str, ...]
    bonus: int = 0
    cost: str = "A"


NORMALE = Style(
    "normale", "Normale", _("d20 + attack score against DEF; a natural 20 doubles the DM"), ("normal",)
)
ASSUREE = Style("assuree", "Assurée", _("+5 to hit, half DM, and no critical"), ("safe", "seguro"), 5)
RISQUEE = Style(
    "risquee", "Risquée", _("+2 in melee, and −4 DEF until the next turn"), ("risky", "arriscado"), 2
)
CONCERTEE = Style(
    "concertee",
    "Concertée",
    _("Against 15, no DM: +2 to the next attack, +4 on a critical or over 24"),
    ("concerted", "conjunto"),
)
DEUX_ARMES = Style(
    "deux-armes",
    "Deux armes",
    _("Two attacks on a d12 (L); the off hand does at most 1d6"),
    ("two-weapons", "duas-armas"),
    cost="L",
)
TEMPORAIRE = Style(
    "temporaire",
    "Temporaire",
    _("To knock out: −2 unless the weapon suits, and DM less the target's FOR"),
    ("temporary", "temporário", "assommer"),
    -2,
)
STYLES = {style.id: style for style in (NORMALE, ASSUREE, RISQUEE, CONCERTEE, DEUX_ARMES, TEMPORAIRE)}
STYLE = OneOf(*(Member(style.id, style.label, style.names) for style in STYLES.values()))

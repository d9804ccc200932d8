"""The styles of attack."""

from typing import NamedTuple

from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.words import Text, _


class Style(NamedTuple):
    id: str
    label: str
    synonym: str
    summary: Text
    bonus: int = 0
    cost: str = "A"
    difficulty: int | None = None
    """Rolled against in place of DEF."""
    sides: int | None = None
    has_criticals: bool = True


# fmt: off
NORMALE = Style("normale", "Normale", "normal",
                _("d20 + attack score against DEF; a natural 20 doubles the DM"))
ASSUREE = Style("assuree", "Assurée", "safe",
                _("+5 to hit, half DM, and no critical"), bonus=5, has_criticals=False)
RISQUEE = Style("risquee", "Risquée", "risky", _("+2 in melee, and −4 DEF until the next turn"), bonus=2)
CONCERTEE = Style("concertee", "Concertée", "concerted",
                  _("Against 15, no DM: +2 to the next attack, +4 on a critical or over 24"), difficulty=15)
DEUX_ARMES = Style("deux-armes", "Deux armes", "two-weapons",
                   _("Two attacks on a d12 (L); the off hand does at most 1d6"), cost="L", sides=12)
TEMPORAIRE = Style("temporaire", "Temporaire", "temporary",
                   _("To knock out: −2 unless the weapon suits, and DM less the target's FOR"), bonus=-2)
# fmt: on
STYLES = {style.id: style for style in (NORMALE, ASSUREE, RISQUEE, CONCERTEE, DEUX_ARMES, TEMPORAIRE)}
STYLE = OneOf(*(Member(style.id, style.label, (style.synonym,)) for style in STYLES.values()), called="style")

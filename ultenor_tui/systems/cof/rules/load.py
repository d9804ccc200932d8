"""Encumbrance."""

from ultenor_tui.api.kinds import Whole
from ultenor_tui.api.rules import Play, Rule, Said
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Values
from ultenor_tui.api.verbs import WHOM, Param, Verb
from ultenor_tui.api.words import Phrase, _, joined
from ultenor_tui.systems.cof.sheet.sheet import score

CARRIES = Phrase("cof.carries", "{who} carries ENC {enc}, for FOR {score}")
BURDENS = (
    "",
    Phrase("cof.burden", "half speed, and a d12 for DEX tests")(),
    "Affaibli, Ralenti",
    "Affaibli, Ralenti, Immobilisé",
)


def burden(sheet: Values) -> int:
    """How many times over, from 0 to 3, its load exceeds its FOR score."""
    enc: int = sheet.get("enc", 0)
    return enc and min(3, (enc - 1) // score(sheet, "for"))


def carry(play: Play) -> Rule[None]:
    enc = -(-play.args["small"] // 3) + play.args["medium"] + 2 * play.args["large"]
    for who in play.args["who"]:
        yield from set_field(play, who, "enc", enc)
        sheet = play.now(who).sheet
        carries = CARRIES(who=who, enc=enc, score=score(sheet, "for"))
        yield Said(joined(carries, BURDENS[burden(sheet)]), secret=not who.is_hero)


CARRY = Verb(
    "carry",
    _("Work out ENC from all that someone carries"),
    carry,
    (
        WHOM,
        Param("small", Whole(0, 300), "pair", default=0),
        Param("medium", Whole(0, 200), "pair", default=0),
        Param("large", Whole(0, 200), "pair", default=0),
    ),
    example="carry Brune small=6 medium=4 large=1",
)

"""Encumbrance."""

from ultenor_tui.commands.names import WHOM
from ultenor_tui.core.rules.changes import set_field
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Param, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Values
from ultenor_tui.core.text.words import Phrase, _, joined
from ultenor_tui.core.values.kinds import Whole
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
        Param("small", Whole(0, 300), "pair", default=0, names=("pequenos", "petits")),
        Param("medium", Whole(0, 200), "pair", default=0, names=("médios", "moyens")),
        Param("large", Whole(0, 200), "pair", default=0, names=("grandes", "grands")),
    ),
    ("carregar", "porter"),
    example="carry Brune small=6 medium=4 large=1",
)

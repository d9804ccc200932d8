"""Encumbrance."""

from ultenor_tui.api.kinds import Whole
from ultenor_tui.api.rules import Play, Rule, Said
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.verbs import Verb, WhomArgs, pair
from ultenor_tui.api.words import Phrase, _, joined
from ultenor_tui.systems.cof.sheet.sheet import Sheet

CARRIES = Phrase("cof.carries", "{who} carries ENC {enc}, for FOR {score}")
BURDENS = (
    "",
    Phrase("cof.burden", "half speed, and a d12 for DEX tests")(),
    "Affaibli, Ralenti",
    "Affaibli, Ralenti, Immobilisé",
)


class CarryArgs(WhomArgs):
    small = pair(Whole(0, 300), default=0)
    medium = pair(Whole(0, 200), default=0)
    large = pair(Whole(0, 200), default=0)


def carry(play: Play[CarryArgs]) -> Rule[None]:
    enc = -(-play.args.small // 3) + play.args.medium + 2 * play.args.large
    for who in play.args.who:
        yield from set_field(play, who, Sheet.enc, enc)
        sheet = Sheet(play.now(who))
        carries = CARRIES(who=who, enc=enc, score=sheet.score("for"))
        yield Said(joined(carries, BURDENS[sheet.burden]), secret=not who.is_hero)


CARRY = Verb(
    "carry",
    _("Work out ENC from all that someone carries"),
    carry,
    example="carry Brune small=6 medium=4 large=1",
)

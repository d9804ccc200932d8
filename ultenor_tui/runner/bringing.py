"""Reading the character that a player brings, as text from a paste or a file."""

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.requests import Character
from ultenor_tui.core.text.words import Text, _

LONGEST_CHARACTER = 20_000
"""In characters of text, which fit in one message from a browser."""


def character_in(game: Game, guest: str, text: str) -> tuple[Character, list[Text]]:
    """With remarks on what was guessed or kept only as notes."""
    from ultenor_tui.exchange.creature_import import creatures_in_paste
    from ultenor_tui.exchange.library.creatures import open_library

    if len(text) > LONGEST_CHARACTER:
        raise Malformed(_("The text is longer than {most} characters.", most=LONGEST_CHARACTER))
    found = creatures_in_paste(open_library(game), text)
    if found.faults:
        raise Malformed(found.faults[0])
    if len(found.creatures) > 1:
        raise Malformed(_("That holds {count} characters. Bring one at a time.", count=len(found.creatures)))
    return Character(guest, found.creatures[0].name, found.creatures[0].sheet), found.remarks

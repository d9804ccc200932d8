"""Dice with words after them, as in `roll 1d20+3 perception`."""

import re

from ultenor_tui.core.dice import Expression, parse_dice
from ultenor_tui.core.values.kinds import DiceExpression, Prose

_NOTATION = re.compile(r"(?i)[dx][0-9%(]|(df|[kd][hl])(\b|[0-9]|[kd][hl])|(k|r[ro]?)[0-9<>=]|\w+\(")


def starts_comment(word: str) -> bool:
    """What looks like more of the roll is read as that, so the slip in `4d6 kh3` is not passed over."""
    return bool(re.match(r"""[^\W\d]|[#"'“«¿¡]|\([^\W\d]{2}""", word)) and not _NOTATION.match(
        word.lstrip("(")
    )


def split_comment(text: str) -> tuple[Expression, str]:
    words = text.split()
    count = next((place for place, word in enumerate(words) if place and starts_comment(word)), len(words))
    comment = " ".join(words[count:]).lstrip("# ")
    return parse_dice(" ".join(words[:count])), comment and Prose(200).read(comment)


class CommentedDice(DiceExpression):
    def read(self, text: str) -> str:
        dice, comment = split_comment(text)
        return f"{dice} # {comment}" if comment else str(dice)

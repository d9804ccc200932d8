"""Words for the screen and for the log, and forgiving comparison of what people type."""

from ultenor_tui.core.rules.rolls.rolling import told_of
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.core.text.spelling import fold, fold_key, nearest, printable, shorten, with_suggestion
from ultenor_tui.core.text.words import (
    Phrase,
    PluralPhrase,
    Text,
    Words,
    _,
    _n,
    agreeing,
    in_languages,
    is_private,
    joined,
    private,
    signed,
)
from ultenor_tui.core.views.descriptions import spelled_time

__all__ = [
    "LANGUAGES", "Phrase", "PluralPhrase", "Text", "Words", "_", "_n", "agreeing", "aliases", "fold",
    "fold_key", "in_languages", "is_private", "joined", "nearest", "printable", "private", "shorten",
    "signed", "spelled_time", "told_of", "with_suggestion",
]  # fmt: skip

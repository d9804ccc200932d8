"""Forgiving comparison of what people type, and making it safe to show."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ultenor_tui.core.text import Text, _, joined

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The text without case, accents or spaces."""
    if text.isascii():  # As most of the hundreds of keywords that are folded at every start are.
        return printable(text).lower().replace(" ", "")
    letters = unicodedata.normalize("NFKD", printable(text).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and not c.isspace())


@lru_cache(maxsize=8192)
def fold_key(text: str) -> str:
    """As `fold`, for keywords, where hyphens and underscores do not matter either."""
    return fold(text).replace("-", "").replace("_", "")


def printable(text: str) -> str:
    """The text with a space for each character that a terminal would obey instead of showing."""
    return _UNPRINTABLE.sub(" ", text)


def shorten(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def with_suggestion(reason: Text, typed: str, known: Iterable[str]) -> Text:
    """The reason, followed by the known word that is nearest to the typed one, if any is near."""
    from difflib import get_close_matches  # only a refusal pays for the import

    by_folded = {fold(word): word for word in known}
    close = get_close_matches(fold(typed[:80]), by_folded, n=1)
    if not close:
        return reason
    return joined(reason, _("Did you mean “{word}”?", word=by_folded[close[0]]), by=" ")

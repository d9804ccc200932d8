"""Forgiving comparison of what people type, and making it safe to show."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ultenor_tui.core.text.words import Text, _, joined

_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


LOOKALIKES = {
    **dict.fromkeys("’‘‛‚ʼʻʹ′´`", "'"),
    **dict.fromkeys("“”„‟«»‹›″", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    "œ": "oe",
    "æ": "ae",
    "ß": "ss",
    "þ": "th",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "ı": "i",
    "ς": "σ",
}
"""What a plain keyboard gives for each character that Unicode does not take apart by itself."""
IGNORED = (
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"  # accents
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670"  # Hebrew and Arabic points
    "\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]"  # what has no width
)
"""Marks that people leave out. Those of Hindi, Thai or Japanese tell words apart, so they are not here."""
_LOOKALIKES, _IGNORED = str.maketrans(LOOKALIKES), re.compile(IGNORED)
_DIGIT_GROUP = re.compile(r"(?<=[0-9])\s(?=[0-9]{3}(?![0-9]))")


def plain(text: str) -> str:
    """The text in lower case, without accents or ligatures, and with a keyboard's punctuation.

    The replay page does the same in JavaScript, from the same two tables.
    """
    if text.isascii():  # As most of the hundreds of keywords that are folded at every start are.
        return printable(text).lower().replace("`", "'")
    letters = unicodedata.normalize("NFKD", printable(text).translate(_LOOKALIKES))
    return _IGNORED.sub("", letters.casefold()).translate(_LOOKALIKES)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """What names and searches are compared by: the plain text without spaces or quotation marks."""
    return "".join(plain(text).replace('"', "").split())


def plain_number(text: str) -> str:
    """The plain text without the spaces that part thousands, as in `1 200`."""
    return _DIGIT_GROUP.sub("", plain(text).strip())


@lru_cache(maxsize=8192)
def fold_key(text: str) -> str:
    """As `fold`, for keywords, where hyphens and underscores do not matter either."""
    return fold(text).replace("-", "").replace("_", "")


def printable(text: str) -> str:
    """The text with a space for each character that a terminal would obey instead of showing."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, " ", text)


def shorten(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def shorten_name(name: str, limit: int) -> str:
    """It keeps the number at its end, which is all that tells one of several copies from the others."""
    kind, _space, number = name.rpartition(" ")
    room = limit - len(number) - 1
    return (
        f"{shorten(kind, room)} {number}"
        if kind and number.isdecimal() and room > 1
        else shorten(name, limit)
    )


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that is nearest to the typed one, if any is near."""
    if not (by_folded := {fold(word): word for word in known}):
        return None
    from difflib import get_close_matches  # most lines need no suggestion, so they skip the import

    close = get_close_matches(fold(typed[:80]), by_folded, n=1, cutoff=likeness)
    return by_folded[close[0]] if close else None


def with_suggestion(reason: Text, typed: str, known: Iterable[str]) -> Text:
    """The reason, followed by the known word that is nearest to the typed one, if any is near."""
    word = nearest(typed, known)
    return joined(reason, _("Did you mean “{word}”?", word=word), by=" ") if word else reason

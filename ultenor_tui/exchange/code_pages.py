"""Telling apart the one-byte encodings that spreadsheets still write, by which gives likelier words."""

import re
from typing import NamedTuple

NAMES = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "MS-DOS 850"}
"""The likeliest first."""
_BYTES_JUDGED = 100_000
_SMALL = "àáâãäçèéêëíîïñóôõöùúûüœß"
_CAPITAL = "ÀÁÂÃÄÇÈÉÊËÍÎÏÑÓÔÕÖÙÚÛÜŒ"
_SIGNS = "«»“”‘–—…°×½€£•·§"
_LETTER = r"[^\W\d_]"
_ELISION = re.compile(r"(?:\b[cdjlmnost]|qu)’(?=[aeiouyhàâéèêîôœ])|’(?=(?:s|t|d|m|ll|re|ve)\b)", re.I)
_ODDITY = re.compile(
    rf"""
      [^\x00-\x7f\xa0’ºª{_SMALL}{_CAPITAL}{_SIGNS}]
    | (?<=[a-z{_SMALL}]) [{_CAPITAL}]
    | (?<=[A-Z]) [{_CAPITAL}] (?=[a-z])
    | [{_SMALL}] (?=[A-Z])
    | (?<={_LETTER}) [’{_SIGNS}] (?={_LETTER})
    | (?<!{_LETTER}) (?: […’”ëïñõ] (?={_LETTER}) | (?![àéÀÉ]) [{_SMALL}{_CAPITAL}] (?!{_LETTER}) )
    | œ (?![uidl]) | [õÕ] (?![eE]) | [áàâ] [aeo]
    """,
    re.VERBOSE,
)


class CodePage(NamedTuple):
    codec: str
    is_sure: bool
    """It is the usual one, and no other reads as well."""


def likeliest_code_page(data: bytes) -> CodePage:
    texts = {codec: data[:_BYTES_JUDGED].decode(codec, "replace") for codec in NAMES}
    oddities = {codec: len(_ODDITY.findall(_ELISION.sub("'", text))) for codec, text in texts.items()}
    best = [codec for codec in NAMES if oddities[codec] == min(oddities.values())]
    return CodePage(best[0], best == ["cp1252"])

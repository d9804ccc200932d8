"""Keys and values as people write them in TOML or a spreadsheet: in any case and any of the languages."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.state.state import Value, Values
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.language import match_language
from ultenor_tui.core.text.spelling import fold_key, shorten, with_suggestion
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.values.kinds import DiceExpression, Kind, Wording

_ENGLISH = (
    "name", "side", "weapon", "weapons", "creature creatures", "combatant combatants", "system game", "title",
    "intro introduction", "note", "options option", "commands", "library", "map", "drawing", "file",
    "cell square", "label labels", "text", "secret", "count", "at", "group", "like", "stand_in", "imported",
    "powers power", "items item",
)  # fmt: skip
"""Each key, followed by its synonyms."""
_KEYS = {
    fold_key(spelling): key
    for key, *synonyms in map(str.split, _ENGLISH)
    for spelling in aliases("file key", key, key, *synonyms)
}


def key_for(spelling: str) -> str | None:
    return _KEYS.get(fold_key(spelling))


def split_keys(section: Value, *wanted: str) -> tuple[Values, Values]:
    """The wanted keys under their English names, and the rest as they were written."""
    found: Values = {}
    rest: Values = {}
    for spelling, value in require_section(section).items():
        key = key_for(spelling)
        if key in wanted and key is not None:
            put_once(found, key, value)
        else:
            rest[spelling] = value
    return found, rest


def only_keys(section: Value, *wanted: str) -> Values:
    found, rest = split_keys(section, *wanted)
    if rest:
        raise unknown_key(next(iter(rest)), wanted)
    return found


def put_once(values: Values, key: str, value: Value) -> None:
    if key in values:
        raise Malformed(_("“{name}” is given twice.", name=shorten(key)))
    values[key] = value


def unknown_key(key: str, known: Iterable[str]) -> Malformed:
    return Malformed(with_suggestion(_("“{name}” means nothing here.", name=shorten(key)), key, known))


def require_section(value: Value) -> Mapping[str, Value]:
    if not isinstance(value, dict):
        raise Malformed(_("A table of keys and values is needed here."))
    return value


def as_list(value: Value) -> list[Value]:
    """`[key]` written for `[[key]]` is a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


_NOTHING = ("", "-", "--", "–", "—", "n/a", "na", "n/d", "nan", "null", "?")
_WITH_ASIDE = r"([^()]+)\(([^()]*)\)"
_SCIENTIFIC = r"(?i)-?[0-9](?:[.,][0-9]+)?E[+-][0-9]{2}"
_LONG_DECIMAL = r"-?[0-9]{1,9}[.,][0-9]{9,20}"
_FIGURES = r"[0-9dD\s+−–-]*"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?: 00:00:00)?"
_FAILED_FORMULA = re.compile(r"#(?:[A-ZÚ/0]{3,7}[!?]|N/[AD])")


class within:
    """Says where it was that something was refused."""

    def __init__(self, *place: object) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refusal):
            raise Malformed(joined(joined(*self._place, by=", "), error.reason, by=": ")) from None


def as_text(raw: Value, language: str = "en") -> str:
    """A table gives the same text in several languages."""
    if isinstance(raw, str) and raw.isprintable():  # By far the most common, and it hides nothing.
        return raw.strip()
    if isinstance(raw, bool):
        return "yes" if raw else "no"
    if isinstance(raw, float):
        # A spreadsheet shows 15 digits, and what lies past them is the noise of its arithmetic.
        shown = float(f"{raw:.15g}")
        return str(int(shown) if shown.is_integer() else shown)
    if isinstance(raw, list):
        return ",".join(as_text(item, language) for item in raw)
    if isinstance(raw, dict):
        by_language = {match_language(tag): text for tag, text in raw.items()}
        if not raw or None in by_language:
            raise Malformed(_("One value is needed here, not a table."))
        return as_text(by_language.get(language) or by_language.get("en") or next(iter(raw.values())))
    return "" if raw is None else _COLOUR_CODE.sub("", str(raw)).translate(_INVISIBLE).strip()


def read_cell(kind: Kind, raw: Value, language: str = "en") -> Value:
    """None when it is blank, or holds only a dash or the like."""
    text = as_text(raw, language)
    if not text:
        return None
    if _FAILED_FORMULA.fullmatch(text):
        raise Malformed(_("The spreadsheet's formula failed: {text}", text=text))
    try:
        return kind.read(" ".join(text.split()) if isinstance(kind, Wording) else text)
    except Malformed:
        if is_nothing(text):
            return None
        for reading in _other_readings(kind, text):
            with suppress(Malformed):
                return kind.read(reading)
        if re.fullmatch(_DATE, text):
            raise Malformed(
                _("The spreadsheet made a date of it ({text}). Format the column as text.", text=text[:10])
            ) from None
        raise


def is_nothing(text: str) -> bool:
    return text.lower() in _NOTHING


def loses_words(kind: Kind, text: str) -> bool:
    """Whether `read_cell` leaves out words in brackets, as it does of `15 (leather)`."""
    found = re.fullmatch(_WITH_ASIDE, text)
    if not found or isinstance(kind, Wording) or re.fullmatch(_FIGURES, found[2]):
        return False
    try:
        kind.read(text)
    except Malformed:
        return True
    return False


def _other_readings(kind: Kind, text: str) -> Iterator[str]:
    if isinstance(kind, Wording):
        return
    # An apostrophe is how a spreadsheet is told that +2 is not a formula.
    yield text.removeprefix("'")
    if re.fullmatch(_SCIENTIFIC, text) or re.fullmatch(_LONG_DECIMAL, text):
        yield as_text(float(text.replace(",", ".")))
    if found := re.fullmatch(_WITH_ASIDE, text):
        # Of “12 (2d8+3)”, a number wants the mean and a roll wants the dice.
        wants_aside = isinstance(kind, DiceExpression) and found[1].strip().isdecimal()
        yield found[2 if wants_aside else 1].strip()

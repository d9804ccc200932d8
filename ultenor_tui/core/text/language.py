"""Turns words into one viewer's language. Nothing here is process-wide: guests each have their own."""

import gettext
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from pathlib import Path
from typing import TypeAlias

from ultenor_tui.core.text.catalogue import ALIAS, TERM, Catalogue, form_for
from ultenor_tui.core.text.spelling import printable
from ultenor_tui.core.text.words import (
    EXAMPLE,
    IN_LANGUAGES,
    JOINED,
    KEYWORD,
    LABEL,
    PLURALS,
    PRIVATE,
    TEMPLATES,
    Name,
    ScreenText,
    Text,
    gender_of,
    says_nothing,
)

LANGUAGES = {"en": "English", "pt-BR": "Português (Brasil)", "fr": "Français"}
"""Those that the app speaks, by tag."""
LOCALES = Path(__file__).resolve().parents[2] / "locales"
_NO_LOCALE = ("C", "POSIX")

# Narrower than str.format on purpose: a template may come from a save, and must not reach attributes.
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\+?(?:\.\d)?[dfg%]?))?\}")
# Brackets or a colon that only set off a placeholder go with it when it is empty, as a secret is to players.
_ASIDE = re.compile(r"\s*\(\{(\w+)\}\)|\s*:\s*\{(\w+)\}(?=\.?$)")
_PLACES = ("place", "places", "corner")
_POINT = re.compile(r"(?<![\d,])(\d+),(\d+)(?!\d)")
_ELIDABLE = re.compile(r"\b(?:d|qu|jusqu|lorsqu|puisqu)e $", re.IGNORECASE)
# Spelling does not tell a mute H, so only some common ones are listed. A lone letter is a token's label.
_VOWEL_SOUND = re.compile(
    r"[aeiouàâäáãæéèêëíîïóôöõœúùûü]\w|y[^\Waeiouéè]|h(?:abil|isto|omme|umain|y)", re.IGNORECASE
)

Pieces: TypeAlias = Iterator[tuple[str, Name | None]]


def match_language(tag: str) -> str | None:
    """The language that a tag such as `pt_BR.UTF-8` asks for, if there is one."""
    wanted = re.split(r"[-_.@:]", tag.strip().lower())[0]
    return next((language for language in LANGUAGES if language.split("-")[0] == wanted), None)


def asked_language(environment: Mapping[str, str]) -> str | None:
    """As gettext reads it: the first that is offered of `LANGUAGE`'s list, or else the locale's."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    listed = "" if locale in _NO_LOCALE else environment.get("LANGUAGE", "")
    tags = takewhile(lambda tag: tag not in _NO_LOCALE, (listed or locale).split(":"))
    return next(filter(None, map(match_language, tags)), None)


def locale_language() -> str:
    is_unsaid = not any(map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    return (match_language(_windows_language()) if is_unsaid else asked_language(os.environ)) or "en"


def _windows_language() -> str:
    """Windows does not put it in the environment."""
    if sys.platform != "win32":
        return ""
    import ctypes
    from locale import windows_locale

    return windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")


def catalogue_path(locales: Path, language: str) -> Path:
    return locales / (language.replace("-", "_") + ".po")


class Translator:
    """Call it with words to get a string that is safe to write to a terminal.

    Three arguments have a meaning: `count` picks the plural, `who` the gender, and `place` is on the table.
    """

    def __init__(self, language: str = "en", folders: Iterable[Path] = ()) -> None:
        self.language = language
        self._catalogues = gettext.NullTranslations()
        self._in_context: dict[tuple[str, str], list[str]] = {}
        self._keywords: dict[str, list[str]] = {}
        self._folders: set[Path] = set()
        for folder in (LOCALES, *folders):
            self.include(folder)

    def include(self, folder: Path | None) -> None:
        """Adds the catalogue that a game keeps in its own folder."""
        if folder is None or folder in self._folders:
            return
        self._folders.add(folder)
        path = catalogue_path(folder, self.language)
        if not path.is_file():
            return
        with path.open("rb") as file:
            catalogue = Catalogue(file)
        self._catalogues.add_fallback(catalogue)
        self._in_context = catalogue.in_context | self._in_context
        for (context, word), forms in catalogue.in_context.items():
            if context.startswith(ALIAS):
                self._keywords.setdefault(word, []).append(forms[0].partition(",")[0].strip())

    def __call__(self, words: object) -> str:
        return "".join([piece for piece, _name in self.pieces(words)])

    def pieces(self, words: object, spec: str = "", gender: str = "") -> Pieces:
        """The translation in runs, each with the combatant that it names, if any."""
        if isinstance(words, str):
            agreed = gender and self._in_context.get((gender + TERM, words))
            yield printable(agreed[0] if agreed else words), None
        elif isinstance(words, Name):
            yield printable(words.name), words
        elif isinstance(words, Text):
            yield from self._filled(words, _gender_in(words, gender) if self._in_context else "")
        elif isinstance(words, tuple):
            yield from self._listed(words, ", ", gender)
        elif isinstance(words, (int, float)):
            yield self._number(words, spec), None

    def _filled(self, text: Text, gender: str) -> Pieces:
        if text.key == JOINED and isinstance(parts := text.args.get("parts"), tuple):
            yield from self._listed(parts, self._separator(text.args.get("by", "")), gender)
        elif text.key == PRIVATE:
            yield from self.pieces(text.args.get("words"), "", gender)
        elif text.key == IN_LANGUAGES:
            yield from self.pieces(text.args.get(self.language) or text.args.get("words"), "", gender)
        elif text.key in (KEYWORD, EXAMPLE):
            yield from self.pieces(self._typed(text))
        else:
            template, done = self._template(text, gender), 0
            if any(map(says_nothing, text.args.values())):
                template = _ASIDE.sub(
                    lambda found: "" if says_nothing(text.args.get(found[1] or found[2])) else found[0],
                    template,
                )
            for found in PLACEHOLDER.finditer(template):
                value: object = text.args.get(found[1], found[0])
                if found[1] in _PLACES and self.language != "en":
                    value = _unlike_decimals(value)
                before = template[done : found.start()]
                filling = self.pieces(value, found[2] or "", gender)
                if self.language == "fr" and _ELIDABLE.search(before):
                    yield from _elided(before, list(filling))
                else:
                    yield printable(before), None
                    yield from filling
                done = found.end()
            yield printable(template[done:]), None

    def _typed(self, text: Text) -> str:
        word, names = str(text.args.get("word")), text.args.get("names")
        if not isinstance(names, tuple):
            return self._in_context.get(("example", word), [word])[0]
        # Two things may share an English word, so only a name that this one answers to will do.
        return next((own.replace(" ", "_") for own in self._keywords.get(word, ()) if own in names), word)

    def _separator(self, separator: object) -> object:
        """French sets a colon or a semicolon off with a space."""
        return f" {separator}" if self.language == "fr" and separator in (": ", "; ") else separator

    def _listed(self, items: tuple[object, ...], separator: object, gender: str) -> Pieces:
        for index, item in enumerate(items):
            if index:
                yield from self.pieces(separator)
            yield from self.pieces(item, "", gender)

    def _template(self, text: Text, gender: str) -> str:
        if isinstance(text, ScreenText):
            singular, plural = text.key, PLURALS.get(text.key, "")
        elif text.key == LABEL:
            singular, plural = str(text.args.get("english", "")), ""
        elif text.key in TEMPLATES:
            singular, plural = TEMPLATES[text.key]
        else:
            # A phrase of a game that is not installed: show its key with all that it holds.
            return " ".join([text.key, *(f"{name}={{{name}}}" for name in text.args)])
        count = _count_in(text, plural) if plural else 1
        if gender and (forms := self._in_context.get((gender, singular))):
            return form_for(count, forms)
        if plural:
            return self._catalogues.ngettext(singular, plural, count)
        return self._catalogues.gettext(singular)

    def _number(self, number: float, spec: str) -> str:
        if isinstance(number, float):
            spec = spec.replace("d", "g") or "g"
        try:
            shown = format(number, spec)
        except (ValueError, OverflowError):
            shown = str(number)
        shown = shown.replace("-", "−")
        return shown if self.language == "en" else shown.replace(".", ",")


def _elided(before: str, filling: list[tuple[str, Name | None]]) -> Pieces:
    """French says “de Bia” but “d’Ana”, which no catalogue can foresee."""
    elides = _VOWEL_SOUND.match("".join(piece for piece, _name in filling))
    yield printable(before.removesuffix("e ") + "’" if elides else before), None
    yield from filling


def _gender_in(text: Text, outer: str) -> str:
    """That of its `who`. Joined words take it from the first of them, and any others from the line around."""
    if text.key != JOINED:
        return gender_of(text.args["who"]) if "who" in text.args else outer
    if "gender" in text.args:
        return str(text.args["gender"])
    parts = text.args.get("parts")
    first = parts[0] if parts and isinstance(parts, tuple) else None
    if isinstance(first, Name):
        return first.gender
    is_scoped = isinstance(first, Text) and "gender" in first.args
    return _gender_in(first, outer) if isinstance(first, Text) and not is_scoped else outer


def _count_in(text: Text, template: str) -> int:
    """A phrase that was saved before it had a plural has no `count`."""
    named = ("count", *(found[1] for found in PLACEHOLDER.finditer(template)))
    return next((value for value in map(text.args.get, named) if isinstance(value, int)), 1)


def _unlike_decimals(place: object) -> object:
    """Where 24,6 is a number, the place is written 24;6, which may be typed too."""
    if isinstance(place, tuple):
        return tuple(map(_unlike_decimals, place))
    return _POINT.sub(r"\1;\2", place) if isinstance(place, str) else place


# In the GNU C library, a name without an encoding is UTF-8 unless its locale is older than UTF-8's spread.
_OLD_LANGUAGES = (
    "aa af an ar ast be bg br bs ca cs cy da de el en es et eu fi fo fr ga gd gl gv he hr hsb hu id is it ja "
    "ka kk kl ko ku kw lg lt lv mg mi mk ms mt nb nl nn oc om pl pt ro ru sk sl so sq st sv tg th tl tr uk "
    "uz wa xh yi zh zu"
)
_NEWER_LOCALES = "aa_ER aa_ET ar_IN ar_SS en_AG en_IL en_IN en_NG en_ZM es_CU nl_AW om_ET so_ET sq_MK"


def is_utf8(locale: str) -> bool:
    if "utf" in locale.lower():
        return True
    bare = re.fullmatch(r"(([a-z]{2,3})(?:_[A-Z]{2})?)(?:@\w+)?", locale)
    return bare is not None and (bare[1] in _NEWER_LOCALES.split() or bare[2] not in _OLD_LANGUAGES.split())

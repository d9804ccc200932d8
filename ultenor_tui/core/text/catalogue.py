"""Reads gettext's .po files as they are, so that there is no compiled copy to fall out of date."""

import gettext
import re
from collections.abc import Iterator
from typing import Any

_STRING = r'(?:"[^\n]*"\s*)+'
_ENTRY = re.compile(
    rf"^(#,[^\n]*\bfuzzy\b[^\n]*\n(?:#(?!~)[^\n]*\n)*)?(?:msgctxt\s+({_STRING}))?msgid\s+({_STRING})"
    rf"(?:msgid_plural\s+{_STRING})?msgstr(?:\[0\])?\s+({_STRING})(?:msgstr\[1\]\s+({_STRING}))?",
    re.MULTILINE,
)
_ESCAPE = re.compile(r"\\([0-7]{1,3}|x[0-9a-fA-F]{1,2}|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


def translated_entries(text: str) -> Iterator[tuple[str, str, list[str]]]:
    """The context, the English and the translated forms of each entry that is neither empty nor fuzzy."""
    for fuzzy, context, english, singular, plural in _ENTRY.findall(text):
        forms = [_unquoted(singular), _unquoted(plural)] if plural else [_unquoted(singular)]
        if all(forms) and not fuzzy:
            yield context and _unquoted(context), _unquoted(english), forms


class Catalogue(gettext.NullTranslations):
    def _parse(self, fp: Any) -> None:
        entries = translated_entries(fp.read().decode("utf-8-sig"))
        self.forms = {english: forms for context, english, forms in entries if english and not context}

    def gettext(self, message: str) -> str:
        forms = self.forms.get(message)
        return forms[0] if forms else super().gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        # Portuguese and French share one rule: only 0 and 1 are singular.
        forms = self.forms.get(msgid1)
        return forms[-1 if abs(n) > 1 else 0] if forms else super().ngettext(msgid1, msgid2, n)


def _unquoted(quoted: str) -> str:
    text = quoted.rstrip()[1:-1]
    if "\n" in text:
        text = "".join(line.strip()[1:-1] for line in quoted.split("\n"))
    return _ESCAPE.sub(_unescaped, text) if "\\" in text else text


def _unescaped(found: re.Match[str]) -> str:
    code = found[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if len(code) > 1 else _CONTROLS.get(code, code)

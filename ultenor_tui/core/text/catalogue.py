"""Reads gettext's .po files as they are, so that there is no compiled copy to fall out of date."""

import gettext
import re
from typing import Any

ALIAS = "alias of "
"""Begins the context of a keyword's other names."""
TERM = " term"
"""Follows a gender in the context of a game's own term, which is a plain string and has no translation."""

_CONTINUATION = re.compile(r'"\s*\n\s*"')
_ENTRY = re.compile(
    r'\n(#,.*fuzzy.*\n(?:#[^~].*\n)*)?(?:msgctxt +"(.*)"\s+)?msgid +"(.*)"\s+'
    r'(?:msgid_plural.*\s+)?msgstr\S* +"(.*)"(?:\s+msgstr\[1\] +"(.*)")?'
)
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


def translated_entries(data: bytes) -> list[tuple[str, ...]]:
    """The context, the English, the translation and its plural, of each entry that is not empty or fuzzy."""
    text = _CONTINUATION.sub("", "\n" + data.decode().removeprefix("\ufeff"))
    entries = (found[1:] for found in _ENTRY.findall(text) if found[3] and not found[0])
    return [tuple(map(_unescaped, entry)) if "\\" in "".join(entry) else entry for entry in entries]


class Catalogue(gettext.NullTranslations):
    def _parse(self, fp: Any) -> None:
        self.forms: dict[str, list[str]] = {}
        self.in_context: dict[tuple[str, str], list[str]] = {}
        for context, english, singular, plural in translated_entries(fp.read()):
            forms = [singular, plural] if plural else [singular]
            if context:
                self.in_context[context, english] = forms
            elif english:
                self.forms[english] = forms

    def gettext(self, message: str) -> str:
        forms = self.forms.get(message)
        return forms[0] if forms else super().gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self.forms.get(msgid1, [])
        return form_for(n, forms) if len(forms) > 1 else super().ngettext(msgid1, msgid2, n)


def form_for(count: int, forms: list[str]) -> str:
    """Portuguese and French share one rule: only 0 and 1 are singular."""
    return forms[-1 if abs(count) > 1 else 0]


def _unescaped(text: str) -> str:
    return re.sub(r"\\([0-7]{1,3}|x[0-9a-fA-F]{1,2}|.)", _character, text)


def _character(found: re.Match[str]) -> str:
    code = found[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if len(code) > 1 else _CONTROLS.get(code, code)

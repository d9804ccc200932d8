"""Other ways to type a keyword. They are kept in the catalogues, and every language's work for everyone."""

import os.path
import sys
from functools import cache
from pathlib import Path

from ultenor_tui.core.text.catalogue import translated_entries
from ultenor_tui.core.text.language import LANGUAGES, catalogue_path

CONTEXT = "alias of "
"""An entry is `msgctxt "alias of verb"`, `msgid "attack"`, and a `msgstr` with commas between its words."""


def aliases(kind: str, keyword: str, *synonyms: str, stacklevel: int = 1) -> tuple[str, ...]:
    """The keyword's aliases in the `locales` folder of the calling module's package, then the synonyms.

    Verbs, parameters, fields, conditions, exits and panels ask for their own.
    """
    caller = sys._getframe(stacklevel).f_globals.get("__file__") or ""
    found = _aliases_near(caller.rpartition(os.path.sep)[0]).get((CONTEXT + kind, keyword))
    if found is None:
        return synonyms
    # Each language's first alias leads, since it is what that language calls the thing.
    leading = [words[0] for words in found]
    return tuple(dict.fromkeys([*leading, *[word for words in found for word in words], *synonyms]))


@cache
def _aliases_near(package: str) -> dict[tuple[str, str], list[list[str]]]:
    folder = Path(package)
    if not package or not (folder / "locales").is_dir():
        return _aliases_near(str(folder.parent)) if package and (folder / "__init__.py").is_file() else {}
    found: dict[tuple[str, str], list[list[str]]] = {}
    for language in LANGUAGES:
        for context, keyword, forms in translated_entries(_part_with_contexts(folder / "locales", language)):
            if words := [word for each in forms[0].split(",") if (word := each.strip())]:
                found.setdefault((context, keyword), []).append(words)
    return found


def _part_with_contexts(locales: Path, language: str) -> str:
    """Aliases come last in a generated catalogue, so a start need not parse the rest."""
    path = catalogue_path(locales, language)
    data = path.read_bytes() if path.is_file() else b""
    first = data.find(b"msgctxt")
    return data[max(0, data.rfind(b"\n\n", 0, first)) :].decode("utf-8-sig") if first >= 0 else ""

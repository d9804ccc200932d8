"""Other ways to type a keyword. They are kept in the catalogues, and every language's work for everyone."""

import os.path
import sys
from functools import cache
from pathlib import Path

from ultenor_tui.core.text.catalogue import ALIAS, translated_entries
from ultenor_tui.core.text.language import LANGUAGES, catalogue_path


def aliases(kind: str, keyword: str, *synonyms: str, stacklevel: int = 1) -> tuple[str, ...]:
    """The keyword's aliases in the `locales` folder of the calling module's package, then the synonyms.

    An entry is `msgctxt "alias of verb"`, `msgid "attack"`, and a `msgstr` with commas between its words.
    Verbs, parameters, fields, conditions, exits and panels ask for their own.
    """
    caller = sys._getframe(stacklevel).f_globals.get("__file__") or ""
    found = _aliases_near(caller.rpartition(os.path.sep)[0]).get((ALIAS + kind, keyword))
    if found is None:
        return synonyms
    # Each language's first alias leads, since it is what that language calls the thing.
    words = [each.partition(",")[0] for each in found] + ",".join(found).split(",")
    return tuple(dict.fromkeys(filter(None, (*map(str.strip, words), *synonyms))))


@cache
def _aliases_near(package: str) -> dict[tuple[str, str], list[str]]:
    folder = Path(package)
    if not package or not (folder / "locales").is_dir():
        return _aliases_near(str(folder.parent)) if package and (folder / "__init__.py").is_file() else {}
    found: dict[tuple[str, str], list[str]] = {}
    for path in (catalogue_path(folder / "locales", language) for language in LANGUAGES):
        data = path.read_bytes() if path.is_file() else b""
        # Aliases come last in a generated catalogue, so a start need not parse the rest.
        start = max(0, data.rfind(b"\n\n", 0, data.find(b"msgctxt")))
        for context, keyword, words, _plural in translated_entries(data[start:]):
            found.setdefault((context, keyword), []).append(words)
    return found

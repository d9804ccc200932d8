"""The gettext catalogues: one for each game, and one for all the rest."""

import ast
from collections import defaultdict
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

import ultenor_tui
from ultenor_tui.core.text.catalogue import ALIAS, TERM
from ultenor_tui.core.text.language import LANGUAGES, LOCALES
from ultenor_tui.core.text.words import GENDERS

PACKAGE = Path(ultenor_tui.__file__).parent
LOCALE_NAMES = [language.replace("-", "_") for language in LANGUAGES if language != "en"]
WORDINGS = ("example", *GENDERS, *(gender + TERM for gender in GENDERS))
TEMPLATE_PLACES = {"_": (0,), "_n": (0, 1), "Phrase": (1,), "PluralPhrase": (1, 2)}


class Templates(list):
    """Those of one catalogue. The entries that have a context are written by hand.

    Their keys are such as `cof/verb|aid` for an alias, and `cof/feminine|dead` for a wording.
    """

    def __init__(self, folder, templates):
        super().__init__(sorted(templates))
        self.alias_prefix = _alias_prefix(folder)
        self.plurals = {forms[0]: forms for forms in self if len(forms) > 1}


def templates_in(path):
    """Each template as a tuple of its one or two English forms."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in TEMPLATE_PLACES:
            forms = [node.args[place] for place in TEMPLATE_PLACES[node.func.id]]
            if all(isinstance(form, ast.Constant) for form in forms):
                yield tuple(form.value for form in forms)
            elif path.name != "words.py":
                raise ValueError(f"{path}:{node.lineno}: a template must be a literal")


@cache
def templates_by_folder():
    found = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).parts
        in_game = parts[0] == "systems" and len(parts) > 2
        found[PACKAGE.joinpath(*parts[:2], "locales") if in_game else LOCALES].update(templates_in(path))
    shared = found[LOCALES]
    return {
        folder: Templates(folder, each if each is shared else each - shared) for folder, each in found.items()
    }


def translations_in(path):
    """The translated forms of each template, by its English singular."""
    if not path.exists():
        return {}
    with path.open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    return {
        _key(path, message): _forms(message.string) for message in messages if all(_forms(message.string))
    }


def rendered(locale, templates, translations):
    catalogue = Catalog(fuzzy=False, header_comment="")
    for forms in templates:
        strings = translations.get(forms[0], ("",) * len(forms))
        catalogue.add(
            forms if len(forms) > 1 else forms[0], strings if len(forms) > 1 else strings[0]
        ).flags.clear()
    for key in sorted(key for key in translations if key.startswith(templates.alias_prefix)):
        kind, keyword = key.removeprefix(templates.alias_prefix).split("|")
        strings, plural = translations[key], templates.plurals.get(keyword) if kind in GENDERS else None
        is_stale = kind in GENDERS and not plural and (keyword,) not in templates
        if strings[0] and not is_stale:
            context = kind if kind in WORDINGS else ALIAS + kind
            catalogue.add(plural or keyword, strings if plural else strings[0], context=context).flags.clear()
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, no_location=True)
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {locale}\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
        '"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
    )
    return header + body.getvalue().decode().rstrip() + "\n"


def write_all():
    """Adds new templates with empty translations, and drops those that the code no longer has."""
    for locale in LOCALE_NAMES:
        paths = {folder / f"{locale}.po": templates for folder, templates in templates_by_folder().items()}
        known = {key: forms for path in paths for key, forms in translations_in(path).items()}
        for path, templates in paths.items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(rendered(locale, templates, known | translations_in(path)), encoding="utf-8")


def _alias_prefix(folder):
    return folder.parent.name + "/"


def _key(path, message):
    if message.context:
        return f"{_alias_prefix(path.parent)}{message.context.removeprefix(ALIAS)}|{_forms(message.id)[0]}"
    return _forms(message.id)[0]


def _forms(value):
    return (value,) if isinstance(value, str) else tuple(value)

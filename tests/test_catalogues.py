import gettext
import re
import subprocess
import sys
from io import BytesIO

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tests.generate.catalogues import LOCALE_NAMES, PACKAGE, rendered, templates_by_folder, translations_in
from ultenor_tui.core.text.catalogue import Catalogue
from ultenor_tui.core.text.language import PLACEHOLDER
from ultenor_tui.systems import BUILT_IN


def catalogues(locale):
    return [(folder / f"{locale}.po", templates) for folder, templates in templates_by_folder().items()]


@pytest.mark.parametrize("locale", LOCALE_NAMES)
def test_every_string_is_translated_with_its_placeholders(locale):
    for path, templates in catalogues(locale):
        translations = translations_in(path)
        assert [forms[0] for forms in templates if forms[0] not in translations] == []
        for forms in templates:
            wanted = set(PLACEHOLDER.findall(forms[-1]))
            assert set(PLACEHOLDER.findall(translations[forms[0]][-1])) == wanted, forms
        assert path.read_text(encoding="utf-8") == rendered(locale, templates, translations), "./run generate"


@pytest.mark.parametrize("locale", LOCALE_NAMES)
def test_reading_a_catalogue_agrees_with_compiling_it(locale):
    for path, templates in catalogues(locale):
        compiled = BytesIO()
        write_mo(compiled, read_po(BytesIO(path.read_bytes())))
        theirs = gettext.GNUTranslations(BytesIO(compiled.getvalue()))
        ours = Catalogue(BytesIO(path.read_bytes()))
        for forms in templates:
            if len(forms) == 1:
                assert ours.gettext(*forms) == theirs.gettext(*forms)
            else:
                assert [ours.ngettext(*forms, n) for n in range(3)] == [
                    theirs.ngettext(*forms, n) for n in range(3)
                ]


@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.parametrize("command", ["run", "export"])
def test_every_phrase_is_known_as_soon_as_a_log_can_be_shown(game, command):
    """One that is declared in a module imported only later would show as its bare key until then."""
    program = (
        f"import ultenor_tui.cli.subcommands.{command}; from ultenor_tui.systems import find_game;"
        f"from ultenor_tui.core.text.words import PHRASE_KEYS; find_game('{game}'); print(*PHRASE_KEYS)"
    )
    known = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    sources = [
        path
        for path in PACKAGE.rglob("*.py")
        if "systems" not in path.parts or game == path.relative_to(PACKAGE).parts[1]
    ]
    declared = {
        key
        for path in sources
        for key in re.findall(r'Phrase\(\s*"([^"]+)"', path.read_text(encoding="utf-8"))
    }
    assert declared - set(known.split()) == set()

import gettext
from io import BytesIO

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tests.generate.catalogues import LOCALE_NAMES, rendered, templates_by_folder, translations_in
from ultenor_tui.core.language import PLACEHOLDER, Catalogue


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

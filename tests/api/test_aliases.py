import subprocess
import sys
from importlib import import_module
from io import BytesIO

import pytest

from tests.fights import Fight
from tests.generate.catalogues import LOCALE_NAMES, WORDINGS, templates_by_folder, translations_in
from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.text.catalogue import Catalogue
from ultenor_tui.systems import BUILT_IN, find_game

PLUG_IN = """
from ultenor_tui.api.effects import Condition
from ultenor_tui.api.kinds import NAME, OneOf
from ultenor_tui.api.sheets import Fields, field
from ultenor_tui.api.verbs import ATTACK, Arguments, Verb, flag, word

class ShoveArgs(Arguments):
    shove = flag(names=("barge",))
    what = word(NAME, after=("shove",))

class Sheet(Fields, section="Feats"):
    shove = field("", NAME)

FOUND = {
    "verb": Verb("shove", "", names=("barge",)).names,
    "borrowed verb": ATTACK.played_by(print, name="shove").names,
    "shared verb": ATTACK.played_by(print).names,
    "parameter": ShoveArgs.shove.names,
    "keyword": ShoveArgs.what.after,
    "field": Sheet.shove.names,
    "condition": Condition("shove", "").names,
    "value": OneOf("shove", called="feat").members[0].names,
}
"""
ASKED_FOR = """
import importlib, pkgutil, ultenor_tui
from ultenor_tui.core.text import aliases
class Telling(dict):
    def get(self, key):
        print(*key, sep="|")
aliases._aliases_near = lambda package: Telling()
for module in pkgutil.walk_packages(ultenor_tui.__path__, "ultenor_tui."):
    if not module.name.startswith(("ultenor_tui.__main__", "ultenor_tui.contract")):
        importlib.import_module(module.name)
for pack in ultenor_tui.systems.PACKS:
    ultenor_tui.systems.find_game(pack)
"""


def entry(kind, words, flag=""):
    return f'{flag}msgctxt "alias of {kind}"\nmsgid "shove"\nmsgstr "{words}"\n\n'


def test_a_plug_ins_declarations_take_aliases_from_its_own_catalogues(tmp_path, monkeypatch):
    package = tmp_path / "shoving"
    (package / "rules").mkdir(parents=True)
    (package / "locales").mkdir()
    (package / "__init__.py").touch()
    (package / "rules" / "__init__.py").write_text(PLUG_IN)
    others = "".join(entry(kind, f"{kind}-pt") for kind in ("parameter", "keyword", "field", "feat"))
    (package / "locales" / "pt_BR.po").write_text(entry("verb", "empurrar, afastar") + others)
    (package / "locales" / "fr.po").write_text(
        entry("condition", "poussé", "#, fuzzy\n") + entry("verb", "pousser"), "utf-8"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert import_module("shoving.rules").FOUND == {
        "verb": ("empurrar", "pousser", "afastar", "barge"),
        "borrowed verb": ("empurrar", "pousser", "afastar"),
        "shared verb": ("atacar", "attaquer"),
        "parameter": ("parameter-pt", "barge"),
        "keyword": ("shove", "keyword-pt"),
        "field": ("field-pt",),
        "condition": (),
        "value": ("feat-pt",),
    }


def test_one_line_may_mix_the_languages():
    fight = Fight("ajouter Ana lado=héros taille=pequena oculta")
    assert (fight.who("Ana").side, fight.sheet("Ana")["size"], fight.who("Ana").hidden) == (
        "heroes",
        "small",
        True,
    )


@pytest.mark.parametrize("locale", LOCALE_NAMES)
def test_every_verb_has_an_alias_in_each_language(locale):
    keys = {key for folder in templates_by_folder() for key in translations_in(folder / f"{locale}.po")}
    for game in BUILT_IN:
        names = [verb.name for verb in vocabulary_of(find_game(game)).verbs]
        assert [
            name for name in names if not keys & {f"{game}/verb|{name}", f"ultenor_tui/verb|{name}"}
        ] == []


def test_no_alias_outlives_its_keyword():
    asked = subprocess.run(
        [sys.executable, "-Xutf8", "-c", ASKED_FOR], capture_output=True, encoding="utf-8", check=True
    )
    kept = {
        "alias of " + key.removeprefix(templates.alias_prefix)
        for folder, templates in templates_by_folder().items()
        for locale in LOCALE_NAMES
        for key in translations_in(folder / f"{locale}.po")
        if key.startswith(templates.alias_prefix)
        and key.removeprefix(templates.alias_prefix).partition("|")[0] not in WORDINGS
    }
    assert kept and kept - set(asked.stdout.splitlines()) == set()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_catalogue_honours_fuzzy_contexts_and_escapes(newline):
    text = r"""
        # A translator's note
        #, python-brace-format, fuzzy
        #| msgid "Shut"
        msgid "Open"
        msgstr "Fermé"

        msgid "Table"
        msgstr "Table de jeu"
        msgctxt "a chart"
        msgid "Table"
        msgstr "Tableau"

        msgid "Say \"{text}\""
        msgstr ""
        "Dire\t\"{text}\" "
        "\\n \101\x42\n"

        #~ msgid "Gone"
        #~ msgstr "Parti"
    """
    catalogue = Catalogue(BytesIO(newline.join(map(str.strip, text.splitlines())).encode("utf-8-sig")))
    assert catalogue.forms == {"Table": ["Table de jeu"], 'Say "{text}"': ['Dire\t"{text}" \\n AB\n']}

import pytest

from tests.fights import Fight
from ultenor_tui.core.text.language import Translator, locale_language, match_language
from ultenor_tui.core.text.words import Name, Phrase, Text, _, _n, joined, private, without_private

english, portuguese, french = map(Translator, ("en", "pt-BR", "fr"))


def test_one_step_reads_in_each_viewers_language():
    (entry,) = Fight("add João side=heroes").runner.view().latest
    assert [say(entry.words) for say in (english, portuguese, french)] == [
        "João joins the encounter",
        "João entra no encontro",
        "João rejoint la rencontre",
    ]


@pytest.mark.parametrize(
    "said", ["d’Ana", "d’Élise", "d’Yves", "d’Hydre", "de Yann", "de Hugo", "de Bia", "de A"]
)
def test_french_elides_before_a_name_that_begins_with_a_vowel(said):
    name = said.removeprefix("de ").removeprefix("d’")
    assert french(_("Waiting for {name}", name=joined(name))) == f"En attente {said}"


def test_zero_is_plural_only_in_english():
    none, two = (_n("Give {count} face.", "Give {count} faces.", count=count) for count in (0, 2))
    assert (english(none), french(none), french(two)) == (
        "Give 0 faces.",
        "Donnez 0 face.",
        "Donnez 2 faces.",
    )


def test_numbers_take_the_viewers_decimal_mark_and_a_true_minus():
    words = _("{length:.1f} {bonus:+d}", length=10.25, bonus=-2)
    assert (english(words), portuguese(words)) == ("10.2 −2", "10,2 −2")


def test_french_puts_a_space_before_a_colon():
    words = joined("Ana", 7, by=": ")
    assert (portuguese(words), french(words)) == ("Ana: 7", "Ana : 7")


def test_users_text_is_never_translated_filled_in_or_obeyed():
    assert french(_("Note: {text}", text="heroes {text}\x1b[2J")) == "Note : heroes {text} [2J"


def test_a_template_from_a_save_reaches_no_attribute():
    assert english(Text("{a.real} {a:999999d} {b}", {"a": 1})) == "{a.real} {a:999999d} {b} a=1"


def test_a_key_from_a_missing_game_shows_with_all_that_it_holds():
    assert english(Text("other.hit", {"who": Name(1, "Ana"), "damage": 3})) == "other.hit who=Ana damage=3"


def test_pieces_tell_which_run_is_a_combatant():
    ana = Name(1, "Ana")
    assert [piece for piece in english.pieces(_("Turn: {who}", who=ana)) if piece[0]] == [
        ("Turn: ", None),
        ("Ana", ana),
    ]


def test_a_private_part_goes_with_its_separator():
    words = joined("hit", private("3 left"), 0)
    assert (english(words), english(without_private(words))) == ("hit · 3 left · 0", "hit · 0")


def test_a_game_adds_its_own_catalogue(tmp_path):
    (tmp_path / "fr.po").write_text(
        'msgid "A \\"long\\" "\n"bow"\nmsgstr "Un arc"\n\nmsgid "Axe"\nmsgstr ""\n', "utf-8"
    )
    translator = Translator("fr", [tmp_path])
    assert [translator(_(text)) for text in ('A "long" bow', "Axe", "Fog")] == ["Un arc", "Axe", "Brouillard"]


def test_a_word_on_screen_is_not_taken_for_the_phrase_that_has_it_as_its_key():
    assert english(Text("hidden", {"who": "Ana"})) == "Ana is no longer in view"
    assert (english(_("hidden")), french(without_private(_("hidden")))) == ("hidden", "caché")


def test_a_phrase_key_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="is taken"):
        Phrase("round", "Another wording")


@pytest.mark.parametrize(
    ("tag", "language"), [("pt_PT.UTF-8", "pt-BR"), ("FR-ca", "fr"), ("C", None), ("", None)]
)
def test_a_tag_finds_the_nearest_language(tag, language):
    assert match_language(tag) == language


def test_the_locale_is_read_in_the_usual_order(monkeypatch):
    assert locale_language() == "en"
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    assert locale_language() == "fr"
    monkeypatch.setenv("LC_ALL", "pt_BR")
    assert locale_language() == "pt-BR"

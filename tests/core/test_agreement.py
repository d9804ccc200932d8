"""Words agree with the gender of those that they are said of, and with their numbers."""

import pytest

from tests.fights import Fight
from tests.libraries import library
from ultenor_tui.core.game import Game, sentences_of
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Name, Text
from ultenor_tui.core.values.fields import NOTES
from ultenor_tui.core.views.descriptions import effect_words, standing_of
from ultenor_tui.exchange.creature_import import creatures_in_file


def speaking(fight, language):
    return Translator(language, [fight.runner.game.locales])


def logged(fight, language):
    """The last step as it was saved, and as it is said aloud."""
    view, say = fight.runner.view(), speaking(fight, language)
    told = (view.latest, sentences_of(view.game, view.latest))
    return ["\n".join(say(line.words) for line in lines) for lines in told]


def queued(fight, language, name, audience="narrator"):
    view, say = fight.runner.view(audience), speaking(fight, language)
    who = view.state.combatants[fight.who(name).id]
    words = [*(cell.words for cell in standing_of(view, who)), *(effect_words(view, e) for e in who.effects)]
    return list(map(say, words))


@pytest.mark.parametrize(
    ("system", "line", "language", "forms"),
    [
        ("ultenor", "damage Ana 1", "pt-BR", ("Atordoado", "Atordoada", "Atordoade")),
        ("ultenor", "damage Ana 5", "fr", ("Morto", "Morta", "Morte")),
        ("ultenor", "effect Ana floored", "fr", ("renversé", "renversée", "renversé·e")),
        ("cof", "effect Ana etourdi", "fr", ("Étourdi", "Étourdie", "Étourdi·e")),
        ("cof", "out Ana assomme", "pt-BR", ("nocauteado", "nocauteada", "nocauteade")),
        ("jeitinho", "effect Ana grabbed", "pt-BR", ("agarrado", "agarrada", "agarrade")),
    ],
)
def test_the_log_and_the_queue_agree(system, line, language, forms):
    usual, feminine, neutral = forms
    for gender, form in {"": usual, "masculine": usual, "feminine": feminine, "neutral": neutral}.items():
        fight = Fight(f"add Ana side=heroes gender={gender} | {line}", system)
        assert form in queued(fight, language, "Ana")
        for text in logged(fight, language):
            assert form in text.replace(",", " ").split()


def test_a_wound_agrees_with_the_one_who_takes_it():
    fight = Fight("option table=physical | add Ana side=heroes gender=f | add Orc | start")
    fight.do("attack Orc by=Ana result=pass wounds=1")
    assert all("Atordoado" in text and "Atordoada" not in text for text in logged(fight, "pt-BR"))
    fight.do("attack Ana by=Orc result=pass wounds=1 react=none")
    assert "Atordoada" in logged(fight, "pt-BR")[1]
    assert "Atordoado" in logged(fight, "en")[1]


def test_players_read_a_foes_gender():
    fight = Fight("add Bruxa gênero=feminino | effect Bruxa floored")
    assert queued(fight, "pt-BR", "Bruxa", "players") == ["derrubada"]


def test_users_text_is_not_taken_for_a_template():
    fight = Fight("add Ana gender=f | effect Ana hidden")
    assert queued(fight, "pt-BR", "Ana") == ["hidden"]


def test_a_level_may_be_typed_as_it_is_shown():
    assert Fight("add Ana wounds=Ferida").sheet("Ana")["wounds"] == 2


def test_a_plug_in_has_the_field_however_it_gives_its_own():
    class Declared(Game):
        fields = (NOTES,)

    class Computed(Game):
        def sheet_fields(self, state):
            yield NOTES

    for game in (Declared(), Computed()):
        assert [field.id for field in game.sheet_fields(State("x"))] == ["notes", "gender", "xp", "jottings"]


@pytest.mark.parametrize(
    ("language", "one", "two"),
    [("en", "1 complication ", "2 advantages"), ("pt-BR", "1 complicador ", "2 vantagens")],
)
def test_a_term_agrees_with_its_number(language, one, two):
    working = logged(Fight("add Ana | test Ana forca vs 5 harder=1 easier=2"), language)[0]
    assert one in working and two in working


def test_a_phrase_that_was_saved_without_a_count_agrees_with_its_number():
    say = speaking(Fight(system="cof"), "fr")
    said = [say(Text("cof.damage.temporary", {"who": Name(1, "Ana"), "amount": n})) for n in (1, 2)]
    assert said == ["Ana subit 1 DM temporaire", "Ana subit 2 DM temporaires"]


@pytest.mark.parametrize(
    ("file", "text"),
    [("a.csv", "nom,genre\nZombie,{}\n"), ("a.toml", 'name = "Zombie"\ngenre = "{}"\n')],
)
def test_an_imported_genre_that_is_no_gender_stays_a_note(file, text, tmp_path):
    def sheet(cell):
        (tmp_path / file).write_text(text.format(cell), "utf-8")
        (creature,) = creatures_in_file(library(), tmp_path / file).creatures
        return creature.sheet

    assert sheet("F")["gender"] == "feminine"
    assert "mort-vivant" in sheet("mort-vivant")["notes"]

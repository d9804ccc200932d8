"""What the app writes of a command is in the viewer's language, and means what the English does."""

import pytest

from tests.fights import Fight
from tests.viewers import at_table
from ultenor_tui.commands.completion import complete
from ultenor_tui.commands.own_words import own_example, own_line, own_pair_name
from ultenor_tui.commands.params import all_params, named, usage
from ultenor_tui.commands.points import shown_place
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.values.fields import find_field
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.systems import BUILT_IN

CAST = "add Ana side=heroes at=5,5 | add Mago side=heroes at=9,9 | add 3 Orc | add Brune side=heroes"


def speaking(fight, language):
    return Translator(language, [fight.runner.game.locales])


@pytest.mark.parametrize("language", ["pt-BR", "fr"])
@pytest.mark.parametrize("system", BUILT_IN)
def test_a_line_in_ones_own_words_means_the_same(system, language):
    fight = Fight(CAST, system)
    say, vocabulary = speaking(fight, language), fight.runner.vocabulary
    changed = 0
    for verb in vocabulary.verbs:
        context = fight.runner.context(NARRATOR)
        fields = list(verb.fields(context)) if verb.fields else []
        for param in (each for each in all_params(verb) if each.form in ("pair", "flag")):
            name = say(own_pair_name(verb, param, context))
            assert named(verb, param.form, name) is param, (verb.name, name)
            if param.form == "pair" and param not in verb.params and not find_field(fields, param.name):
                assert not find_field(fields, name), (verb.name, name)
        for field in fields:
            line = say(own_line(verb, f"{verb.name} {field.id}=", context))
            assert find_field(fields, line.split()[1].rstrip("=")).id == field.id, line
        try:
            english = vocabulary.parse(verb.example or verb.name, context)
        except Refusal:
            continue
        line = say(own_line(verb, english.line, context))
        own = vocabulary.parse(line, fight.runner.context(NARRATOR))
        assert (own.verb.name, own.args) == (verb.name, english.args), line
        changed += line != english.line
    assert changed > 20


@pytest.mark.parametrize(
    ("name", "portuguese", "french"),
    [
        ("add", "adicionar 4 Orc grupo", "ajouter 4 Orc groupe"),
        ("effect", "efeito Ana bênção 3", "effet Ana bénédiction 3"),
        ("door", "porta 24;6 abrir", "porte 24;6 ouvrir"),
        ("option", "opção dados_reais=todos", "option vrais_dés=tous"),
    ],
)
def test_examples(name, portuguese, french):
    fight = Fight(CAST)
    example = own_example(fight.runner.vocabulary.find(name), fight.runner.context(NARRATOR))
    assert [speaking(fight, language)(example) for language in ("pt-BR", "fr")] == [portuguese, french]


def test_a_usage_line():
    fight = Fight()
    shown = speaking(fight, "pt-BR")(usage(fight.runner.vocabulary.find("test")))
    assert shown.startswith("testar NOMES") and "contra DIFICULDADE" in shown and "[complicadores=N]" in shown


@pytest.mark.parametrize(
    ("language", "typed", "offered"),
    [
        ("pt-BR", "atacar Orc 1 feri", ["ferimentos="]),
        ("pt-BR", "atacar Orc 1 wou", ["wounds="]),
        ("pt-BR", "atacar Orc 1 ferimentos=1 wou", []),
        ("pt-BR", "definir Ana gen", ["gênero="]),
        ("pt-BR", "definir Ana gênero=fe", ["feminino "]),
        ("fr", "ajouter Loup cam", ["camp=", "camuflagem="]),
        ("en", "attack Orc 1 feri", []),
    ],
)
def test_parameters_complete(language, typed, offered):
    fight = Fight(CAST)
    found = complete(
        fight.runner.vocabulary, typed, fight.runner.context(NARRATOR), speaking(fight, language)
    )
    assert [each.text for each in found.suggestions] == offered


def test_a_key_begins_its_line_in_the_viewers_language():
    person = at_table(CAST, language="pt-BR")
    person.controller.edit("set Ana side=foes size=")
    assert person.controller.gesture.typing.text == "definir Ana lado=inimigos tamanho="


def test_a_place_does_not_look_like_a_decimal():
    fight = Fight(CAST + " | move 12; 6 by=Ana")
    (entry,) = fight.runner.view().latest
    assert speaking(fight, "pt-BR")(entry.words) == "Ana anda 7,1 cm até 12;6"
    assert [Translator(each)(shown_place((12, 6))) for each in ("en", "fr")] == ["12,6", "12;6"]


@pytest.mark.parametrize(
    "line", ["move 4,5 metros by=Ana", "move 4,5cm by=Ana", "place Ana 4,5 cm", "add Lobo at=4,5 m"]
)
def test_a_decimal_length_is_not_taken_for_a_place(line):
    assert "is a length" in Fight(CAST).refused(line)


def test_a_place_and_then_the_label_m_is_still_a_way_to_someone_and_says_so():
    fight = Fight(
        "add Ana side=heroes init=9 at=4,2 | add Mago side=heroes init=1 at=12,5 | start | move 4,5 m"
    )
    assert fight.runner.view().trails[0][:2] == ((4, 2), (4, 5)) and fight.runner.state.current.at[0] > 4
    assert "“4,5 m” is taken as a place and then Mago, not as a length" in fight.log()

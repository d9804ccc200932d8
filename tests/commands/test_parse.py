import pytest
from msgspec.structs import replace

from tests.fights import Fight
from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.core.errors import Ambiguous
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.rules.ruleset import nothing
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import joined
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME, Whole
from ultenor_tui.runner.runner import NARRATOR


@pytest.fixture
def fight():
    return Fight("add Clériga side=heroes | add Ana side=heroes | add Anaïs side=neutral | add 4 Orc")


def named(fight, text):
    fight.do(f"effect {text} marked")
    return [name for name, who in fight.view["combatants"].items() if "marked" in who["effects"]]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("CLERIGA", ["Clériga"]),
        ("Cle\u0301riga", ["Clériga"]),
        ("cl", ["Clériga"]),
        ("ana", ["Ana"]),
        ("b", ["Anaïs"]),
        ("orc2", ["Orc 2"]),
        ("Orc 2", ["Orc 2"]),
        ('"Orc 2"', ["Orc 2"]),
        ("“Orc 2”", ["Orc 2"]),
        ("orc*", ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]),
        ("orc2-3", ["Orc 2", "Orc 3"]),
        ("Orc 3-9", ["Orc 3", "Orc 4"]),
        ("o1-2", ["Orc 1", "Orc 2"]),
        ("heroes", ["Clériga", "Ana"]),
        ("héros", ["Clériga", "Ana"]),
        ("Ana, Orc 4", ["Ana", "Orc 4"]),
        ("orc1,orc1-2", ["Orc 1", "Orc 2"]),
    ],
)
def test_who_is_meant(fight, text, names):
    assert named(fight, text) == names


def test_an_ambiguous_name_is_refused_with_the_candidates(fight):
    assert fight.refused("remove an", Ambiguous) == "“an” could be: Ana, Anaïs."


def test_a_crowd_leaves_out_the_fallen_where_it_must_act(fight):
    fight.do("out orc1-3 | test foes forca vs 5")
    assert [roll["who"] for roll in fight.rolls] == ["Orc 4"]
    assert "are out of the fight" in fight.refused("test orc1-3 forca vs 5")


@pytest.mark.parametrize("line", ["ADD 2 Lobo hidden", "adicionar 2 Lobo oculto", "ajouter 2 Lobo cache"])
def test_verbs_and_flags_work_in_three_languages(line):
    assert Fight(line)["Lobo 2"]["hidden"]


@pytest.mark.parametrize("pair", ["size=large", "Tamanho=GRANDE", "taille = grand", 'size="large"'])
def test_fields_and_values_ignore_case_and_language(pair):
    assert Fight(f"add Troll {pair}").sheet("Troll")["size"] == "large"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("add hidden", "hidden"),
        ("add 7", "7"),
        ("add Old group leader", "Old group leader"),
        ('add Task "force"', "Task force"),
        ("add Jeanne d'Arc side=heroes", "Jeanne d'Arc"),
        ('add "The ""Boss"""', 'The "Boss"'),
    ],
)
def test_a_keyword_is_a_name_where_one_is_needed(line, name):
    assert not Fight(line)[name]["hidden"]


def test_a_keyword_after_or_within_a_spaced_name_is_no_flag(fight):
    assert fight.do("effect Orc 1 secret").players["combatants"]["Orc 1"]["effects"] == ["secret"]
    fight.do('add Task | add "Task force" | remove Task force')
    assert list(fight.view["combatants"])[-1] == "Task"


def test_text_needs_no_quotes_before_a_number_or_a_flag(fight):
    fight.do("effect Orc 1 on fire 3 secret")
    assert fight.log() == "Orc 1: on fire for 3 rounds"
    assert fight.who("Orc 1").effect("on fire").secret


def test_a_keyword_that_ends_a_phrase_is_no_flag(fight):
    fight.do("add Dark Force | effect Dark potion de force")
    assert fight["Dark Force"]["effects"] == ["potion de force"]


def test_what_is_set_is_logged_in_each_readers_language(fight):
    (entry,) = fight.do("set Orc 1 size=large side=heroes").runner.view().latest
    assert Translator()(entry.words) == "Orc 1: Side heroes, Size large"
    assert Translator("pt-BR")(entry.words) == "Orc 1: Lado heróis, Tamanho grande"


def test_a_spaced_name_leaves_the_amount_its_word(fight):
    assert fight.do("damage Orc 1 2").sheet("Orc 1")["wounds"] == 2


def test_each_of_two_keywords_ends_the_words_before_it(fight):
    text = Param("what", NAME, spills=True)
    params = (text, replace(text, name="level", after=("vs",)), replace(text, name="time", after=("for",)))
    vocabulary = Vocabulary([Verb("try", joined(), params=params)])
    args = vocabulary.parse("try first aid vs very hard for 2 h", fight.runner.context(NARRATOR)).args
    assert (args["what"], args["level"], args["time"]) == ("first aid", "very hard", "2 h")


def test_a_spaced_name_needs_no_quotes_in_a_pair(fight):
    assert fight.do("act by=Orc 2 shouts").log() == "Orc 2 takes an action: shouts"
    assert fight.do("effect Ana wet until=end:Orc 3").log() == "Ana: wet until the turn of Orc 3 ends"


def test_a_field_goes_before_a_pair_that_every_verb_takes(fight):
    field = Field("dex", "", Whole(0, 9), names=("des",))
    vocabulary = Vocabulary([Verb("train", joined(), lambda play: nothing(), fields=lambda context: [field])])
    args = vocabulary.parse("train des=2 dice=3", fight.runner.context(NARRATOR)).args
    assert (args["fields"], args["dice"]) == ({"dex": 2}, ["3"])


def test_a_note_is_the_rest_of_the_line_as_typed(fight):
    assert fight.do('note a 6" gap, x=2 force').log() == 'Note: a 6" gap, x=2 force'


@pytest.mark.parametrize("name", ["Orc", "two words", 'say "hi"', "a=b", "#1", "“odd”", "one, two"])
def test_a_quoted_word_reads_back(name):
    assert list(Fight(f"add {quote(name)}").view["combatants"]) == [name]


def test_a_name_with_an_unprintable_character_is_found_as_it_was_typed(fight):
    fight.do("add Ev\u202eil | damage Ev\u202eil 1")
    assert fight.sheet("Ev il")["wounds"] == 1


def test_adding_someone_inside_a_wall_warns(fight):
    assert "wall" in fight.do("terrain wall 0,0 9,9 | add Troll at=5,5").log()

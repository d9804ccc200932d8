import pytest

from tests.fights import Fight, english
from ultenor_tui.api.effects import Condition, Conditions
from ultenor_tui.api.kinds import NAME, Whole
from ultenor_tui.api.rules import Play, Said
from ultenor_tui.api.sheets import SIZE, Fields, HitPoints, field
from ultenor_tui.api.verbs import CLEAR, DAMAGE, Arguments, Param, Verb, WhomArgs, clear, flag, pair, word
from ultenor_tui.api.words import _, joined
from ultenor_tui.commands.params import usage
from ultenor_tui.commands.parse import Vocabulary


class LuckArgs(Arguments):
    lucky = flag()
    stake = pair(Whole(1, 9), default=2)


class ShoveArgs(WhomArgs, LuckArgs):
    far = word(Whole(1, 9), "CM", default=1)
    with_ = pair(NAME, "TOOL")


def shove(play: Play[ShoveArgs]):
    yield Said(joined(*play.args.who, play.args.far, play.args.with_, str(play.args.lucky), play.args.stake))


def fight_with(*verbs, script="add Ana | add Bia"):
    fight = Fight(script)
    fight.runner.vocabulary = Vocabulary((*fight.runner.vocabulary.verbs, *verbs))
    return fight


def test_a_rules_struct_declares_its_verbs_parameters():
    verb = Verb("shove", _("Shove"), shove)
    assert english(usage(verb)) == "shove NAMES [lucky] [stake=N] [CM] [with=TOOL]"
    assert fight_with(verb).do("shove Ana,Bia 3 with=pole lucky").log() == "Ana · Bia · 3 · pole · True · 2"
    assert fight_with(verb).do("shove Ana stake=5").log() == "Ana · 1 · False · 5"


def test_dice_typed_for_a_number_reach_the_struct_rolled():
    assert (
        fight_with(Verb("shove", _("Shove"), shove))
        .do("shove Ana stake=1d4 dice=3")
        .log()
        .endswith("False · 3")
    )


def test_a_postponed_annotation_declares_them_too():
    def postponed(play: "Play[ShoveArgs]"): ...

    assert Verb("shove", _("Shove"), postponed).params == ShoveArgs.declared


def test_a_games_version_of_a_shared_verb_adds_its_rules_parameters():
    def damage(play: Play[LuckArgs]): ...

    assert [each.name for each in DAMAGE.played_by(damage).params] == ["who", "amount", "lucky", "stake"]


def test_any_struct_reads_any_commands_arguments():
    assert (LuckArgs(WhomArgs(who=[])).lucky, LuckArgs({}).stake, LuckArgs({"stake": 7}).stake) == (
        False,
        2,
        7,
    )


def test_a_verb_with_bare_params_reads_them_by_key_and_may_call_a_typed_rule():
    def cure(play):
        yield Said(joined(play.args["why"], str(play.args.get("missing"))))
        yield from clear(play)

    verb = Verb("cure", _("Cure"), cure, (*CLEAR.params, Param("why", NAME, "pair", names=("porque",))))
    fight = fight_with(verb, script="add Ana | effect Ana cursed").do("cure Ana cursed porque=luck")
    assert fight.log() == "luck · None\nAna: cursed ends"


class Health(Fields, section="Health"):
    hearts = field("Hearts", Whole(0, 9), 3)
    def_ = field("DEF", Whole(0, 9))
    size = SIZE


class Sheet(Health):
    motto = field("Motto", NAME, "Onward")


def test_fields_take_their_ids_and_sections_from_their_class():
    assert [(each.id, each.section) for each in Sheet.declared] == [
        ("hearts", "Health"), ("def", "Health"), ("size", "Health"), ("motto", "")
    ]  # fmt: skip
    assert Sheet.defaults == {"hearts": 3, "size": "medium", "motto": "Onward"} and SIZE.section == ""


def test_fields_read_a_sheet_options_or_plain_values():
    class Options(Fields):
        fog = field("Fog", NAME)

    fight = Fight("add Ana size=large | option fog=on")
    assert (Sheet(fight.who("Ana")).size, Sheet(fight.who("Ana")).hearts) == ("large", 3)
    assert Sheet({"def": 4}).def_ == 4 and Options(fight.state).fog is True


CONDITIONS = Conditions(
    Condition("dazzled", "Dazzled", modifiers={"attack": -5, "defence": -2}),
    Condition("braced", "Braced", modifiers={"defence": 4}),
    Condition("dark", "Dark", modifiers={"attack": -1}),
)


def test_conditions_give_a_term_each_for_a_figure():
    ana = Fight("add Ana | effect Ana dazzled | effect Ana braced secret | effect Ana tipsy").who("Ana")
    terms = CONDITIONS.terms(ana, "defence", sign=-1)
    assert [(each.value, each.label, each.secret) for each in terms] == [
        (2, "Dazzled", False),
        (-4, "Braced", True),
    ]
    assert CONDITIONS.total(ana, "attack", imposed=("dark", "dazzled")) == -6
    assert (CONDITIONS.label("dark"), CONDITIONS.label("tipsy")) == ("Dark", "tipsy")


@pytest.mark.parametrize(
    ("side", "told"), [("heroes", "Ana regains 3 · 3 of 3 left"), ("foes", "Ana regains 3")]
)
def test_hit_points_stop_at_nothing_and_at_the_most(side, told):
    hearts = HitPoints(Sheet.hearts, lambda state, who: (Sheet(who).hearts, 3))
    lose = Verb("lose", _("Lose"), lambda play: hearts.lose(play, play.args["who"][0], 5), WhomArgs.declared)
    mend = Verb(
        "mend", _("Mend"), lambda play: hearts.regain(play, play.args["who"][0], 9), WhomArgs.declared
    )
    fight = fight_with(lose, mend, script=f"add Ana side={side} | start dice=3,3").do("lose Ana")
    assert (fight.log(), Sheet(fight.who("Ana")).hearts) == ("Ana takes 5 · 0 of 3 left", 0)
    assert (fight.do("mend Ana").log("players"), Sheet(fight.who("Ana")).hearts) == (told, 3)

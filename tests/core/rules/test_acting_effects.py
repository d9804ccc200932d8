"""Effects that change fields and deal harm, and items that change fields, in every game."""

import pytest
from msgspec.structs import replace

from tests.fights import Fight, english
from ultenor_tui.core.game import sentences_of
from ultenor_tui.systems.ultenor.rules.rolls.checks import opposing_terms
from ultenor_tui.systems.ultenor.sheet.fields import Sheet

DUEL = "add Ana side=heroes init=12 | add Orc init=5 fearless=yes | start"


def duel(system):
    return Fight("add Ana side=heroes init=90 | add Orc init=5 | start", system)


@pytest.mark.parametrize(
    ("system", "change", "easier"),
    [("ultenor", "agilidade+2", 2), ("cof", "melee+2", 2), ("cof", "for+4", 2), ("jeitinho", "agi+20", 2)],
)
def test_a_change_is_a_named_term_and_leaves_the_sheet_alone(system, change, easier):
    fight = duel(system)
    sheet, usual = fight.who("Ana").sheet, fight.do("attack Orc result=miss free").roll["needed"]
    fight.do(f"effect Ana Graça change={change} | attack Orc result=miss free")
    assert fight.roll["needed"] == usual - easier and f"− {easier} Graça" in fight.log()
    assert fight.who("Ana").sheet == sheet and fight["Ana"]["changed"]
    assert fight.do("clear Ana Graça | attack Orc result=miss free").roll["needed"] == usual


def test_derived_values_follow_even_from_a_stat_blocks_modifier():
    fight = Fight("add Loup mod_dex=1 | effect Loup vif change=dex+4,def+1", "cof")
    assert fight["Loup"]["changed"] == {"dex": 16, "mod_dex": 3, "def": 14, "init": 16, "ranged": 4}


def test_a_change_counts_for_a_move_and_stays_within_the_fields_range():
    fight = Fight(f"{DUEL} | effect Ana lenta change=mobility-5")
    assert fight.runner.view().strides(fight.who("Ana"))[0].length == 10
    assert fight.do("effect Ana presa change=mobility-50")["Ana"]["changed"] == {"mobility": 0}


def test_a_rule_that_writes_a_field_back_does_not_keep_the_change():
    fight = Fight("add Ana side=heroes melee=3 | effect Ana béni change=melee+2 | levelup Ana", "cof")
    assert fight.sheet("Ana")["melee"] == 4
    mage = Fight("add Mago side=heroes intelecto=8 | effect Mago tonto change=intelecto-5 | damage Mago 1")
    assert (mage.sheet("Mago")["mana"], mage.sheet("Mago")["mana_max"]) == (8, 8)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("change=wounds+1", "Wounds is not a score"),
        ("change=mana_max+1", "is not a score"),
        ("change=arco+1", "Arco is not a score"),
        ("change=agilidad+1", "agilidade"),
        ("change=agilidade", "is not a change such as"),
        ("change=agilidade+0", "is not a change such as"),
        ("change=agi+1,agilidade+1", "changed twice"),
        ("harm=0", "from 1 to"),
        ("harm=lots", "lots"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(typed, cause):
    assert cause in Fight(DUEL).refused(f"effect Ana odd {typed}")


def test_renewing_an_effect_neither_doubles_it_nor_forgets_what_it_does():
    fight = Fight(f"{DUEL} | effect Ana Graça 1 change=defesa+2 | effect Ana Graça 5")
    assert fight.do("effect Ana Graça secret change=defesa+2")["Ana"]["changed"] == {"defesa": 2}


@pytest.mark.parametrize(
    ("item", "terms"),
    [
        ({"count": 2}, [(5, "Força"), (1, "Cinto")]),
        ({"count": 0}, [(5, "Força")]),
        ({"effect": "x"}, [(5, "Força")]),
    ],
)
def test_an_item_changes_a_field_while_it_is_carried_unless_it_leaves_an_effect(item, terms):
    ana = Fight(DUEL).who("Ana")
    ana = replace(ana, sheet=ana.sheet | {"items": {"Cinto": {"change": {"forca": 1}, **item}}})
    assert [(each.value, each.label) for each in opposing_terms(ana, Sheet.forca)] == terms
    assert Sheet(ana).forca == sum(value for value, _label in terms)


def test_players_learn_neither_a_secret_change_nor_the_figures_on_a_foe():
    cursed = Fight(f"{DUEL} | effect Ana Praga secret change=agilidade-2 | effect Orc Fúria change=vigor+3")
    plain = Fight(f"{DUEL} | effect Orc Fúria")
    for fight in (cursed, plain):
        fight.do("attack Orc dice=1,2")
    assert cursed.roll["needed"] == plain.roll["needed"] + 2
    assert (cursed.players, cursed.log("players", 0)) == (plain.players, plain.log("players", 0))


@pytest.mark.parametrize(
    ("system", "field", "step"), [("ultenor", "wounds", 1), ("cof", "pv", -1), ("jeitinho", "pv", -1)]
)
def test_harm_is_dealt_as_each_of_its_turns_starts_until_the_effect_ends(system, field, step):
    fight = duel(system)
    was = fight.sheet("Orc")[field]
    fight.do("effect Orc fogo 2 harm=1 | next")
    assert fight.sheet("Orc")[field] == was + step and "Orc suffers from fogo" in fight.log()
    assert fight.do("next | next | next | next").sheet("Orc")[field] == was + 2 * step


def test_harm_is_said_in_one_sentence_that_names_its_cause():
    view = Fight(f"{DUEL} | effect Orc acid harm=1 | next").runner.view()
    said = [english(each.words) for each in sentences_of(view.game, view.latest)]
    assert said == ["Turn: Orc", "Orc takes 1 wound, Atordoado (acid)"]


def test_one_whom_harm_fells_passes_the_turn_on_to_its_group_or_to_the_next():
    fight = Fight("add Ana side=heroes init=12 | add 2 Orc group init=5 fearless=yes | start")
    assert fight.do("effect orc1 fogo harm=1d6 | next dice=5").active == "Orc 2"
    assert fight.do("effect orc2 fogo harm=9 | next | next").active == "Ana"


def test_a_change_to_forca_is_named_in_the_wound_roll():
    fight = Fight(f"{DUEL} | set Ana forca=6 | weapon Ana Pau damage=2 | effect Ana Fúria change=forca+2")
    assert "+ 8 + 2 Fúria − 6 Vigor)" in fight.do("attack Orc result=hit").log()


def test_changes_to_dm_and_rd_are_named_and_secret_ones_only_to_the_narrator():
    fight = duel("cof").do("set Orc pv=50 rd=1 | weapon Ana Pic dm=6 | effect Orc Écorce change=rd+2")
    fight.do("effect Ana Rage change=for+4 | effect Ana Vertige change=for-2 secret | attack Orc result=hit")
    assert (
        "(with +2 Rage) (with −1 Vertige) −1 RD −2 Écorce" in fight.log() and fight.sheet("Orc")["pv"] == 46
    )
    assert "(with +2 Rage)" in (seen := fight.log("players")) and "Vertige" not in seen and "RD" not in seen


def test_a_change_to_a_blank_skill_counts_in_a_test_and_in_a_brawl():
    fight = duel("jeitinho").do("set Ana agi=60 | effect Ana Ginga change=briga+20")
    assert fight["Ana"]["changed"] == {"briga": 20}
    assert fight.do("test Ana briga").roll["needed"] == 20 and "20 Ginga" in fight.log()
    assert "30 AGI + 20 Ginga" in fight.do("brawl Orc free").log()

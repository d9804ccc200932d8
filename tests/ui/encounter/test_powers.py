"""Powers and items by keys alone."""

import pytest

from tests.runner.seated import Table
from tests.viewers import AtKeys, at_table, see_table
from ultenor_tui.core.values.power import held_by
from ultenor_tui.ui.encounter.keymap import Keymap
from ultenor_tui.ui.play.player import PlayersKeys

HORDE = """
add Mago side=heroes init=12 intelecto=9 at=10,10
add Ana side=heroes init=11 wounds=2 at=13,10
add 12 Orc init=8 at=36,10
power Mago Bola de Fogo cost=3 range=40 area=circle size=6 save=reflexos damage=8
power Mago Cura cost=1 range=0 heal=2 uses=2 per=fight
power Mago Raio cost=12 vs=reflexos damage=8
item Mago Poção count=2 heal=1
power Orc1 Veneno damage=3 uses=1
option real_dice=heroes
start
"""
PAIR = "add Ana side=heroes at=10,10 init=30 | add Bia side=heroes at=12,10 init=2 | add Orc at=30,10 init=1"


def held(viewer, name):
    who = next(each for each in viewer.fight.state.combatants.values() if each.name == name)
    return {each.name: each.stored for each in held_by(who)}


def rows(viewer):
    return [row.text for row in viewer.controller.gesture.cursor.blocks[0].rows]


def fill(viewer, label, value):
    """Goes down the form to that blank, and types there."""
    form = viewer.controller.gesture
    labels = [each.label for each in form.rows]
    return viewer.press("down " * ((labels.index(label) - form.rows.index(form.blank)) % len(labels)) + value)


def as_a_player(table):
    return AtKeys(lambda host: PlayersKeys(host, table.runner, table.ana.seat), is_local=False)


def last_line(viewer):
    return viewer.fight.runner.save.timeline.steps[-1].line


def test_a_fireball_on_a_horde_takes_four_keys_and_is_one_step():
    viewer = at_table(HORDE)
    before = viewer.fight.state
    viewer.press("C 1")
    assert "12 inside" in viewer.footer and "Orc 1–12: 72%" in viewer.footer
    viewer.press("enter enter")
    assert viewer.keys == 4 and not viewer.controller.gestures
    assert len(viewer.fight.rolls) == 12 and viewer.fight["Mago"]["sheet"]["mana"] == 6
    assert viewer.press("u").fight.state == before


def test_a_potion_takes_three_keys():
    viewer = at_table(HORDE + "set Mago wounds=2").press("C 4 enter")
    assert viewer.keys == 3 and not viewer.controller.gestures
    assert viewer.fight["Mago"]["sheet"]["wounds"] == 1 and held(viewer, "Mago")["Poção"]["count"] == 1


def test_a_digit_alone_spends_nothing_and_says_what_to_press():
    viewer = at_table(HORDE).press("4")
    assert "For Poção, press C and then 4." in viewer.footer
    assert last_line(viewer.press("enter")) == "start"


def test_aiming_warns_of_friends_and_of_the_range():
    viewer = at_table(HORDE).press("C 1 a")
    assert "friends too: Mago, Ana" in viewer.footer
    assert "and Bola de Fogo reaches 40 cm" in viewer.press("0" + " right" * 5).footer


def test_an_area_starts_where_it_spares_friends_and_healing_on_the_most_hurt():
    viewer = at_table(HORDE + "place Ana 28,10").press("C 1")
    assert "Orc" in viewer.footer and "friends" not in viewer.footer
    assert viewer.press("escape C 2").footer.startswith("Cura › Mago")
    assert at_table(HORDE).press("C 2").footer.startswith("Cura › Ana")


def test_with_real_miniatures_an_area_is_named():
    viewer = at_table(HORDE + "option table=physical").press("C 1")
    assert "Orc 5 72%" in viewer.footer
    assert last_line(viewer.press("B c enter")) == 'use "Bola de Fogo" "Orc 1","Orc 2"'


def test_one_that_cannot_be_used_says_why_and_the_narrator_may_insist():
    viewer = at_table(HORDE).press("C")
    assert "mago has only 9 mana" in rows(viewer)[2] and "deals damage 8" in rows(viewer)[2]
    assert "Pick it again" in viewer.press("3").footer
    viewer.press("3 b F 12 enter enter")
    assert last_line(viewer).startswith('use "Raio" "Orc 1"') and viewer.fight["Mago"]["sheet"]["mana"] == 0


def test_the_main_screen_lists_them_even_beside_a_horde():
    text = see_table(HORDE).text
    assert "1 Bola de Fogo 3 Maná" in text and "2 Cura 1 Maná 2/2" in text and "C powers" in text


@pytest.mark.parametrize(("system", "own"), [("ultenor", "Cost in Maná"), ("cof", "Spells")])
def test_the_key_keeps_its_released_meaning_for_those_with_no_powers(system, own):
    def opened(viewer):
        return viewer.footer + viewer.viewer.voice(getattr(viewer.controller.gesture, "title", ""))

    script = PAIR + " | option real_dice=none | start"
    assert own in opened(at_table(script, system).press("C"))
    assert own in opened(at_table(script + " | power Ana Luz", system).press("C C"))


def test_moving_either_action_leaves_the_key_to_the_other():
    encounter = at_table().controller
    for moved, kept in (("powers", "cast"), ("cast", "powers")):
        keymap = Keymap(encounter.vocabulary.verbs, encounter.panels(), {moved: "f5"})
        assert (keymap.by_key["C"].name, keymap.key_of(moved), keymap.key_of(kept)) == (kept, "f5", "C")


@pytest.mark.parametrize("system", ["ultenor", "cof", "jeitinho", "5e", "cairn", "basic"])
def test_in_every_game_one_is_written_aimed_and_used(system):
    viewer = at_table(PAIR + " | option real_dice=none | item Ana Rope | start", system)
    viewer.press("C p Blast down")
    for label, value in (("Damage", "1d4"), ("Area", "circle"), ("Size", "5")):
        fill(viewer, label, value)
    assert "circle of 5" in viewer.footer
    assert "1 inside" in viewer.press("enter 1").footer
    viewer.press("enter" + " enter" * bool(system == "ultenor"))
    assert last_line(viewer) == 'use "Blast" at=30,10'


def test_a_spell_attack_in_a_pack_names_its_bonus():
    viewer = at_table(PAIR + " | power Ana Bolt vs=ac damage=1d10 | start", "5e").press("C 1")
    assert "Spell attack)," in viewer.footer


def test_the_form_opens_on_a_powers_values_and_sends_only_what_changed():
    viewer = at_table(HORDE + "use Cura Ana").press("C down e")
    assert "1 Maná, 1 action, 2 uses each fight; by touch; heals 2 wounds" in viewer.footer
    assert "heals 1d4 wounds" in viewer.press("backspace down down 1d4").footer
    viewer.press("enter")
    assert held(viewer, "Mago")["Cura"] == {"range": 0, "heal": "1d4", "uses": 2, "per": "fight", "left": 1}


def test_enter_after_a_new_name_goes_on_to_the_fields():
    viewer = at_table(HORDE).press("C p Luz enter 1 enter")
    assert held(viewer, "Mago")["Luz"] == {"cost": 1}


def test_aiming_shows_the_notes_and_judges_by_the_powers_range():
    viewer = at_table(HORDE + "power Mago Raio cost=1 range=30 notes=Loud").press("C 3")
    assert viewer.footer.startswith("Loud\n") and viewer.controller.board.table.reach == 30
    assert viewer.press("escape").controller.board.table.reach is None


def test_healing_warns_of_one_who_is_unhurt():
    viewer = at_table(HORDE)
    assert "needs no healing" in viewer.press("C 4").footer
    assert "needs no healing" not in viewer.press("escape C 2").footer


def test_the_form_gives_the_cause_of_a_fault_and_stays_open():
    viewer = at_table(HORDE).press("C p Mix down down 3 down 2")
    assert "cannot both damage and heal" in viewer.footer
    assert "cannot both" in viewer.press("enter").footer and viewer.controller.typing.text == "2"


def test_one_key_keeps_an_improvised_spell_which_can_be_renamed():
    viewer = at_table(PAIR + " | start").type("cast 1 effect=luz rounds=3")
    assert "y keep this spell on the sheet" in viewer.footer
    assert held(viewer.press("y"), "Ana") == {"Spell 1": {"cost": 1, "effect": "luz", "rounds": 3}}
    assert "keep" not in viewer.press("C").footer
    assert list(held(fill(viewer.press("e"), "New name", "Luz enter"), "Ana")) == ["Luz"]
    viewer.fight.do("item Ana Corda")
    assert "already has something called “Corda”" in viewer.fight.refused("power Ana Luz rename=corda")


def test_copying_giving_and_dropping():
    viewer = at_table(HORDE).press("C down c a down down g enter")
    assert list(held(viewer, "Ana")) == ["Cura", "Poção"] and held(viewer, "Mago")["Poção"]["count"] == 1
    assert "Poção" not in held(viewer.press("x"), "Mago")


def test_the_sheet_lists_them_and_opens_their_form():
    viewer = at_table(HORDE).press("s enter")
    cursor = viewer.controller.gesture.cursor
    cursor.to_row(next(each for each in cursor.blocks if each.title == "Powers and items"), 0)
    assert "circle of 6 cm" in viewer.press("enter").footer


def test_a_player_uses_their_own_by_the_same_keys_and_learns_no_secret():
    table = Table(HORDE + "add Lurker hidden at=33,13")
    viewer = as_a_player(table).press("C")
    assert "change" not in viewer.footer and "new power" not in viewer.footer
    assert "12 inside" in viewer.press("1").footer
    assert "%" not in viewer.footer and "Lurker" not in viewer.footer
    viewer.press("enter")
    table.settle()
    assert table["Mago"]["sheet"]["mana"] == 6 and len(table.rolls) == 13
    table.do("turn Orc1")
    assert "It is not your turn." in viewer.press("C 2").footer
    assert not any("veneno" in row for row in rows(viewer))


def test_a_players_potion_takes_three_keys_too():
    table = Table(HORDE + "set Mago wounds=2")
    as_a_player(table).press("C 4 enter")
    assert table["Mago"]["sheet"]["wounds"] == 1


def test_a_foes_powers_are_not_on_the_players_screen():
    viewer = see_table(HORDE + "turn Orc1")
    assert "1 Veneno 1/1" in viewer.text
    assert "Veneno" not in viewer.press("P").text
    assert "Veneno" not in viewer.press("C").text


def write(viewer, keys, **blanks):
    viewer.press(keys)
    for label, value in blanks.items():
        fill(viewer, label.replace("_", " "), value)
    return viewer.press("enter")


def settle(viewer):
    """Enter for every question, and space for every test that has fallen due."""
    for _key in range(30):
        if not (viewer.controller.gestures or any(owed["now"] for owed in viewer.fight.view["due"])):
            return viewer
        viewer.press("enter" if viewer.controller.gestures else "space")
    raise AssertionError(viewer.footer)


def test_a_mage_and_a_healer_beat_a_boss_by_keys_alone():
    viewer = at_table(
        """
        add Mago side=heroes init=12 intelecto=9 at=10,10 fearless=yes
        add Clara side=heroes init=11 intelecto=8 at=12,10 fearless=yes
        add Tirano init=5 at=30,10 extra_wounds=2 standard_actions=3 tireless=yes leader=yes fearless=yes
        add 2 Orc init=4 at=33,10 fearless=yes
        """
    )
    fight, set_up = viewer.fight, viewer.fight.state.step
    write(
        viewer, "f2 powers enter m p Bola", Cost="2", Damage="12", Area="circle", Size="6", Saving_test="ref"
    )
    write(viewer, "p Dardo", Damage="11", Range="30")
    write(viewer, "i Poção", How_many="2", Healing="1").press("down down g c escape")
    write(viewer, "C c p Cura", Cost="1", Healing="2", Range="0")
    write(viewer, "p Bênção", Effect="blessed", Rounds="3", Changes="tab").press("escape")
    write(viewer, "C t p Sopro", Damage="5", Area="cone", Size="25", Recharge="5").press("escape S")
    assert not viewer.controller.gestures and fight.state.fighting

    def actions_of(who):
        wounds = {name: fight[name]["sheet"]["wounds"] for name in ("Mago", "Clara")}
        if who.name == "Mago":
            yield "C 1 enter" if fight["Mago"]["sheet"]["mana"] >= 2 else "C 2 enter"
            if wounds["Mago"] and held(viewer, "Mago")["Poção"]["count"]:
                yield "C 3 enter"
        elif who.name == "Clara":
            yield "C 1 enter" if any(wounds.values()) else "C 2 enter"
        elif who.name == "Tirano" and held(viewer, "Tirano")["Sopro"]["left"]:
            yield "C 1 enter"

    while not fight["Tirano"]["out"]:
        assert fight.state.round < 8
        for keys in actions_of(settle(viewer).fight.state.current):
            settle(viewer.press(keys))
        viewer.press("n")
    lines = [step.line for step in fight.runner.save.timeline.steps[set_up:]]
    used = {line.split('"')[1] for line in lines if line.startswith("use")}
    assert used >= {"Bola", "Poção", "Cura", "Bênção", "Sopro"}
    assert not fight["Mago"]["out"] and not fight["Clara"]["out"]
    assert held(viewer, "Clara")["Poção"]["count"] == 1


WIZARD = """
add Cora side=heroes init=12 slots_1=1 slots_3=1 slots_5=1 at=10,10
add Ogre init=8 at=40,10
power Cora Magic Missile
power Cora Fireball
option real_dice=none
start
"""


@pytest.mark.parametrize(
    ("keys", "shown", "left"),
    [
        ("C 1 +", "slot 3, 5d4+5", [1, 0, 1]),
        ("C 1 + + + -", "slot 3", [1, 0, 1]),
        ("C 2 +", "slot 5, 10d6", [1, 1, 0]),
    ],
)
def test_plus_and_minus_choose_among_the_slots_that_are_left(keys, shown, left):
    viewer = at_table(WIZARD, "5e").press(keys)
    assert shown in viewer.footer
    sheet = viewer.press("enter").fight.sheet("Cora")
    assert [sheet[f"slots_{level}"] for level in (1, 3, 5)] == left


def test_the_form_names_a_power_and_not_its_price():
    assert at_table(WIZARD, "5e").press("C 2 space").controller.gesture.rows[0].text == "Fireball"


def test_a_legendary_action_takes_three_keys_after_anothers_turn():
    viewer = at_table(
        "add Bryn side=heroes init=9 | add Odo side=heroes init=8 | add Aboleth init=1 | start", "5e"
    )
    assert "Aboleth may act now" in viewer.press("n").footer
    viewer.press("y 1 enter")
    assert viewer.fight["Aboleth"]["actions"] == {"legendary": 1} and viewer.fight.active == "Odo"

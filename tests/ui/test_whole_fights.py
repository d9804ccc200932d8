"""Whole fights at 80×24, by keys alone."""

from tests.viewers import AtKeys, at_demo
from ultenor_tui.core.rules.placement import measured_bearing
from ultenor_tui.runner.opening import open_save
from ultenor_tui.store.paths import save_path
from ultenor_tui.store.save import Save
from ultenor_tui.ui.play.controller import PlayController


def accept_all(viewer):
    """Enter for every question, and space for every test that has fallen due."""
    for _key in range(50):
        if not (viewer.controller.gestures or any(owed["now"] for owed in viewer.fight.view["due"])):
            return
        viewer.press("enter" if viewer.controller.gestures else "space")
    raise AssertionError(f"Enter leads nowhere: {viewer.footer}")


def take_turn(viewer):
    """Those who have lost their nerve leave; the rest attack whom they can, or go up to them."""
    fight = viewer.fight
    for _action in range(2):
        state, who = fight.state, fight.state.current
        if who.out or not state.enemies(who):
            return
        if who.has("fleeing") or who.has("hiding"):
            viewer.type(f"out {who.label} fled")
            return
        bearings = {enemy.label: measured_bearing(state, who, enemy) for enemy in state.enemies(who)}
        label, bearing = min(bearings.items(), key=lambda item: item[1].distance)
        in_range = bearing.in_sight and bearing.distance <= fight.runner.game.attack_range(state, who)
        viewer.press(f"a {label}" if in_range else f"m {label} end enter")
        if viewer.controller.notice:
            viewer.press("escape")
        accept_all(viewer)


def test_the_demo_is_played_to_its_end_and_replays_the_same_at_every_step():
    viewer = at_demo(seed=3)
    runner, fight = viewer.controller.runner, viewer.fight
    lived = {step: runner.save.timeline.at(step) for step in range(runner.state.step + 1)}
    runner.listen(lambda: lived.update({runner.state.step: runner.state}))

    viewer.press("m up up enter n m up enter Y")
    assert fight.view["phase"] == "running"
    while fight.state.enemies(fight.who("Mago")) and fight.state.enemies(fight.who("Sentinela 1")):
        assert fight.view["round"] < 30
        accept_all(viewer)
        take_turn(viewer)
        if fight.state.round == 2 and (shaken := fight.state.enemies(fight.who("Mago"))):
            viewer.press(f": 'courage {shaken[-1].label} dice=1,1,1' enter")
            accept_all(viewer)
        viewer.press("n")
    viewer.press("E")
    for _owed in fight.due:
        if fight.due:
            viewer.press("enter" if viewer.controller.gestures else "space")
    viewer.press("escape")
    assert fight.view["phase"] == "ended"
    assert fight.due == []
    assert "fled" in [who["why_out"] for who in fight.view["combatants"].values()]

    viewer.press("v").controller.go(0)
    for step in range(len(lived)):
        assert viewer.controller.head.view.state == lived[step]
        viewer.controller.go(step + 1)
    viewer.stop()
    reopened = Save.read(runner.save.path).timeline
    assert {step: reopened.at(step) for step in range(len(reopened.steps) + 1)} == lived


HEROES = ("Ana", "Bruno", "Caio", "Dora")


def full_round(viewer, call):
    """Everyone attacks once. Players call out their dice; Enter takes whatever else is proposed."""
    fight, began = viewer.fight, viewer.fight.view["round"]
    while fight.view["round"] == began:
        who = fight.state.current
        if who.is_hero:
            viewer.press(f"a {fight.state.enemies(who)[HEROES.index(who.name)].label} {call} enter")
        else:
            viewer.press("a enter" if who.group is None else "a 1")
        while viewer.controller.gestures:
            viewer.press("enter")
        viewer.press("n")


def test_a_whole_evening_with_real_dice_and_real_miniatures():
    viewer = AtKeys(lambda host: PlayController(host, open_save(save_path("evening"), seed=5)))
    viewer.press("o down enter escape")
    party = ", ".join(f"{name} agilidade=8 vigor=9 armour=3 weapon=espada" for name in HEROES)
    viewer.press(f"i enter '{party}' enter")
    for foes in ("12 Orc group", "Troll size=large forca=8"):
        viewer.press(f"i '{foes}' down down 'default sheet' enter")
    viewer.press("J stealth enter enter 12 enter 11 enter 10 enter 9 enter escape n Y")
    fight = viewer.fight
    assert len(fight.view["order"]) == 17
    viewer.press("w end p escape")
    assert not any(owed["now"] for owed in fight.view["due"] if owed["who"] in HEROES)
    while fight.view["round"] == 1:
        viewer.press("n")

    before = viewer.keys
    full_round(viewer, 10)
    assert fight.log(last=6 * 2).count(" attacks ") == 17
    assert "Orc 1 attacks Ana" in fight.log(last=6 * 2)
    assert viewer.keys - before <= 70

    troll = fight["Troll"]["label"]
    viewer.press(f"d {troll} 2 enter n n n")
    viewer.press("l up up up r")
    assert fight.sheet("Troll")["wounds"] == 0
    while fight.view["round"] <= 6:
        full_round(viewer, "m")

    viewer.press("c end f escape")
    orcs = [who for name, who in fight.view["combatants"].items() if "Orc" in name and not who["out"]]
    assert orcs
    assert len({tuple(orc["effects"]) for orc in orcs}) == 1
    assert "for the group" in fight.log() and orcs[0]["effects"]
    viewer.press("E w f escape")
    assert fight.view["phase"] == "ended"
    viewer.press("w end p escape d a 1 enter f l 1h enter escape")
    accept_all(viewer)
    party = {name: fight.sheet(name) for name in HEROES}
    assert party["Ana"]["wounds"] >= 1

    viewer.press("M enter i '2 Lobo' enter S 7 enter 7 enter 7 enter 7 enter")
    second = viewer.fight
    assert second.runner.save.path.stem != "evening"
    assert {name: second.sheet(name) for name in HEROES} == party
    assert (second.view["round"], len(second.view["order"])) == (1, 6)

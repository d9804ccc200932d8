import pytest

from tests.systems.jeitinho.cast import fight, needs, pv
from ultenor_tui.core.errors import Illegal


def dying(script=""):
    return fight(f"add Outro | damage Ladrão 20 | {script}", thief="pv=20", options="dying=on")


def fate(played):
    return played["Ladrão"]["why_out"]


def test_at_0_pv_one_dies():
    assert fate(fight("attack Ladrão dice=5", thief="pv=20")) == "dead"


def test_the_option_saves_only_from_a_blow_of_20_or_less():
    assert fate(dying()) == "dying" and "dying" in dying()["Ladrão"]["effects"]
    assert fate(fight("damage Ladrão 21", thief="pv=20", options="dying=on")) == "dead"


def test_three_failures_kill():
    played = dying("due dice=65 | due dice=65")
    assert (fate(played), needs(played)) == ("dying", [("<=", 64)])
    assert (fate(played.do("due dice=65")), played.due) == ("dead", [])


def test_one_success_restores_1_pv():
    played = dying("due dice=65 | due dice=64")
    assert (fate(played), pv(played), played.due) == (None, 1, [])


@pytest.mark.parametrize(
    ("line", "why", "left"),
    [("heal Ladrão 5", None, 5), ("clear Ladrão dying", None, 1), ("damage Ladrão 1", "dead", 0)],
)
def test_whatever_ends_dying_cancels_its_test(line, why, left):
    played = dying(line)
    assert (fate(played), pv(played), played.due) == (why, left, [])


def test_a_waived_chance_comes_again_next_round():
    played = dying("due skip")
    assert played.due == []
    assert played.do("next | next").due == [("Ladrão", "dying")]


def test_the_dead_are_healed_only_by_force():
    played = fight("damage Ladrão 99")
    assert "beyond healing" in played.refused("heal Ladrão 5", Illegal)
    assert fate(played.do("heal all 5")) == "dead"
    assert (fate(played.do("heal Ladrão 500 force")), pv(played)) == (None, 90)


def test_a_non_lethal_blow_knocks_out():
    assert fate(fight("attack Ladrão nonlethal dice=5", thief="pv=3")) == "unconscious"
    assert fate(fight("attack Ladrão dice=5", ze="nonlethal=yes", thief="pv=3")) == "unconscious"


@pytest.mark.parametrize(
    "given", ["weapon Zé pistola firearm=yes", "weapon Zé meteoro ritual=yes", "set Zé alignment=anti-herói"]
)
def test_some_cannot_be_non_lethal(given):
    played = fight(given, ze="nonlethal=yes", thief="pv=3")
    played.refused("attack Ladrão nonlethal", Illegal)
    assert fate(played.do("attack Ladrão dice=15")) == "dead"


@pytest.mark.parametrize(("victim", "dt"), [("monster", 20), ("villain", 15), ("wicked", 10), ("good", 5)])
def test_the_decent_must_fail_empathy_to_kill(victim, dt):
    sheets = {"ze": "alignment=neutral", "thief": f"pv=3 alignment={victim}"}
    assert fate(fight(f"attack Ladrão dice=5,{dt}", **sheets)) == "unconscious"
    assert fate(fight(f"attack Ladrão dice=5,{dt - 1}", **sheets)) == "dead"


def test_finishing_off_takes_the_same_test():
    played = fight(ze="alignment=hero", thief="alignment=wicked")
    played.refused("kill Ladrão", Illegal)
    assert fate(played.do("sway Ladrão 8 | kill Ladrão free dice=10")) == "spared"
    assert (fate(played.do("kill Ladrão dice=9")), played["Ladrão"]["effects"]) == ("dead", [])

import pytest

from tests.fights import Fight, english
from ultenor_tui.core.errors import Illegal, Refusal
from ultenor_tui.core.game import sentences_of
from ultenor_tui.core.rules import joining
from ultenor_tui.core.rules.powers.aiming import aimed, chance_on
from ultenor_tui.core.rules.powers.using import why_not
from ultenor_tui.core.values.power import powers_of
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.runner.seats import Seat
from ultenor_tui.systems import BUILT_IN

TABLE = """
option real_dice=none
add Mago side=heroes init=12 intelecto=9 at=10,10
add Ana side=heroes init=11 at=36,10
add Orc init=7 at=40,10 fearless=yes
add Lobo init=8 at=44,10 fearless=yes
power Mago Bola cost=3 range=40 area=circle size=6 save=reflexos damage=8
start
"""


def aloud(fight, audience="narrator"):
    view = fight.runner.view(audience)
    return [english(each.words) for each in sentences_of(view.game, view.latest)]


def left(fight, name, power):
    return fight.sheet(name)["powers"][power]["left"]


def duel(system, script):
    return Fight(f"add Ana side=heroes init=12 | add Orc init=5 | {script} | start", system)


@pytest.mark.parametrize(
    ("setting", "caught"),
    [
        ("power Mago Bola cost=1", ["Ana", "Lobo", "Orc"]),
        ("power Mago Bola spares=allies", ["Lobo", "Orc"]),
        ("terrain wall 42,0 42,20", ["Ana", "Orc"]),
        ("out Lobo", ["Ana", "Orc"]),
        ("power Mago Bola area=line size=29", ["Ana", "Orc"]),
        ("power Mago Bola area=cone size=25", ["Ana"]),
    ],
)
def test_an_area_takes_whom_it_touches_in_the_queues_order(setting, caught):
    fight = Fight(TABLE).do(f"{setting} | use Bola at=40,10 result=pass")
    assert [roll["who"] for roll in fight.rolls] == caught


def test_range_and_sight_forbid_it_and_force_overrides():
    fight = Fight(TABLE)
    assert "58.5 cm from Mago, and Bola reaches 40 cm" in fight.refused("use Bola at=70,10", Illegal)
    assert "cannot see" in fight.do("terrain wall 20,0 20,20").refused("use Bola at=40,10", Illegal)
    assert fight.do("use Bola at=70,10 force").sheet("Mago")["mana"] == 6


def test_a_use_is_one_sentence_and_one_step_to_retract():
    fight = Fight(TABLE)
    before = fight.view
    fight.do("use Bola at=40,10 result=pass,fail,fail wounds=2")
    assert aloud(fight) == [
        "Mago uses Bola (3 Maná, 6 left): Ana saves · Lobo, Orc each take 2 wounds, Ferido"
    ]
    fight.do(f"retract {fight.state.step}")
    assert (fight.view["combatants"], fight.due) == (before["combatants"], [])


def test_the_narrator_is_told_when_a_summons_finds_no_creature():
    fight = duel("ultenor", "power Ana Apito summon=Lbo").do("use Apito")
    assert "“Lbo” is not in your library" in fight.log() and "library" not in fight.log("players")
    assert "library" not in fight.do("power Ana Apito summon=Orc | use Apito").log()


def test_those_who_get_the_same_effect_are_named_together():
    fight = Fight(TABLE).do("power Mago Gelo area=circle size=9 effect=frio rounds=2 | use Gelo Lobo,Orc")
    assert aloud(fight) == ["Mago uses Gelo on Lobo, Orc: Lobo, Orc: frio for 2 rounds"]


def test_retracting_an_earlier_use_gives_back_only_that_one():
    fight = duel("ultenor", "item Ana Poção count=3 heal=1").do("use Poção | use Poção")
    assert fight.do(f"retract {fight.state.step - 1}").sheet("Ana")["items"]["Poção"]["count"] == 2


def test_a_screen_is_told_the_chance_and_why_it_cannot_be_used():
    fight = Fight(TABLE).do("power Mago Bola vs=9")
    rules, (power,) = fight.runner.game.powers, powers_of(fight.who("Mago"))
    use = aimed(rules, fight.state, fight.who("Mago"), power, at=(46, 10))
    assert chance_on(rules, fight.state, use, use.targets[0]) == pytest.approx(26 / 36 * 26 / 36)
    assert why_not(rules, fight.state, use.who, power) is None
    fight.do("set Mago mana=2")
    assert english(why_not(rules, fight.state, fight.who("Mago"), power)) == "Mago has only 2 Maná."


def test_a_failed_test_is_paid_for_and_does_nothing():
    fight = Fight(TABLE).do("power Mago Bola vs=9 | use Bola Orc result=fail")
    assert (len(fight.rolls), fight.sheet("Mago")["mana"], fight.due) == (1, 6, [("Mago", "fatigue")])


@pytest.mark.parametrize(
    ("per", "refills"),
    [("round", [1, 1, 1]), ("fight", [0, 1, 1]), ("day", [0, 0, 1])],
)
def test_uses_come_back_with_their_period(per, refills):
    fight = duel("ultenor", f"power Ana Grito uses=1 per={per}").do("use Grito")
    assert "no use of Grito left" in fight.refused("use Grito", Illegal)
    assert [
        left(fight.do(lines), "Ana", "Grito") for lines in ("next | next", "end", "rest Ana 8h")
    ] == refills


def test_sleep_refills_a_daily_power_in_cof():
    fight = duel("cof", "power Ana Cri uses=2").do("use Cri | end | sleep")
    assert left(fight, "Ana", "Cri") == 2


@pytest.mark.parametrize(("face", "uses"), [(4, 0), (5, 1)])
def test_a_recharge_is_rolled_in_secret_as_the_turn_starts(face, uses):
    fight = duel("ultenor", "power Orc Sopro recharge=5 left=0").do(f"next dice={face}")
    assert left(fight, "Orc", "Sopro") == uses
    assert "Sopro" in fight.log() and "Sopro" not in fight.log("players", last=0)


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_summons_acts_next_and_obeys_the_limit(system, monkeypatch):
    fight = duel(system, "power Ana Apito summon=Cão actions=0").do("use Apito")
    assert (fight["Cão"]["side"], fight.do("next").active) == ("heroes", "Cão")
    monkeypatch.setattr(joining, "MOST_COMBATANTS", 3)
    assert "at most 3 combatants" in fight.refused("use Apito by=Ana force")


@pytest.mark.parametrize("system", BUILT_IN)
def test_retracting_a_summons_sends_its_creature_away_and_keeps_what_came_after(system):
    fight = duel(system, "power Ana Apito summon=Cão actions=0 uses=1").do("use Apito")
    summons = fight.state.step
    fight.do(f"next | effect Orc bitten | retract {summons}")
    assert list(fight.view["combatants"]) == ["Ana", "Orc"] and fight.active == "Orc"
    assert left(fight, "Ana", "Apito") == 1 and fight.who("Orc").has("bitten")
    assert fight.do("undo").active == "Cão"


@pytest.mark.parametrize("system", BUILT_IN)
def test_each_attack_spends_ammunition(system):
    fight = duel(system, "item Ana Flecha | weapon Ana Arco ammo=flecha").do("attack Orc result=miss")
    assert fight.sheet("Ana")["items"]["Flecha"]["count"] == 0
    assert fight.refused("attack Orc free", Illegal) == "Ana has no flecha left."


def test_cof_halves_before_rd_and_doubles_a_critical():
    fight = duel(
        "cof", "set Ana int=16 | set Orc pv_max=30 pv=30 rd=1 | power Ana Feu save=dex saved=half damage=9"
    )
    assert (fight.do("use Feu Orc result=pass").sheet("Orc")["pv"], fight.roll["needed"]) == (27, 13)
    fight.do("power Ana Trait vs=def damage=1d6 actions=0 | use Trait Orc dice=20,3")
    assert fight.sheet("Orc")["pv"] == 22


def test_jeitinho_pays_in_sal_and_opposes_a_field():
    fight = duel("jeitinho", "set Ana sal=3 | power Ana Grito cost=2 vs=von damage=3").do(
        "use Grito Orc total=5,40"
    )
    assert aloud(fight) == [
        "Ana uses Grito on Orc (2 Sal, 1 left): Ana beats Orc · Orc takes 3 damage, 17 of 20 PV"
    ]
    assert fight.refused("use Grito Orc free", Illegal) == "Ana has only 1 Sal."


def test_cast_heals_and_leaves_an_effect():
    fight = duel("ultenor", "set Ana wounds=2").do("cast 1 heal=1 effect=luz rounds=2")
    assert (fight.sheet("Ana")["wounds"], fight["Ana"]["effects"]) == (1, ["luz"])


def test_players_read_the_name_of_a_foes_power_but_not_its_figures():
    fight = duel("cof", "set Orc pm_max=7 pm=7 | power Orc Souffle cost=2 uses=3 damage=1d4+1")
    fight.do("use Souffle Ana by=Orc dice=2")
    assert aloud(fight, "players") == ["Orc uses Souffle on Ana: Ana takes 3 DM, PV 7/10"]
    assert "1d4" in fight.log() and "1d4" not in fight.log("players", last=0)


def test_a_player_uses_and_gives_only_their_own():
    fight = duel("ultenor", "add Bia side=heroes init=1 | item Ana,Orc Poção count=2 heal=1")
    player = SeatView(fight.runner, Seat("Pia", "player", ("Ana",)))
    for line in ("use Poção by=Orc", "give Poção to=Ana by=Orc", "item Ana Poção count=9", "power Ana Voo"):
        with pytest.raises(Refusal, match=r"do not play|Only the narrator"):
            player.submit(line)
    player.submit("give Poção to=Bia")
    player.submit("use Poção")
    assert fight.sheet("Ana")["items"]["Poção"]["count"] == 0
    assert fight.sheet("Bia")["items"]["Poção"] == {"heal": 1, "count": 1, "left": None}
    assert "has only Poção ×0" in fight.refused("give Poção to=Bia")


@pytest.mark.parametrize(
    ("own", "counts"),
    [
        ("item Orc Poção count=2 heal=1", {"Poção": (3, 1)}),
        ("item Orc Poção count=2", {"Poção": (3, 1)}),
        ("item Orc Poção count=0 heal=3", {"Poção": (1, 1)}),
        ("item Orc Poção count=2 heal=3", {"Poção": (2, 3), "Poção (2)": (1, 1)}),
        ("power Orc Poção heal=3", {"Poção (2)": (1, 1)}),
    ],
)
def test_a_gift_never_changes_another_thing_of_its_name(own, counts):
    fight = Fight(f"add Ana | add Orc | item Ana Poção heal=1 | {own} | give Poção to=Orc by=Ana")
    items = fight.sheet("Orc")["items"]
    assert {name: (each["count"], each["heal"]) for name, each in items.items()} == counts


def test_an_item_with_uses_spends_those_and_one_that_is_only_carried_cannot_be_used():
    fight = duel("ultenor", "item Ana Varinha uses=3 heal=1 | item Ana Escudo change=defesa+1").do("use Var")
    assert fight.sheet("Ana")["items"]["Varinha"] == {"uses": 3, "heal": 1, "left": 2, "count": 1}
    assert "only carried" in fight.refused("use Escudo")

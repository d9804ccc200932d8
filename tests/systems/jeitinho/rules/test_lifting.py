import pytest

from tests.fights import Fight
from ultenor_tui.core.errors import Illegal


def crew(script=""):
    return Fight(f"add Ana side=heroes | add Bia side=heroes | add Caio side=heroes | {script}", "jeitinho")


@pytest.mark.parametrize(
    ("con", "esf", "forca", "kg"),
    [(4, 4, 0, 0), (5, 14, 1, 5), (45, 45, 5, 35), (64, 65, 6, 45), (99, 95, 10, 120)],
)
def test_strength_and_its_load(con, esf, forca, kg):
    sheet = crew(f"set Ana con={con} esf={esf}").sheet("Ana")
    assert (sheet["forca"], sheet["load"]) == (forca, kg)


def test_the_load_needs_no_test_unless_it_is_risky():
    assert crew("lift 35kg by=Ana").rolls == []
    assert crew("push 45 by=Ana").rolls == []
    assert "will not budge" in crew("lift 35 risky by=Ana dice=51,1").log()


@pytest.mark.parametrize(("face", "most"), [(25, 42), (16, 53), (10, 60), (1, 70)])
def test_effort_multiplies_the_load(face, most):
    assert crew(f"lift {most} by=Ana dice={face}")["Ana"]["effects"] == ["carrying", "overloaded"]
    assert crew(f"lift {most + 1} by=Ana force dice={face}")["Ana"]["effects"] == []


def test_what_no_roll_could_move_is_refused():
    assert "only 70 kg" in crew().refused("lift 71 by=Ana", Illegal)


def test_failure_tires_for_some_minutes():
    played = crew("lift 40 by=Ana dice=51,3")
    assert played.who("Ana").effect("fadigado").data == {"level": 2}
    assert played.do("wait 2min | test Ana con").roll["chance"] == 0.25
    assert played.do("wait 1min")["Ana"]["effects"] == []


@pytest.mark.parametrize("slip", ["release Caio", "damage Caio 99", "remove Caio", "act largar by=Caio"])
def test_when_one_lets_go_the_rest_test_effort(slip):
    played = crew(f"lift 70 by=Ana helpers=Bia,Caio result=pass | {slip}")
    assert played.due == [("Ana", "hold"), ("Bia", "hold")]
    assert played.do("due dice=50")["Ana"]["effects"] == ["carrying"]
    assert (played.do("due dice=51,2")["Ana"]["effects"], played.due) == ([], [])


def test_the_overloaded_cannot_run():
    assert "9 m at most" in crew("lift 42 by=Ana dice=25 | start").refused("run", Illegal)

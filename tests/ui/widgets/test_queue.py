import pytest

from tests.viewers import see_table

CAST = "add Ana side=heroes init=9 | add Bia side=heroes init=7 | add Orc init=5 | start"
BOARD = "option table=physical | " + CAST


def under(viewer, heading, name):
    """What the queue shows of someone from that heading's column on."""
    headings, *rows = viewer.text.splitlines()[1:]
    return next(row for row in rows if f" {name} " in row)[headings.index(heading) :]


@pytest.mark.parametrize(
    ("system", "pips", "left"),
    [("ultenor", "●○", "1 action left"), ("cof", "M A ·", "M or A left")],
)
def test_the_action_counters_have_a_heading_and_are_said_in_words(system, pips, left):
    viewer = see_table(CAST + " | act", system)
    assert pips in under(viewer, "Actions", "Ana")[: len("Actions")]
    assert f"Ana ─ {left}" in viewer.text


@pytest.mark.parametrize(
    ("system", "script", "columns"),
    [
        (
            "ultenor",
            "damage Bia 2 | set Bia fatigue=1 armour=3 defesa=4",
            {"Wounds": "Ferido", "Fatigue": "Estafado", "Maná": "5/5", "Defesa": "4", "Armour": "3"},
        ),
        ("cof", "set Bia pv_max=20 pv=12 def=15 rd=2", {"PV": "12/20", "DEF": "15", "RD": "2"}),
        ("jeitinho", "set Bia pv_max=20 pv=12 sal=7", {"PV": "12/20", "Sal": "7"}),
    ],
)
def test_the_party_board_has_each_games_own_figures(system, script, columns):
    viewer = see_table(f"{BOARD} | {script} | effect Bia wet", system)
    columns = columns | {"Effects": "wet"}
    assert {heading: under(viewer, heading, "Bia").split()[0] for heading in columns} == columns


def test_players_see_neither_a_foes_figures_nor_a_secret_effect():
    viewer = see_table(BOARD + " | damage Orc 2 | effect Bia cursed secret | effect Orc wet")
    assert (under(viewer, "Wounds", "Orc").split()[0], "cursed" in viewer.text) == ("Ferido", True)
    viewer.press("P")
    assert (under(viewer, "Wounds", "Orc").split(), "cursed" in viewer.text) == (["wet"], False)


def test_heroes_of_one_group_keep_their_rows_and_long_effects_go_beneath():
    viewer = see_table(BOARD + ' | group Ana,Bia | effect Bia "blessed by the lady of the lake"')
    assert under(viewer, "Maná", "Bia").startswith("5/5")
    assert viewer.text.splitlines()[4].strip() == "blessed by the lady of the lake"


def test_a_long_name_keeps_the_number_that_tells_it_from_its_copies():
    text = see_table('add 2 "Great grey wolf of the mists" | start', "cof").text
    assert [f"… {number} M A L" in text for number in (1, 2)] == [True, True]

import pytest

from tests.fights import Fight


def names(fight):
    return list(fight.view["combatants"])


def labels(view):
    return {name: who["label"] for name, who in view["combatants"].items()}


def test_copies_are_numbered_on_from_those_present():
    assert names(Fight("add Orc | add orc | add 2 Orc")) == ["Orc", "orc 2", "Orc 3", "Orc 4"]


@pytest.mark.parametrize("removed", ["wolf1", "wolf2"])
def test_a_newcomer_never_takes_the_number_or_label_of_one_who_left(removed):
    fight = Fight(f"add 2 Wolf | remove {removed} | add Wolf")
    assert fight["Wolf 3"]["label"] == "c"


def test_numbers_and_labels_start_again_on_an_empty_table():
    assert labels(Fight("add 2 Wolf | remove all | add 2 Wolf").view) == {"Wolf 1": "a", "Wolf 2": "b"}


def test_a_name_that_ends_in_a_number_is_kept():
    assert names(Fight('add "Orc 12" | add "Orc 1"')) == ["Orc 12", "Orc 1"]


def test_a_copy_never_takes_a_name_that_is_typed_the_same():
    assert names(Fight("add Orc1 | add 2 Orc")) == ["Orc1", "Orc 2", "Orc 3"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('add Cleo | add "Guard 1" | add "Guard 2" | add "Guard 3" | add "Guard 4"', "cabde"),
        ("add Orc | add Orc | add 2 Orc", "opqr"),
        ("add Yeti | add 3 Yeti", "yzab"),
        ("add 3 Orc hidden", "xyz"),
    ],
)
def test_copies_are_labelled_in_order(script, expected):
    assert "".join(labels(Fight(script).view).values()) == expected


def test_a_label_is_the_initial_where_that_is_free():
    assert labels(Fight("add Élise | add Eva | add 龍").view) == {"Élise": "e", "Eva": "a", "龍": "b"}


@pytest.mark.parametrize(
    "name", ["[bold]Orc[/]", "D'Artagnan", "João", "hidden", "Orc {who}", "all", "a=b #1"]
)
def test_a_name_stays_as_typed(name):
    fight = Fight(f'add Other | add "{name}" | effect "{name}" wet')
    assert (fight[name]["effects"], fight["Other"]["effects"]) == (["wet"], [])
    assert fight.log() == f"{name}: wet"


def test_editing_one_copy_leaves_the_other_alone():
    fight = Fight("add 2 Orc agilidade=4 | set orc1 agilidade=9 | weapon orc1 axe")
    assert fight.sheet("Orc 2")["agilidade"] == 4
    assert not fight.sheet("Orc 2").get("weapons")


def test_a_new_name_must_be_free_and_the_log_keeps_the_old_one():
    fight = Fight("add Ana | add Orc | effect Orc wet")
    assert "already called" in fight.refused("set Orc name=ANA")
    assert "Orc: wet" in fight.do("set Orc name=Grum").log(last=0)
    assert names(fight) == ["Ana", "Grum"]


def test_the_hidden_leave_no_gap_in_public_numbers_or_labels():
    fight = Fight("add 2 Orc | add 2 Orc hidden | add Orc")
    assert labels(fight.players) == {"Orc 1": "a", "Orc 2": "b", "Orc 3": "c"}
    assert len(set(labels(fight.view).values())) == 5


def test_one_revealed_takes_the_next_public_number_and_label():
    fight = Fight("add 3 Orc hidden | effect orc3 wet | reveal orc3")
    assert labels(fight.players) == {"Orc 1": "a"}
    assert fight["Orc 1"]["effects"] == ["wet"]
    assert len(names(fight)) == 3


def test_one_hidden_again_keeps_its_number_and_label():
    fight = Fight("add 2 Orc | hide orc1 | add Orc | reveal orc1")
    assert labels(fight.players) == {"Orc 1": "a", "Orc 2": "b", "Orc 3": "c"}

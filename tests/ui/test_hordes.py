"""What the screen makes of many foes at 80×24."""

from tests.viewers import see_table

HORDE = (
    "add Ana side=heroes init=2 | add Bia side=heroes init=1 | add 12 Orc group init=9 fearless=yes | start"
)


def upper(viewer):
    return viewer.text.partition("─ Log")[0]


def log(viewer):
    return viewer.text.partition("─ Log")[2]


def test_a_long_step_ends_with_what_matters_and_can_still_be_read_whole():
    viewer = see_table(HORDE + " | set heroes react=none")
    viewer.fight.do("damage bia,orc1,orc3,orc5,orc7,orc9 1 | set Bia wounds=3 | damage bia,orc1-9 1")
    assert "In short" in log(viewer)
    assert "Bia takes 1 wound, Incapacitado" in log(viewer)
    assert "Orc 4 takes" in log(viewer.press("pageup pageup"))


def test_a_step_that_fits_is_not_summed_up():
    assert "In short" not in see_table(HORDE + " | damage Ana 1").text


def test_a_hordes_attack_is_one_line():
    viewer = see_table(HORDE + " | attack heroes by=orc* result=hit wounds=1 react=none")
    assert "Orc 1–8 attack: Ana takes 4 wounds, Incapacitado" in log(viewer)
    assert "Orc 1–8 attack: Ana takes 4 wounds, Incapacitado" in upper(viewer.press("l"))


def test_a_folded_group_says_who_suffers_what():
    text = upper(see_table(HORDE + " | damage orc2-3 1 | damage orc5 2"))
    assert "cDEfGhijklmn" in text
    assert "d e Atordoado, g Ferido" in text


def test_what_a_whole_group_suffers_is_said_once():
    assert "12 Orc   ○○ wet cdefghijklmn" in upper(see_table(HORDE + " | effect orc* wet"))


def test_a_group_that_is_gone_says_why():
    assert "fled" in upper(see_table(HORDE + " | out orc* fled"))


def test_the_fallen_do_not_stand_for_their_group():
    viewer = see_table(HORDE + " | out orc1 fled")
    assert "─ Orc 2 ─" in viewer.text
    marked = [line for line in upper(viewer.press("Q")).splitlines() if line.startswith("▶")]
    assert "Orc 2" in marked[0]


def test_the_queue_follows_the_target_that_is_lit():
    viewer = see_table("add 20 Orc | add Troll")
    assert "Troll" not in upper(viewer)
    assert "Troll" in upper(viewer.press("d up"))


def test_with_real_miniatures_the_log_takes_what_the_queue_can_spare():
    viewer = see_table(HORDE + " | option table=physical")
    folded = log(viewer).count("\n")
    assert folded > log(viewer.press("Q")).count("\n")


def test_neither_a_hordes_labels_nor_the_cause_of_its_test_is_cut_off():
    script = " | due skip all | effect orc* hiding | courage orc1 outnumbered owe"
    text = see_table(HORDE.replace(" fearless=yes", "") + script, language="pt-BR").text
    assert "cdefghijklmn" in text and "se escondendo" in text
    assert "em menor número" in text.partition("─ Registro")[0]

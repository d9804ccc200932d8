from ultenor_tui.core.table.bases import Base, gap, in_reach, overlaps

HERO = Base((10, 10), 3)


def test_distance_is_between_edges():
    assert gap(HERO, Base((19, 22), 5)) == 11
    assert gap(HERO, Base((11, 10), 3)) == 0


def test_melee_reaches_one_centimetre():
    assert in_reach(HERO, Base((14, 10), 3))
    assert not in_reach(HERO, Base((14, 11), 3))


def test_touching_is_not_overlapping():
    assert not overlaps(HERO, Base((13, 10), 3))
    assert overlaps(HERO, Base((12, 12), 3))

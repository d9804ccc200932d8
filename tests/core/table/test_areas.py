from tests.core.table.reference import cells_of, with_blocks
from ultenor_tui.core.table.areas import Circle, Cone, Line, shaded, touches
from ultenor_tui.core.table.bases import Base
from ultenor_tui.core.table.terrain import blank_table

OPEN = blank_table(40, 40)


def caught(template, *points, table=OPEN):
    return [at for at in points if touches(table, template, Base(at, 2))]


def test_a_circle_catches_any_part_of_a_base():
    assert caught(Circle((20, 20), 5), (20, 20), (26, 20), (27, 20)) == [(20, 20), (26, 20)]


def test_a_cone_widens_and_spares_its_source():
    cone = Cone((10, 20), (11, 20), 10, degrees=90)
    assert caught(cone, (10, 20), (21, 20), (22, 20), (15, 26), (15, 27), (7, 20)) == [(21, 20), (15, 26)]


def test_a_line_runs_its_length_whatever_it_is_aimed_at():
    ray = Line((20, 30), (20, 29), 10, width=2)
    assert caught(ray, (22, 25), (23, 25), (20, 19), (20, 18), (20, 33)) == [(22, 25), (20, 19)]
    assert shaded(OPEN, ray) == [(y, 19, 21) for y in range(20, 31)]


def test_walls_shelter():
    table = with_blocks(OPEN, "#", (22, 0, 22, 39))
    assert caught(Circle((20, 20), 5), (24, 20), (16, 20), table=table) == [(16, 20)]
    assert max(x for x, _ in cells_of(shaded(table, Circle((20, 20), 5)))) == 22


def test_shading_is_cut_at_the_edge():
    assert shaded(OPEN, Circle((0, 0), 2)) == [(0, 0, 2), (1, 0, 1), (2, 0, 0)]

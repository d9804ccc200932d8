"""What surrounds the picture: the rulers, the legend, and the signs towards those out of the pane."""

from ultenor_tui.commands.verbs.table.drawing import GROUNDS
from ultenor_tui.core.state.state import State
from ultenor_tui.core.table.terrain import FLOOR, Table
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.ui.table.camera import Camera
from ultenor_tui.ui.table.ground import LOOKS
from ultenor_tui.ui.table.picture import PATH, SHADES
from ultenor_tui.ui.table.tokens import CROWD, token_label
from ultenor_tui.ui.text.lines import Line, flowed, strung, width_of
from ultenor_tui.ui.text.voice import Voice

GUTTER = 4
_ROUND_NUMBERS = (5, 10, 20, 25, 50, 100, 250)
_TOKEN_SIGNS: tuple[tuple[str, str, Words], ...] = (
    ("(A)", "heroes", _("heroes")),
    ("(b)", "foes", _("foes")),
    ("{z}", "note", _("hidden")),
    (CROWD, "warning", _("several")),
    (PATH, "path", _("path")),
    (SHADES["reach"], "dim reach", _("one move")),
    (SHADES["reach-far"], "dim reach-far", _("farther")),
    (SHADES["area"], "dim area", _("area")),
)


def rulers(table: Table, camera: Camera) -> tuple[str, dict[int, str]]:
    """Along the top, and by row down the gutter. A number begins in the column that it measures."""
    every = next((step for step in _ROUND_NUMBERS if step >= 3 * camera.scale), _ROUND_NUMBERS[-1])
    top, side = "", {}
    for cm in range(0, max(table.width, table.height), every):
        column, row = camera.spot((cm, cm))
        if cm < table.width and 0 <= column <= camera.columns - len(str(cm)):
            top = top.ljust(GUTTER + column) + str(cm)
        if cm < table.height:
            side[row] = f"{cm:>3} "
    return top, side


def legend(voice: Voice, table: Table, width: int, whole: bool) -> list[Line]:
    """The whole of it, or one line for the ground that this table has."""
    present = [g for g in GROUNDS if whole or (g != FLOOR and any(g in row for row in table.rows))]
    signs = [
        *((*LOOKS[ground], GROUNDS[ground].label) for ground in present),
        *_TOKEN_SIGNS[: None if whole else 2],
    ]
    lines = flowed(([(mark.strip(), ink), (" " + voice(words), "dim")] for mark, ink, words in signs), width)
    return lines if whole else lines[:1]


def signposts(state: State, camera: Camera, width: int) -> Line:
    """Who lies beyond each edge of the pane: their labels, or if those do not fit, how many."""
    beyond: dict[str, list[Line]] = {}
    for who in state.standing():
        if who.at and not camera.shows(spot := camera.spot(who.at)):
            way = "←" if spot[0] < 0 else "→" if spot[0] >= camera.columns else "↑" if spot[1] < 0 else "↓"
            beyond.setdefault(way, []).append([(token_label(who), who.side)])
    named = strung([[(way, "dim"), *strung(labels, (" ", ""))] for way, labels in beyond.items()], (" ", ""))
    counted = strung([[(f"{way}{len(labels)}", "dim")] for way, labels in beyond.items()], (" ", ""))
    return named if width_of(named) <= width else counted

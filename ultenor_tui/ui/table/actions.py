"""What the table adds to the encounter screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ultenor_tui.commands.points import spelled
from ultenor_tui.commands.verbs.moving import GOALS, MOVE, PLACE
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Text, Words, _
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.kinds import Member, OneOf, Whole
from ultenor_tui.ui.encounter.action import Action, Args
from ultenor_tui.ui.modes.menu import Item, Menu
from ultenor_tui.ui.table.areas import LONGEST, SHAPE, Aiming
from ultenor_tui.ui.table.camera import ZOOMS
from ultenor_tui.ui.table.moving import start_moving
from ultenor_tui.ui.table.placing import start_placing
from ultenor_tui.ui.table.pointing import Pointing
from ultenor_tui.ui.table.ruler import Ruler
from ultenor_tui.ui.table.sketching import Sketching, door_line

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_ZOOM = OneOf(*map(str, ZOOMS), Member("fit", _("the whole table"), ("all",)), called="zoom")


def zoom_in(screen: EncounterScreen, args: Args) -> None:
    if args["scale"]:
        screen.board.table.zoom_to(0 if args["scale"] == "fit" else int(args["scale"]))
    else:
        screen.board.table.zoom_by(1)


def zoom_out(screen: EncounterScreen, args: Args) -> None:
    screen.board.table.zoom_by(-1)


def fill_screen(screen: EncounterScreen, args: Args) -> None:
    screen.board.table_alone = not screen.board.table_alone


def fold_away(screen: EncounterScreen, args: Args) -> None:
    board = screen.board
    board.table_folded, board.table_alone = board.shows_table(screen.view), False


def show_legend(screen: EncounterScreen, args: Args) -> None:
    screen.board.table.whole_legend = not screen.board.table.whole_legend


def preview(screen: EncounterScreen, args: Args) -> None:
    screen.as_players = not screen.as_players
    screen.board.table.let_go()


def measure(screen: EncounterScreen, args: Args) -> None:
    ends = args["goals"] or []
    if absent := [end for end in ends if isinstance(end, Combatant) and not end.at]:
        raise Refusal(_("{who} is not on the table.", who=absent[0]))
    _leave_pointing(screen)
    screen.enter(Ruler(screen, ends))


def aim(screen: EncounterScreen, args: Args) -> None:
    _leave_pointing(screen)
    screen.enter(Aiming(screen, args["shape"], args["size"]))


def sketch(screen: EncounterScreen, args: Args) -> None:
    _leave_pointing(screen)
    screen.enter(Sketching(screen))


def offer_tools(screen: EncounterScreen, args: Args) -> None:
    pane, view = screen.board.table, screen.view
    run, edit, table = screen.run, screen.edit, view.state.table
    tools: list[tuple[str, Words, Callable[[str], None], str]] = [
        ("r", _("ruler"), run, "ruler"),
        ("c", _("circle"), run, "area circle"),
        ("v", _("cone"), run, "area cone"),
        ("i", _("line"), run, "area line"),
        ("d", _("draw"), run, "draw"),
        ("o", _("door"), run, door_line(pane, view)),
        ("l", _("label"), edit, f"label {spelled(pane.place(view))} "),
        ("m", _("map"), edit, "map "),
        ("s", _("size"), edit, f"resize {table.width}x{table.height}"),
        ("f", _("the whole table"), run, "zoom fit"),
        ("k", _("legend"), run, "legend"),
    ]
    allowed = [
        Item(key, label, partial(give, line))
        for key, label, give, line in tools
        if screen.vocabulary.find(line.split()[0])
    ]
    screen.enter(Menu(screen, _("Table"), allowed))


def _leave_pointing(screen: EncounterScreen) -> None:
    """The command line can be opened from within a mode, and the pane has room for only one."""
    for mode in [mode for mode in screen.modes if isinstance(mode, Pointing)]:
        mode.close()


def _for_all(name: str, summary: Text, *params: Param, **more: Any) -> Verb:
    return Verb(name, summary, params=params, for_players=True, **more)


ACTIONS = (
    Action(MOVE, pressed=start_moving),
    Action(PLACE, pressed=start_placing),
    Action(
        _for_all(
            "tools", _("The table's tools: ruler, areas, drawing, doors, maps"), key="j", label=_("table")
        ),
        offer_tools,
    ),
    Action(
        _for_all(
            "zoom",
            _("Zoom in, or to so many centimetres a cell"),
            Param("scale", _ZOOM, optional=True),
            key="z",
            example="zoom fit",
        ),
        zoom_in,
    ),
    Action(_for_all("unzoom", _("Zoom out"), key="Z"), zoom_out),
    Action(_for_all("full", _("Give the table the whole screen, or give it back"), key="g"), fill_screen),
    Action(_for_all("grid", _("Fold the table away, or bring it back"), key="G"), fold_away),
    Action(_for_all("legend", _("Show or hide what the table's signs mean")), show_legend),
    Action(
        _for_all("ruler", _("Measure between any two places or combatants"), GOALS, example="ruler Ana 24,6"),
        measure,
    ),
    Action(
        _for_all(
            "area",
            _("Aim a circle, a cone or a line, and act on everyone inside"),
            Param("shape", SHAPE, optional=True, default="circle"),
            Param("size", Whole(1, LONGEST, "cm"), shown="CM", optional=True),
            example="area cone 15",
        ),
        aim,
    ),
    Action(Verb("draw", _("Draw ground, doors and labels with the cursor")), sketch),
    Action(Verb("preview", _("See exactly what the players see"), key="P"), preview),
)

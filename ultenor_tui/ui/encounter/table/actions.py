"""What the table adds to the encounter screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ultenor_tui.commands.routes import MoveArgs
from ultenor_tui.commands.verbs.table.moving import MOVE, PLACE
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Text, Words, _
from ultenor_tui.core.values.arguments import Arguments, word
from ultenor_tui.core.values.kinds import Member, OneOf, Whole
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.table.areas import LONGEST, SHAPE, Aiming
from ultenor_tui.ui.encounter.table.moving import start_moving
from ultenor_tui.ui.encounter.table.placing import start_placing
from ultenor_tui.ui.encounter.table.pointing import Pointing
from ultenor_tui.ui.encounter.table.ruler import Ruler
from ultenor_tui.ui.encounter.table.sketching import Sketching, door_line
from ultenor_tui.ui.table.camera import ZOOMS

_ZOOM = OneOf(*map(str, ZOOMS), Member("fit", _("the whole table"), ("all",)), called="zoom")


class ZoomArgs(Arguments):
    scale = word(_ZOOM, default=None)


def zoom_in(encounter: Encounter, args: ZoomArgs) -> None:
    if args.scale:
        encounter.board.table.zoom_to(0 if args.scale == "fit" else int(args.scale))
    else:
        encounter.board.table.zoom_by(1)


def zoom_out(encounter: Encounter, args: Arguments) -> None:
    encounter.board.table.zoom_by(-1)


def fill_screen(encounter: Encounter, args: Arguments) -> None:
    encounter.board.table_alone = not encounter.board.table_alone


def fold_away(encounter: Encounter, args: Arguments) -> None:
    board = encounter.board
    board.table_folded, board.table_alone = board.shows_table(encounter.view), False


def show_legend(encounter: Encounter, args: Arguments) -> None:
    encounter.board.table.whole_legend = not encounter.board.table.whole_legend


def preview(encounter: Encounter, args: Arguments) -> None:
    encounter.as_players = not encounter.as_players
    encounter.board.table.let_go()


class RulerArgs(Arguments):
    goals = MoveArgs.goals


def measure(encounter: Encounter, args: RulerArgs) -> None:
    ends = args.goals or []
    if absent := [end for end in ends if isinstance(end, Combatant) and not end.at]:
        raise Refusal(_("{who} is not on the table.", who=absent[0]))
    _leave_pointing(encounter)
    encounter.enter(Ruler(encounter, ends))


class AreaArgs(Arguments):
    shape = word(SHAPE, default="circle")
    size = word(Whole(1, LONGEST, "cm"), "CM", default=None)


def aim(encounter: Encounter, args: AreaArgs) -> None:
    _leave_pointing(encounter)
    encounter.enter(Aiming(encounter, args.shape, args.size))


def sketch(encounter: Encounter, args: Arguments) -> None:
    _leave_pointing(encounter)
    encounter.enter(Sketching(encounter))


def offer_tools(encounter: Encounter, args: Arguments) -> None:
    pane, view = encounter.board.table, encounter.view
    run, ask, table = encounter.run, encounter.ask, view.state.table
    tools: list[tuple[str, Words, Callable[[str], None], str]] = [
        ("r", _("ruler"), run, "ruler"),
        ("c", _("circle"), run, "area circle"),
        ("v", _("cone"), run, "area cone"),
        ("i", _("line"), run, "area line"),
        ("d", _("draw"), run, "draw"),
        ("o", _("door"), run, door_line(pane, view)),
        ("l", _("label"), ask, Command("label", pane.place(view)).unfinished),
        ("m", _("map"), ask, "map "),
        ("s", _("size"), ask, Command("resize").then(f"{table.width}x{table.height}").line),
        ("f", _("the whole table"), run, "zoom fit"),
        ("k", _("legend"), run, "legend"),
    ]
    allowed = [
        Item(key, label, partial(give, line))
        for key, label, give, line in tools
        if encounter.vocabulary.find(line.split()[0])
    ]
    encounter.enter(Menu(encounter, _("Table"), allowed))


def _leave_pointing(encounter: Encounter) -> None:
    """The command line can be opened from within a gesture, and the pane has room for only one."""
    for gesture in [gesture for gesture in encounter.gestures if isinstance(gesture, Pointing)]:
        gesture.close()


def _for_all(name: str, summary: Text, arguments: type[Arguments] = Arguments, **more: Any) -> Verb:
    return Verb(name, summary, arguments=arguments, for_players=True, **more)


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
            ZoomArgs,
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
        _for_all(
            "ruler", _("Measure between any two places or combatants"), RulerArgs, example="ruler Ana 24,6"
        ),
        measure,
    ),
    Action(
        _for_all(
            "area",
            _("Aim a circle, a cone or a line, and act on everyone inside"),
            AreaArgs,
            example="area cone 15",
        ),
        aim,
    ),
    Action(Verb("draw", _("Draw ground, doors and labels with the cursor")), sketch),
    Action(Verb("preview", _("See exactly what the players see"), key="P"), preview),
)

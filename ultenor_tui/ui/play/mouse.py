"""What a click or a drag means on the encounter screen. It does only what keys can do too."""

from math import dist

from ultenor_tui.commands.points import shown_place
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command, naming
from ultenor_tui.core.rules.placement import base_size
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.words import _
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.forms.form import Form
from ultenor_tui.ui.encounter.panels.log import show_log
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.encounter.table.moving import Moving
from ultenor_tui.ui.encounter.table.placing import Placing
from ultenor_tui.ui.encounter.table.pointing import Pointing


def click_combatant(encounter: Encounter, who_id: int, is_double: bool) -> None:
    who, gesture = encounter.view.state.combatants.get(who_id), encounter.gesture
    if who is None:
        return
    if isinstance(gesture, (Picker, Form)):
        gesture.click(who)
    elif isinstance(gesture, Pointing) and who.at:
        gesture.click(who.at, who)
    elif isinstance(gesture, CommandLine):
        gesture.add_word(naming(who))
    elif gesture is None and is_double and encounter.board.focus == who.id:
        encounter.run(Command("sheet", who).line)
    elif gesture is None:
        encounter.board.look_at(who)


def click_place(encounter: Encounter, point: Point, who_id: int | None, is_double: bool) -> None:
    gesture = encounter.gesture
    if who_id is not None:
        click_combatant(encounter, who_id, is_double)
    elif isinstance(gesture, Pointing):
        gesture.click(point, None)
    elif isinstance(gesture, CommandLine):
        gesture.add_word(encounter.voice(shown_place(point)))
    elif gesture is None:
        encounter.board.table.cursor = point


def drag_token(encounter: Encounter, who_id: int, point: Point, is_dropped: bool) -> None:
    """In its turn a combatant moves by the rules. At other times the narrator puts it down anywhere."""
    who = encounter.view.state.combatants.get(who_id)
    if who and encounter.gesture is None:
        _pick_up(encounter, who)
    gesture = encounter.gesture
    if not (who and isinstance(gesture, (Moving, Placing)) and gesture.carries(who)):
        return
    gesture.drag_to(point)
    if is_dropped and _is_within_base(who, point):
        gesture.close()
    elif is_dropped:
        gesture.press("enter")


def click_step(encounter: Encounter, number: int) -> None:
    if encounter.gesture is None:
        show_log(encounter, number)


def _pick_up(encounter: Encounter, who: Combatant) -> None:
    table, is_acting = encounter.board.table, who in encounter.actors(as_group=True)
    if not (encounter.seat.narrates or (is_acting and encounter.seat_view.in_turn())):
        raise Refusal(_("You can move only your own, in their turn."))
    # The table must not scroll under the pointer.
    with table.held_still():
        encounter.as_players = False
        encounter.enter(Moving(encounter, [who]) if is_acting else Placing(encounter, [who]))


def _is_within_base(who: Combatant, point: Point) -> bool:
    """A click that slipped is no move."""
    return who.at is not None and dist(who.at, point) <= base_size(who) / 2

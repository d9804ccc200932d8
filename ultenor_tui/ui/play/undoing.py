"""Undo and redo from inside a panel, a menu, a picker or a question."""

from ultenor_tui.core.text.words import _
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.questions import AskingDice, open_prompts


def is_undoing(encounter: Encounter, key: str) -> bool:
    """Whether the key undoes or redoes in spite of the gesture that has the keys."""
    gesture, action = encounter.gesture, encounter.keymap.by_key.get(key)
    if not (gesture and action and action.name in ("undo", "redo")) or gesture.keeps(key):
        return False
    is_blank_roll = isinstance(gesture, AskingDice) and not (gesture.typing and gesture.typing.text)
    return is_blank_roll or not gesture.edits(key)


def undo_from_within(encounter: Encounter, key: str) -> None:
    """A command of one's own that waits for an answer is the last thing done, so it is what goes."""
    verb, seat_view = encounter.keymap.by_key[key].name, encounter.seat_view
    waiting = next((each.pending for each in open_prompts(encounter)), None)
    if verb == "undo" and waiting and waiting.seat is encounter.seat:
        seat_view.give_up(waiting)
        encounter.tell(_("Undone: {line}", line=waiting.line))
    else:
        encounter.run(verb)
    # A panel is built afresh. Any other gesture was begun on what has just changed.
    for gesture in encounter.gestures[::-1]:
        if not isinstance(gesture, PanelDialog):
            gesture.close()

"""Keys that answer all that is left of an action's questions, as so many presses of Enter would."""

from ultenor_tui.core.text.words import Words, _
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.questions import Asking, AskingChoice, AskingDice, put_next_question

_ACCEPT_ALL = " "


def hurrying_keys(encounter: Encounter) -> dict[str, Words]:
    """Those that work at the present question, with what each does."""
    prompt, keys = encounter.gesture, dict[str, Words]()
    if not (encounter.seat.narrates and isinstance(prompt, Asking) and prompt.pending.call.verb.acts):
        return {}
    if _has_a_proposal(prompt):
        keys[_ACCEPT_ALL] = _("accept all")
    if (keys or _has_a_number(prompt)) and encounter.view.state.fighting and not encounter.acting:
        keys[encounter.keymap.key_of("next")] = _("accept, next turn")
    return {key: label for key, label in keys.items() if key and not prompt.keeps(key)}


def hurry(encounter: Encounter, key: str) -> None:
    """It stops at real dice and at whatever Enter would not answer, and then the turn does not pass."""
    first = prompt = encounter.gesture
    assert isinstance(first, Asking)
    while isinstance(prompt, Asking) and prompt.pending is first.pending:
        if prompt is not first and not _has_a_proposal(prompt):
            return
        prompt.press("enter")
        put_next_question(encounter)
        prompt = encounter.gesture
    if key != _ACCEPT_ALL and prompt is None and not encounter.runner.pending:
        encounter.run("next")


def _has_a_proposal(prompt: Asking) -> bool:
    return isinstance(prompt, AskingChoice) and prompt.lit is not None


def _has_a_number(prompt: Asking) -> bool:
    return isinstance(prompt, AskingDice) and prompt.typing is not None and prompt.typing.text[-1:].isdigit()

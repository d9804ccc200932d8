"""Which keys the bar at the bottom lists: those of most use just now come first."""

from collections.abc import Iterator

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.ui.encounter.due_now import is_after_fight
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.keymap import POWERS, KeyedAction, local_name
from ultenor_tui.ui.encounter.powers.listing import has_any
from ultenor_tui.ui.text.voice import Hint

_WITH_NOBODY = ("add", "library", "screen-options", "dice", "tools", "undo", "quit")
_BEFORE_A_FIGHT = ("add", "start", "ambush", "place", "sheet", "library", "screen-options", "dice", "undo")
_AFTER_A_FIGHT = ("encounter", "heal", "undo")
_IN_A_FIGHT = ("next", "attack", "move")
_ALWAYS = ("damage", "effect", "undo", "log", "sheet", "add", "heal")
_ONLY_IN_A_FIGHT = (*_IN_A_FIGHT, "end", "act")
_ONLY_WHEN_TIMELY = ("due", "screen-due", "by", "memos", "talk", "help")


def bar_hints(encounter: Encounter) -> list[Hint]:
    keyed = {each.name: each for each in encounter.keymap.bindings if each.key}
    if has_any(encounter) and (powers := keyed.get(POWERS)):
        keyed = {name: each for name, each in keyed.items() if each.key != powers.key or each is powers}
    else:
        keyed.pop(POWERS, None)
    return [
        (keyed[name].key, _label(encounter, keyed[name]))
        for name in dict.fromkeys(_names(encounter))
        if name in keyed
    ]


def occasions(encounter: Encounter) -> list[KeyedAction]:
    """The game's own one-key commands that its rules would accept now, such as sounding an alarm."""
    plain = _plain_verbs(encounter)
    return [
        each
        for each in encounter.keymap.bindings
        if each.verb in plain and _is_accepted(encounter, each.name)
    ]


def _plain_verbs(encounter: Encounter) -> list[Verb]:
    return [verb for verb in encounter.runner.game.verbs if verb.key and not (verb.params or verb.acts)]


def _names(encounter: Encounter) -> Iterator[str]:
    state = encounter.view.state
    if not encounter.seat.narrates:
        yield "talk"
    if not state.combatants:
        yield from _WITH_NOBODY
        return
    if state.fighting:
        yield from (*_IN_A_FIGHT, POWERS)
    yield from _timely(encounter)
    if state.phase == "ended":
        yield from (f"screen-{panel.id}" for panel in encounter.runner.game.panels if panel.label_after_fight)
    if not state.fighting:
        yield from _AFTER_A_FIGHT if state.phase == "ended" else _BEFORE_A_FIGHT
    yield from (each.name for each in occasions(encounter))
    yield from (f"screen-{panel.id}" for panel in encounter.runner.game.panels if panel.label)
    yield from _ALWAYS
    left_out = (*_ONLY_WHEN_TIMELY, *(("start", "ambush") if state.fighting else _ONLY_IN_A_FIGHT))
    left_out += tuple(verb.name for verb in _plain_verbs(encounter))
    yield from (each.name for each in encounter.keymap.bindings if each.label and each.name not in left_out)


def _timely(encounter: Encounter) -> Iterator[str]:
    state, owed = encounter.view.state, encounter.view.pressing
    if state.fighting and _is_decided(state):
        yield "end"
    if owed or is_after_fight(encounter):
        yield "due"
    if len(owed) > 1:
        yield "screen-due"
    if encounter.runner.seats:
        yield "talk"
    if state.memos and not state.fighting:
        yield "memos"
    if state.current and state.current.group is not None:
        yield "by"


def _is_decided(state: State) -> bool:
    return not {"heroes", "foes"} <= {who.side for who in state.combatants.values() if not who.out}


def _is_accepted(encounter: Encounter, line: str) -> bool:
    try:
        encounter.runner.preview(line, encounter.seat)
    except Refusal:
        return False
    return True


def _label(encounter: Encounter, binding: KeyedAction) -> Words:
    if binding.name == "due" and is_after_fight(encounter) and not encounter.view.owed_rolls:
        return _("after the fight")
    if binding.panel and binding.panel.label_after_fight and encounter.view.state.phase == "ended":
        return binding.panel.label_after_fight
    return binding.label or (local_name(binding.verb, encounter.voice.language) if binding.verb else "")

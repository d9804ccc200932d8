"""The encounter's entries in the command palette, each with why it cannot be done now."""

from collections.abc import Iterator
from functools import partial

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import positional
from ultenor_tui.core.errors import Ambiguous, Malformed, Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.ui.controller import PaletteEntry
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.keymap import local_name
from ultenor_tui.ui.encounter.parameters import begin

_USE_FILES = ("map", "house", "keep", "keep-encounter", "keep-party", "invite", "assign", "revoke")
_MOST_TRIED = 8
"""Targets, before the palette stops looking for one that would do."""


def commands_of(encounter: Encounter) -> Iterator[PaletteEntry]:
    for keyed in encounter.keymap.bindings:
        action, verb = encounter.actions.get(keyed.name), keyed.verb
        if not encounter.viewer.is_local and verb and _acts_on_the_server(action, verb):
            continue
        typed = local_name(verb, encounter.voice.language) if verb else ""
        obstacle = action.obstacle(encounter) if action and action.obstacle else None
        obstacle = obstacle or (_obstacle(encounter, verb) if verb else None)
        yield PaletteEntry(keyed.summary, keyed.key, partial(begin, encounter, keyed), typed, obstacle or "")


def _obstacle(encounter: Encounter, verb: Verb) -> Text | None:
    view, timeline = encounter.view, encounter.runner.save.timeline
    required = [param for param in positional(verb) if not param.optional]
    needs_someone = bool(required) and isinstance(required[0].kind, Who)
    if (verb.acts or needs_someone) and not view.lineup:
        return _("Nobody is here yet.")
    if verb.name == "undo" and not timeline.steps:
        return _("There is nothing to undo.")
    if verb.name == "redo" and not timeline.undone:
        return _("There is nothing to redo.")
    if (
        verb.rule is None
        or verb.name == "move"
        or (verb.acts and encounter.seat.narrates and not encounter.actors())
    ):
        return None
    if not required:
        return _refusal_of(encounter, verb.name)
    if not (needs_someone and len(required) == 1):
        return None
    actors = encounter.actors() if verb.acts else []
    targets = (
        encounter.targets.for_actors(view, actors) if actors else encounter.targets.for_verb(view, verb, None)
    )
    first = None
    for who in targets[:_MOST_TRIED]:
        if (reason := _refusal_of(encounter, Command(verb.name, who).line)) is None:
            return None
        first = first or reason
    return first


def _refusal_of(encounter: Encounter, line: str) -> Text | None:
    """A line that only lacks something is no obstacle: the action asks for the rest."""
    try:
        encounter.runner.preview(encounter.with_actors(line), encounter.seat)
    except (Malformed, Ambiguous):
        return None
    except Refusal as refusal:
        return refusal.reason
    return None


def _acts_on_the_server(action: Action | None, verb: Verb) -> bool:
    return bool(action and action.is_local) or verb.name in _USE_FILES

"""What a verb's key does: it asks for just what the verb cannot do without."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.commands.names import Who, Whom
from ultenor_tui.commands.params import positional
from ultenor_tui.core.panels import naming
from ultenor_tui.core.state import Combatant
from ultenor_tui.core.verbs import Verb
from ultenor_tui.ui.encounter.picker import Picker, targets_for

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


def ask_for_parameters(screen: EncounterScreen, verb: Verb) -> None:
    required = [param for param in positional(verb) if not param.optional]
    if required and isinstance(required[0].kind, Who):
        _pick_first(screen, verb, needs_more=len(required) > 1 or verb.fields is not None)
    elif required or verb.fields:
        screen.edit(verb.name + " ")
    else:
        screen.run(screen.with_actors(verb.name, as_group=verb.acts))


def _pick_first(screen: EncounterScreen, verb: Verb, needs_more: bool) -> None:
    def line_for(whom: list[Combatant]) -> str:
        line = f"{verb.name} {naming(*whom)}"
        return line if needs_more else screen.with_actors(line, as_group=verb.acts)

    def go_on(whom: list[Combatant]) -> None:
        if needs_more:
            screen.edit(line_for(whom) + " ")
        else:
            screen.run(line_for(whom))

    many = isinstance(positional(verb)[0].kind, Whom)
    previewed = line_for if verb.acts and not needs_more else None
    screen.enter(
        Picker(screen, verb.label or verb.summary, go_on, many, _candidates(screen, verb), previewed)
    )


def _candidates(screen: EncounterScreen, verb: Verb) -> list[Combatant]:
    """The likeliest first, since Enter takes that one."""
    view, actors = screen.view, screen.actors()
    if verb.acts and actors:
        return targets_for(actors[0], view.lineup)
    first = screen.board.in_focus(view)
    likely = {"resume": _is_waiting, "reveal": _is_hidden, "rally": _is_out, "clear": _has_effects}.get(
        verb.name
    )
    return sorted(view.lineup, key=lambda who: (bool(likely and not likely(who)), who is not first))


def _is_waiting(who: Combatant) -> bool:
    return who.delay == "waiting"


def _is_hidden(who: Combatant) -> bool:
    return who.hidden


def _is_out(who: Combatant) -> bool:
    return bool(who.out)


def _has_effects(who: Combatant) -> bool:
    return bool(who.effects)

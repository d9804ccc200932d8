"""What a verb's key does: it asks for just what the verb cannot do without."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ultenor_tui.commands.names import Who, Whom
from ultenor_tui.commands.params import positional
from ultenor_tui.core.rules.command import naming
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import _
from ultenor_tui.ui.encounter.crowds import Crowd, numbered_crowds
from ultenor_tui.ui.encounter.picker import Picker

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


def ask_for_parameters(screen: EncounterScreen, verb: Verb) -> None:
    required = [param for param in positional(verb) if not param.optional]
    if verb.acts and screen.seat.narrates and not screen.actors():
        pick_actors(screen, then=partial(ask_for_parameters, screen, verb))
    elif required and isinstance(required[0].kind, Who):
        _pick_first(screen, verb, required[0].kind, needs_more=len(required) > 1 or verb.fields is not None)
    elif required or verb.fields:
        screen.edit(verb.name + " ")
    else:
        screen.run(screen.with_actors(verb.name, as_group=verb.acts))


def pick_actors(screen: EncounterScreen, then: Callable[[], object] | None = None) -> None:
    def chosen(whom: list[Combatant]) -> None:
        screen.acting = [who.id for who in whom]
        if then:
            then()

    state = screen.view.state
    candidates = sorted(screen.view.lineup, key=lambda who: (bool(who.out), not state.has_turn(who)))
    crowds = _rest_of_group(screen) | numbered_crowds(state)
    screen.enter(Picker(screen, _("Who acts"), chosen, many=True, candidates=candidates, crowds=crowds))


def _rest_of_group(screen: EncounterScreen) -> dict[str, Crowd]:
    """Those of the group whose turn it is who have done the least, once part of it has acted."""
    state = screen.view.state
    group = [who for who in state.group_of(state.current) if not who.out] if state.current else []
    least = min((who.actions_used for who in group), default=0)
    rest = [who for who in group if who.actions_used == least]
    return {"0": Crowd(_("the rest"), rest)} if len(rest) < len(group) else {}


def _pick_first(screen: EncounterScreen, verb: Verb, kind: Who[Any], needs_more: bool) -> None:
    view, actors = screen.view, screen.actors(as_group=True) if verb.acts else []

    def line_for(whom: list[Combatant]) -> str:
        line = f"{verb.name} {naming(*whom)}"
        return line if needs_more else screen.with_actors(line, as_group=verb.acts)

    def go_on(whom: list[Combatant]) -> None:
        screen.targets.remember(whom, actors)
        if needs_more:
            screen.edit(line_for(whom) + " ")
        else:
            screen.run(line_for(whom))

    if actors:
        candidates = screen.targets.for_actors(view, actors)
    else:
        candidates = screen.targets.for_verb(view, verb, screen.board.in_focus(view))
    many = isinstance(kind, Whom)
    crowds = numbered_crowds(view.state, kind.standing, actors) if isinstance(kind, Whom) else {}
    previewed = line_for if verb.acts and not needs_more else None
    screen.enter(Picker(screen, verb.label or verb.summary, go_on, many, candidates, previewed, crowds))

"""What a verb's key does: it asks for just what the verb cannot do without."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ultenor_tui.commands.names import Who, Whom
from ultenor_tui.commands.params import positional
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import _
from ultenor_tui.ui.encounter.crowds import Crowd, numbered_crowds
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.keymap import KeyedAction
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.encounter.table.moving import is_a_stride, start_moving


def begin(encounter: Encounter, keyed: KeyedAction) -> None:
    """Does what the action's key does."""
    action = encounter.actions.get(keyed.name)
    if keyed.panel:
        encounter.show_panel(keyed.panel)
    elif action and action.pressed:
        action.pressed(encounter)
    elif is_a_stride(encounter, keyed.name):
        start_moving(encounter, keyed.name)
    elif keyed.verb:
        ask_for_parameters(encounter, keyed.verb)


def ask_for_parameters(encounter: Encounter, verb: Verb) -> None:
    required = [param for param in positional(verb) if not param.optional]
    if verb.acts and encounter.seat.narrates and not encounter.actors():
        pick_actors(encounter, then=partial(ask_for_parameters, encounter, verb))
    elif required and isinstance(required[0].kind, Who):
        needs_more = len(required) > 1 or verb.fields is not None or verb.has_form
        _pick_first(encounter, verb, required[0].kind, needs_more)
    elif required or verb.fields or verb.has_form:
        encounter.ask(verb.name + " ")
    else:
        encounter.run(encounter.with_actors(verb.name, as_group=verb.acts))


def pick_actors(encounter: Encounter, then: Callable[[], object] | None = None) -> None:
    def chosen(whom: list[Combatant]) -> None:
        encounter.acting = [who.id for who in whom]
        encounter.acts_once = state.current is not None and not any(map(state.has_turn, whom))
        if then:
            then()

    state = encounter.view.state
    candidates = sorted(encounter.view.lineup, key=lambda who: (bool(who.out), not state.has_turn(who)))
    crowds = _rest_of_group(encounter) | numbered_crowds(state)
    encounter.enter(Picker(encounter, _("Who acts"), chosen, many=True, candidates=candidates, crowds=crowds))


def _rest_of_group(encounter: Encounter) -> dict[str, Crowd]:
    """Those of the group whose turn it is who have done the least, once part of it has acted."""
    state = encounter.view.state
    group = [who for who in state.group_of(state.current) if not who.out] if state.current else []
    least = min((who.actions_used for who in group), default=0)
    rest = [who for who in group if who.actions_used == least]
    return {"0": Crowd(_("the rest"), rest)} if len(rest) < len(group) else {}


def _pick_first(encounter: Encounter, verb: Verb, kind: Who[Any], needs_more: bool) -> None:
    view, actors = encounter.view, encounter.actors(as_group=True) if verb.acts else []

    def line_for(whom: list[Combatant]) -> str:
        line = Command(verb.name, whom).line
        return line if needs_more else encounter.with_actors(line, as_group=verb.acts)

    def go_on(whom: list[Combatant]) -> None:
        encounter.targets.remember(whom, actors)
        if needs_more:
            encounter.ask(line_for(whom) + " ")
        else:
            encounter.run(line_for(whom))

    is_for_own = encounter.seat.role == "player" and verb.rule is not None and not verb.acts
    if actors:
        candidates = encounter.targets.for_actors(view, actors)
    elif is_for_own:
        candidates = encounter.seat_view.own()
    else:
        candidates = encounter.targets.for_verb(view, verb, encounter.board.in_focus(view))
    many = isinstance(kind, Whom)
    crowds = (
        numbered_crowds(view.state, kind.standing, actors)
        if isinstance(kind, Whom) and not is_for_own
        else {}
    )
    previewed = line_for if verb.acts and not needs_more else None
    encounter.enter(Picker(encounter, verb.label or verb.summary, go_on, many, candidates, previewed, crowds))

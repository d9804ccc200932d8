"""How far a move can go, and the way that it would take, by what the players know of the table."""

from contextlib import suppress
from functools import partial
from itertools import dropwhile
from math import inf
from typing import NamedTuple

from ultenor_tui.commands.routes import Goal, closed_up, plan, worth_measuring
from ultenor_tui.commands.verbs.table.moving import enemies_left
from ultenor_tui.core.rules.ruleset import Stride
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.bases import HAIR
from ultenor_tui.core.table.path_search import Route
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.table.work import GLANCE, TooMuchWork, limited_to
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.views.view import View
from ultenor_tui.runner.deliberation import Deliberation
from ultenor_tui.serve.web.messages import Shade
from ultenor_tui.ui.table.reachable import Reachable
from ultenor_tui.ui.table.readout import length

FARTHEST = 200
"""Centimetres, past which no way is drawn."""


class Way(NamedTuple):
    verb: str
    """That of the shortest stride that is long enough."""
    path: list[Point]
    facts: list[Words]


class Moves:
    """The reach is worked out once, however many places are then tried."""

    def __init__(self) -> None:
        self._shading: tuple[object, Deliberation[list[Shade]]] | None = None

    def shades(self, view: View, who: Combatant, verb: Verb) -> list[Shade]:
        """Raises `SetAside` while a wide reach is worked out. It is then to be asked again."""
        wanted = (view, who.id, verb.name)
        if not self._shading or self._shading[0] != wanted:
            work = partial(_shades, view.state, who, _strides(view, who, verb))
            self._shading = wanted, Deliberation(view.state, work)
        return self._shading[1].promptly()

    def way(self, view: View, who: Combatant, verb: Verb, goals: list[Goal]) -> Way:
        """With no path if there is none, and the rules then say why; or if it is too slow to find."""
        state, game, strides = view.state, view.game, _strides(view, who, verb)
        longest = max((each.length for each in strides), default=inf)
        is_placed = all(goal.at for goal in goals if isinstance(goal, Combatant))
        route = None
        with suppress(TooMuchWork), limited_to(GLANCE):
            route = plan(state, who, goals, min(worth_measuring(longest), FARTHEST)) if is_placed else None
        stride = next((each for each in strides if route and route.cost <= each.length + HAIR), None)
        if route is None:
            return Way(verb.name, [], [])
        if stride and isinstance(goals[-1], Combatant):
            route = closed_up(state, who, goals[-1], route, stride.length)
        facts = [length(game, route.cost)]
        if stride:
            facts.append(_("{stride}, up to {most}", stride=stride.label, most=length(game, stride.length)))
        if left := enemies_left(state, who, route):
            facts.append(_("leaves the reach of {who}", who=left))
        taken = stride or next(reversed(strides), None)
        return Way(taken.verb if taken else verb.name, list(route.points), facts)


def _shades(state: State, who: Combatant, strides: tuple[Stride, ...]) -> list[Shade]:
    if not who.at:
        return []
    reachable = Reachable(state, who, strides, Route((who.at,), 0))
    while reachable.fill_in():
        pass
    return [Shade(each.ink, list(each.spans)) for each in reachable.shades]


def _strides(view: View, who: Combatant, verb: Verb) -> tuple[Stride, ...]:
    """The verb's own, and those that are longer."""
    strides = view.strides(who)
    return tuple(dropwhile(lambda each: each.verb != verb.name, strides)) or strides

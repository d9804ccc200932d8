"""Moving by the cursor, with all that can be reached shaded."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import dropwhile
from math import inf

from msgspec.structs import replace

from ultenor_tui.commands.points import shown_place
from ultenor_tui.commands.routes import Goal, as_far_as, closed_up, fits, plan, worth_measuring
from ultenor_tui.commands.verbs.table.moving import enemies_left
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.placement import distance, is_measured
from ultenor_tui.core.rules.ruleset import Stride
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.bases import MELEE_REACH
from ultenor_tui.core.table.path_search import Route
from ultenor_tui.core.table.terrain import UNKNOWN, Point
from ultenor_tui.core.table.work import GLANCE, TooMuchWork, limited_to
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.table.pointing import STEP_HINT, ZOOM_HINT, Pointing
from ultenor_tui.ui.table.reachable import Reachable
from ultenor_tui.ui.table.readout import about_nearest_enemy, about_target, length
from ultenor_tui.ui.table.viewport import Overlay
from ultenor_tui.ui.text.voice import Hint

_SLACK = 1e-6


def is_a_stride(encounter: Encounter, verb: str) -> bool:
    """Whether the verb is one of the game's ways to move, such as an advance."""
    return any(each.verb == verb for who in _movers(encounter)[:1] for each in encounter.view.strides(who))


def _movers(encounter: Encounter) -> list[Combatant]:
    in_focus = encounter.board.in_focus(encounter.view)
    return encounter.actors(as_group=True) or ([in_focus] if in_focus else [])


def _stride(strides: Sequence[Stride], route: Route | None) -> Stride | None:
    """The shortest that is long enough."""
    return next((each for each in strides if route and route.cost <= each.length + _SLACK), None)


def start_moving(encounter: Encounter, verb: str = "move") -> None:
    encounter.as_players = False
    movers = _movers(encounter)
    placed = [who for who in movers if who.at and (encounter.seat.narrates or encounter.seat.owns(who.name))]
    if placed and (is_measured(encounter.view.state) or encounter.board.shows_table(encounter.view)):
        encounter.enter(Moving(encounter, placed, verb))
    else:
        encounter.run(encounter.with_actors(verb, as_group=True))


class Moving(Pointing):
    """With several movers, the shading and the path are those of the first."""

    def __init__(self, encounter: Encounter, movers: list[Combatant], verb: str = "move") -> None:
        """`verb` is that of the shortest stride that may be taken."""
        super().__init__(encounter)
        self._group, self._verb = movers, verb
        self._choose(movers)

    def use(self, key: str) -> bool:
        member = next((who for who in self._group if key.isupper() and who.label == key.lower()), None)
        if not self._catch_up():
            self.close()
        elif key == "enter":
            self._finish(self.owner.run, must_move=True)
        elif key == ":":
            self._finish(lambda line: self.owner.edit(line + " "))
        elif key == " ":
            self._pin()
        elif key == "backspace" and self._waypoints:
            self.go_to(self._pinned.pop().points[-1])
            self._survey()
        elif key == "end":
            self._draw_back()
        elif member and len(self._group) > 1:
            self._choose([member])
        else:
            return False
        return True

    def carries(self, who: Combatant) -> bool:
        return any(each.id == who.id for each in self._movers)

    def overlay(self, view: View) -> Overlay:
        if not self._catch_up():
            return Overlay()
        route, so_far = self._shown_route(), self._reachable.so_far
        is_too_far = route is None or (self._strides and not _stride(self._strides, route))
        whole = route.points if route else (so_far.points[-1], self.cursor)
        return Overlay(
            self._reachable.shades,
            so_far.points if is_too_far else whole,
            whole if is_too_far else (),
            self._waypoints,
            marked=frozenset(who.id for who in self._movers if len(self._group) > 1),
            status=self._prospect(whole[-1]),
        )

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        hints: list[Hint] = [("enter", _("go")), ("a-z", _("up to"))]
        hints += [("A-Z", _("one alone"))] if len(self._group) > 1 else []
        hints += [(" ", _("waypoint")), ("end", _("farthest")), STEP_HINT, ZOOM_HINT]
        title = self._who.name + (f" +{len(self._movers) - 1}" if self._movers[1:] else "")
        return title, self._verdict() if self._catch_up() else [], hints

    @property
    def _waypoints(self) -> list[Point]:
        return [each.points[-1] for each in self._pinned]

    def _choose(self, movers: list[Combatant]) -> None:
        self._movers, self._who, self.named = movers, movers[0], None
        self._pinned: list[Route] = []
        """The whole way as far as each waypoint."""
        self._surveyed: View | None = None
        if self._catch_up():
            self.pane.point_at(self.start, *self._worth_seeing())

    def _worth_seeing(self) -> list[Point]:
        """The enemies within its longest stride, the nearest first, and then the rim of its shortest."""
        lengths = [min(each.length, 100) for each in self._strides] or [0]
        (x, y), near = self.start, int(lengths[0])
        enemies = [
            (distance(self._who, foe) or 0, foe.at) for foe in self.view.state.enemies(self._who) if foe.at
        ]
        within = [at for apart, at in sorted(enemies) if apart <= lengths[-1] + MELEE_REACH]
        return [*within, (x, y - near), (x, y + near), (x - near, y), (x + near, y)]

    def _catch_up(self) -> bool:
        """Someone else may have changed the encounter meanwhile. Says whether there is still a mover."""
        who = self.view.state.combatants.get(self._who.id)
        if who is None or who.at is None:
            return False
        if self._surveyed is not self.view:
            self._who, self.start, self._pinned = who, who.at, []
            strides = self.view.strides(who)
            self._strides = tuple(dropwhile(lambda each: each.verb != self._verb, strides)) or strides
            self._survey()
        return True

    def _survey(self) -> None:
        state, self._surveyed = self.view.state, self.view
        so_far = self._pinned[-1] if self._pinned else Route((self.start,), 0)
        self._reachable = reachable = Reachable(state, self._who, self._strides, so_far)
        self._planned: dict[int, Route | None] = {}
        self._too_far: Goal | None = None

        def fill_in() -> None:
            shades = reachable.shades
            if reachable is self._reachable and self in self.owner.gestures and reachable.fill_in():
                self.owner.host.later(0, fill_in, redraw=False)
            if reachable.shades is not shades:
                self._too_far = None
                self.owner.host.redraw()

        self.owner.host.later(0, fill_in, redraw=False)

    def _goal(self) -> Goal:
        other = self.view.state.combatants.get(self.named or 0)
        return other if other and other.at and other.id != self._who.id else self.cursor

    def _shown_route(self) -> Route | None:
        """It is asked for at every frame, so a long search is left to Enter or to the shading."""
        if self._too_far != (goal := self._goal()):
            with suppress(TooMuchWork), limited_to(GLANCE):
                return self._search()()
        self._too_far = goal
        return None

    def _search(self) -> Callable[[], Route | None]:
        """For the way to the goal as things stand now, so that it may be carried out on another thread."""
        state, who, goal, waypoints = self.view.state, self._who, self._goal(), self._waypoints
        strides, planned = self._strides, self._planned
        if not isinstance(goal, Combatant):
            return partial(self._reachable.route, goal)

        def up_to_them() -> Route | None:
            if goal.id not in planned:
                route = plan(
                    state, who, [*waypoints, goal], worth_measuring(strides[0].length if strides else inf)
                )
                if route and (stride := _stride(strides, route)):
                    route = closed_up(state, who, goal, route, stride.length)
                planned[goal.id] = route
            return planned[goal.id]

        return up_to_them

    def _prospect(self, end: Point) -> list[Cell]:
        """How it would stand from there towards whom it goes up to, or else the nearest enemy."""
        there, goal = replace(self._who, at=end), self._goal()
        if isinstance(goal, Combatant):
            return (
                about_target(self.view, there, goal) if self._shown_route() else [Cell(goal.name, goal.side)]
            )
        return about_nearest_enemy(self.view, there)

    def _verdict(self) -> list[Cell]:
        state, game, route, goal = self.view.state, self.view.game, self._shown_route(), self._goal()
        if route and not route.cost and not isinstance(goal, Combatant):
            return [Cell(joined(each.label, length(game, each.length), by=" ")) for each in self._strides]
        cells = [Cell(goal.name, goal.side) if isinstance(goal, Combatant) else Cell(shown_place(goal))]
        cells += [Cell(length(game, route.cost), "strong")] if route else []
        if not isinstance(goal, Combatant) and not fits(state, self._who, goal):
            is_unseen = state.table.ground(goal) == UNKNOWN
            cells.append(Cell(_("unseen") if is_unseen else _("no room"), "bad"))
        elif self._too_far == goal:
            cells.append(Cell(_("too far to work out at a glance"), "warning"))
        elif stride := _stride(self._strides, route):
            words = _("{stride}, up to {most}", stride=stride.label, most=length(game, stride.length))
            cells.append(Cell(words, "good" if stride is self._strides[0] else "warning"))
        elif self._strides:
            cells.append(Cell(_("no way within {most}", most=length(game, self._strides[-1].length)), "bad"))
        if route and (left := enemies_left(state, self._who, route)):
            cells.append(Cell(_("leaves the reach of {who}", who=left), "warning"))
        return cells

    def _finish(self, use_line: Callable[[str], object], must_move: bool = False) -> None:
        goal, state, strides = self._goal(), self.view.state, self._strides
        places = [*self._waypoints, goal] if self._waypoints or goal != self.start else []
        is_usual = [who.id for who in self._movers] == [state.active] and not self.owner.acting

        def write(route: Route | None) -> None:
            if must_move and route and not route.cost and len(self._movers) == 1 and is_measured(state):
                raise Refusal(_("{who} is there already.", who=self._who))
            stride = _stride(strides, route) or next(reversed(strides), None)
            verb = stride.verb if stride and (is_measured(state) or route) else self._verb
            if self in self.owner.gestures:
                self.close_with(use_line, Command(verb, *places, by=None if is_usual else self._movers).line)

        self.owner.work_out(self._search(), write)

    def _pin(self) -> None:
        state, who, waypoints, search = self.view.state, self._who, self._waypoints, self._search()

        def as_it_would_go() -> Route | None:
            route = search()
            return route and plan(state, who, [*waypoints, route.points[-1]], inf)

        def pin(route: Route | None) -> None:
            if route is None:
                raise Refusal(_("A waypoint must be within reach."))
            if self._is_still_at(state) and route.points[-1] != self._reachable.so_far.points[-1]:
                self._pinned.append(route)
                self.go_to(route.points[-1])
                self._survey()

        self.owner.work_out(as_it_would_go, pin)

    def _draw_back(self) -> None:
        """Along the way to the cursor, as far as the next shorter stride goes."""
        state, who, goals, search = (
            self.view.state,
            self._who,
            [*self._waypoints, self._goal()],
            self._search(),
        )

        def draw_back(route: Route | None) -> None:
            if route is None:
                raise Refusal(_("{who} has no way there.", who=who))
            shorter = [each.length for each in self._strides if each.length + _SLACK < route.cost]
            if shorter and self._is_still_at(state):
                self.go_to(as_far_as(state, who, route, shorter[-1]).points[-1])

        self.owner.work_out(lambda: search() or plan(state, who, goals, inf), draw_back)

    def _is_still_at(self, state: State) -> bool:
        """Another's step, or a click, may have come during a long search."""
        return self in self.owner.gestures and self.view.state is state

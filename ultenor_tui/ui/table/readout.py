"""Distances, sight and what lies under the cursor, in words."""

from math import dist

from ultenor_tui.commands.points import shown_place
from ultenor_tui.commands.verbs.table.drawing import GROUNDS
from ultenor_tui.core.rules.placement import bearing, distance, enemies_in_reach
from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.bases import HAIR, MELEE_REACH
from ultenor_tui.core.table.sight import has_cover, sees
from ultenor_tui.core.table.terrain import FLOOR, UNKNOWN, Point, Table
from ultenor_tui.core.text.spelling import shorten_name
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.values.fields import BASE_SIZES
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.table.camera import Camera
from ultenor_tui.ui.table.tokens import token_label
from ultenor_tui.ui.text.lines import Line, width_of

_SHORTEST_NAME = 7
_MOST_BASE_GAIN = max(BASE_SIZES.values()) / 2
"""How much nearer than its centre a base's edge can be."""


def length(game: Ruleset, cm: float) -> Words:
    if not (own := game.own_unit()):
        return _("{cm:g} cm", cm=round(float(cm), 1))
    return _(
        "{length:g} {unit} ({cm:g} cm)", cm=round(float(cm), 1), length=round(cm * own[1], 1), unit=own[0]
    )


def sight(table: Table, a: Point, b: Point) -> Cell:
    if not sees(table, a, b):
        return Cell(_("no sight"), "bad")
    return Cell(_("in cover"), "warning") if has_cover(table, a, b) else Cell(_("in sight"), "good")


def standing_at(state: State, camera: Camera, point: Point) -> list[Combatant]:
    """All who are drawn in the point's cell, the nearest first."""
    column, row = camera.spot(point)
    spots = ((who, who.at, camera.spot(who.at)) for who in state.combatants.values() if who.at)
    near = [(dist(at, point), who) for who, at, (x, y) in spots if y == row and abs(x - column) <= 1]
    return [who for _apart, who in sorted(near, key=lambda pair: pair[0])]


def about_target(view: View, actor: Combatant, target: Combatant, reach: float | None = None) -> list[Cell]:
    """Both must be on the table. Unless a reach is given, it is that of the actor's weapon."""
    found = bearing(view.state, actor, target)
    assert found and actor.at and target.at
    cells = [Cell(target.name, target.side), Cell(length(view.game, found.distance))]
    if found.in_sight and view.knows(actor) and actor.opposes(target):
        if found.distance <= MELEE_REACH + HAIR:
            cells.append(Cell(_("in reach"), "good"))
        elif found.distance <= (reach or view.game.attack_range(view.state, actor)) + HAIR:
            cells.append(Cell(_("in range"), "good"))
        else:
            cells.append(Cell(_("out of range"), "bad"))
    # Range is told only of one who is in sight, so plain sight needs no word of its own.
    return cells if cells[2:] and not found.cover else [*cells, sight(view.state.table, actor.at, target.at)]


def nearest_enemy(state: State, actor: Combatant) -> Combatant | None:
    """It is the likeliest target."""
    here = actor.at or (0, 0)
    apart = [(dist(here, foe.at), foe) for foe in state.enemies(actor) if foe.at]
    within = min([centres for centres, _foe in apart], default=0) + _MOST_BASE_GAIN
    near = [foe for centres, foe in apart if centres <= within]
    return min(near, key=lambda foe: distance(actor, foe) or 0, default=None)


def about_nearest_enemy(view: View, actor: Combatant) -> list[Cell]:
    """Or all those in reach, by the labels that their tokens bear."""
    if len(foes := enemies_in_reach(view.state, actor)) > 1:
        labels = " ".join(map(token_label, foes))
        return [Cell(actor.name, actor.side), Cell(_("in melee with {labels}", labels=labels), foes[0].side)]
    nearest = nearest_enemy(view.state, actor)
    return about_target(view, actor, nearest) if nearest else []


def about_place(
    view: View, camera: Camera, point: Point, actor: Combatant | None, reach: float | None = None
) -> list[Cell]:
    table, here = view.state.table, standing_at(view.state, camera, point)
    if len(here) > 1 and here[0].at != point:
        return [Cell(shown_place(point), "strong"), *map(_labelled, here)]
    if here and actor and actor.id != here[0].id:
        stacked = [who for who in here[1:] if who.at and camera.spot(who.at) == camera.spot(point)]
        return [*about_target(view, actor, here[0], reach), *map(_labelled, stacked)]
    ground = table.ground(point)
    cells = [
        Cell(
            joined(shown_place(point), "" if ground in (FLOOR, UNKNOWN) else GROUNDS[ground].label, by=" "),
            "strong",
        )
    ]
    cells += map(_labelled, here)
    cells += [Cell(each.text, "speech") for each in table.captions if dist(each.at, point) <= camera.scale]
    if actor and actor.at and not here:
        cells.append(Cell(length(view.game, dist(actor.at, point))))
        cells += [sight(table, actor.at, point)] if ground != UNKNOWN else []
    return cells


def fitted(line: Line, width: int) -> Line:
    """A leading name gives way to the figures after it, but keeps its number."""
    excess = width_of(line) - width
    if excess <= 0 or len(line[0][0]) <= _SHORTEST_NAME:
        return line
    name, ink = line[0]
    return [(shorten_name(name, max(_SHORTEST_NAME, len(name) - excess)), ink), *line[1:]]


def _labelled(who: Combatant) -> Cell:
    return Cell(f"{who.label} {who.name}", who.side)

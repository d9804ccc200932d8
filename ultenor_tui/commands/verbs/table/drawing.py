"""Drawing on the table: ground, doors and labels."""

from collections.abc import Iterable
from itertools import compress, pairwise, product
from math import dist, inf

from ultenor_tui.commands.points import OnTable, spelled
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.placement import base_size
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.rules.visibility import is_in_view
from ultenor_tui.core.state.events import Captioned, Painted, Said
from ultenor_tui.core.state.state import State
from ultenor_tui.core.table import shapes, terrain
from ultenor_tui.core.table.grid import Grid
from ultenor_tui.core.table.sight import OPAQUE, sees
from ultenor_tui.core.table.terrain import DOOR, DOORS, OPEN_DOOR, SECRET_DOOR, Caption, Point, Span, Table
from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.words import Phrase, Words, _
from ultenor_tui.core.values.arguments import Arguments, flag, many, word
from ultenor_tui.core.values.kinds import Member, OneOf, Suggestion, Wording

PAINTED = Phrase("painted", "Drawn at {places}: {ground}")
WALLED_IN = Phrase("walled-in", "Now inside a wall or a shut door: {who}")
LABELLED = Phrase("labelled", "Label at {place}: {text}")
UNLABELLED = Phrase("unlabelled", "The label “{text}” is removed")
DOOR_NEWS = {
    OPEN_DOOR: Phrase("door.open", "The door at {place} opens"),
    DOOR: Phrase("door.shut", "The door at {place} shuts"),
    SECRET_DOOR: Phrase("door.secret", "The door at {place} is now secret"),
}
ALL_DOORS_NEWS = {
    OPEN_DOOR: Phrase("doors.open", "All the doors open"),
    DOOR: Phrase("doors.shut", "All the doors shut"),
}
DOOR_FOUND = Phrase("door.found", "There is a secret door at {place}")

GROUNDS = {
    terrain.WALL: Member("wall", Phrase("ground.wall", "wall")()),
    terrain.FLOOR: Member("floor", Phrase("ground.floor", "floor")()),
    terrain.ROUGH: Member("rough", Phrase("ground.rough", "rough")()),
    terrain.COVER: Member("cover", Phrase("ground.cover", "cover")()),
    terrain.WATER: Member("water", Phrase("ground.water", "water")()),
    DOOR: Member("door", Phrase("ground.door", "door")()),
    OPEN_DOOR: Member("open", Phrase("ground.open", "open door")(), ("open-door",)),
    SECRET_DOOR: Member("secret", Phrase("ground.secret", "secret door")(), ("secret-door",)),
}
SHAPES = ("line", "outline", "fill")
"""Besides the filled rectangle, which needs no word."""
NEAR = 3
"""How many centimetres a typed place may miss a door or a label by."""

_DOOR_STATES = OneOf(
    Member("open", _("open it")),
    Member("shut", _("shut it"), ("close", "closed", "found")),
    Member("secret", _("make it secret")),
    called="door",
)


def drawn(table: Table, shape: str, points: list[Point]) -> list[Span]:
    """The cells of one of `SHAPES`, or else of a filled rectangle."""
    if shape == "fill":
        return list(dict.fromkeys(span for at in points for span in shapes.flood_fill(table, at)))
    if shape == "line":
        return [
            span
            for leg in pairwise(points * 2 if len(points) == 1 else points)
            for span in shapes.line(table, *leg)
        ]
    if len(points) > 2:
        raise Malformed(_("A rectangle has two corners. For a line through more places, add: line"))
    return (shapes.outline if shape == "outline" else shapes.rectangle)(table, points[0], points[-1])


class TerrainArgs(Arguments):
    ground = word(OneOf(*GROUNDS.values(), called="ground"), _("KIND"))
    points = many(OnTable(), _("X,Y"), label=_("Points"))
    line = flag()
    outline = flag()
    fill = flag()


def paint(play: Play[TerrainArgs]) -> Rule[None]:
    chosen = list(compress(SHAPES, (play.args.line, play.args.outline, play.args.fill)))
    if len(chosen) > 1:
        raise Malformed(_("Choose one shape: {shapes}.", shapes=chosen))
    before, points = play.state, play.args.points
    ground = next(ground for ground, kind in GROUNDS.items() if kind.value == play.args.ground)
    yield Painted(ground, tuple(drawn(before.table, "".join(chosen), points)))
    # Secret, like all drawing: players see the ground itself, and a silence would betray a secret door.
    yield Said(PAINTED(places=" ".join(map(spelled, points)), ground=GROUNDS[ground].label), secret=True)
    yield from warn_of_walls(play, before)


def warn_of_walls(play: Play, before: State) -> Rule[None]:
    def is_walled(state: State, id_: int) -> bool:
        at = state.combatants[id_].at if id_ in state.combatants else None
        return at is not None and state.table.ground(at) in OPAQUE

    standing = play.state.standing()
    if caught := [who for who in standing if is_walled(play.state, who.id) and not is_walled(before, who.id)]:
        yield Said(WALLED_IN(who=caught), "warning", secret=True)


class DoorState(Lookup[str]):
    def look_up(self, text: str, context: Context) -> str:
        return str(self._open_to(context).read(text))

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return self._open_to(context).suggestions()

    def suggestions(self) -> Iterable[Suggestion]:
        return _DOOR_STATES.suggestions()

    def in_own_words(self, text: str) -> Words:
        return _DOOR_STATES.in_own_words(text)

    def _open_to(self, context: Context) -> OneOf:
        return OneOf(*_DOOR_STATES.members[:2]) if context.from_player else _DOOR_STATES


class DoorArgs(Arguments):
    at = word(OnTable(), _("X,Y"), default=None, label=_("Place"))
    state = word(DoorState(), default=None, label=_("State"))
    all = flag(narrator_only=True)


def work_door(play: Play[DoorArgs]) -> Rule[None]:
    if play.args.all:
        yield from _work_every_door(play)
        return
    before, at = play.state, _door_at_hand(play) if play.args.from_player else _door_meant(play)
    was, spans = before.table.ground(at), tuple(shapes.flood_fill(before.table, at))
    wanted = {"open": OPEN_DOOR, "shut": DOOR, "secret": SECRET_DOOR}
    now = wanted[play.args.state or ("shut" if was == OPEN_DOOR else "open")]
    if now == was:
        raise Refusal(_("The door at {place} is like that already.", place=spelled(at)))
    yield Painted(now, spans)
    cells = ((x, y) for y, first, last in spans for x in range(first, last + 1))
    unseen = now == SECRET_DOOR or not any(is_in_view(before, cell) for cell in cells)
    if was == SECRET_DOOR:
        yield Said(DOOR_FOUND(place=spelled(at)), "warning", unseen)
    if was != SECRET_DOOR or now == OPEN_DOOR:
        yield Said(DOOR_NEWS[now](place=spelled(at)), secret=unseen)
    yield from warn_of_walls(play, before)


class LabelArgs(Arguments):
    at = word(OnTable(), _("X,Y"), label=_("Place"))
    text = word(Wording(60), _("TEXT"), spills=True, default=None)
    secret = flag(names=aliases("label parameter", "secret"))


def label(play: Play[LabelArgs]) -> Rule[None]:
    at, text, captions = play.args.at, play.args.text, play.state.table.captions
    if text:
        kept = (caption for caption in captions if caption.at != at)
        yield Captioned((*kept, Caption(at, text, play.args.secret)))
        yield Said(LABELLED(place=spelled(at), text=text), secret=True)
        return
    nearest = min(captions, key=lambda caption: dist(caption.at, at), default=None)
    if nearest is None or dist(nearest.at, at) > NEAR:
        raise Refusal(_("There is no label at {place}. To write one: label {place} Altar", place=spelled(at)))
    yield Captioned(tuple(caption for caption in captions if caption is not nearest))
    yield Said(UNLABELLED(text=nearest.text), secret=True)


def _work_every_door(play: Play[DoorArgs]) -> Rule[None]:
    """Secret doors stay as they are, since working one would show it."""
    if play.args.at or play.args.state == "secret":
        raise Malformed(_("All the doors can only be opened or shut, as in: door all shut"))
    was, now = (DOOR, OPEN_DOOR) if play.args.state == "open" else (OPEN_DOOR, DOOR)
    before, grid = play.state, Grid(play.state.table.rows)
    if not (spans := grid.spans(grid.layer({was: 1}))):
        raise Refusal(_("No door is open.") if was == OPEN_DOOR else _("No door is shut."))
    yield Painted(now, tuple(spans))
    # Secret, since it speaks of doors that the players may not have seen.
    yield Said(ALL_DOORS_NEWS[now](), secret=True)
    yield from warn_of_walls(play, before)


def _door_meant(play: Play[DoorArgs]) -> Point:
    near, within, who = play.args.at, NEAR, (play.args.get("by") or [play.state.current])[0]
    if near is None and who and who.at:
        near, within = who.at, NEAR + base_size(who) // 2
    if near is None:
        raise Malformed(_("Say which door, as in: door 24,6"))
    if door := shapes.nearest_of(play.state.table, DOORS, near, within):
        return door
    raise Refusal(_("There is no door near {place}.", place=spelled(near)))


def _door_at_hand(play: Play[DoorArgs]) -> Point:
    """A player works only a door that their hero sees and can touch. It costs no action."""
    who, table = play.actors()[0], play.state.table
    if not play.game.can_act(who):
        raise Refusal(_("{who} cannot act.", who=who))
    reach, aim = NEAR + base_size(who) // 2, play.args.at or who.at
    if who.at and aim:
        xs, ys = (range(figure - reach, figure + reach + 1) for figure in who.at)
        cells = product(xs, ys)
        doors = [cell for cell in cells if table.holds(cell) and table.ground(cell) in (DOOR, OPEN_DOOR)]
        for door in sorted(doors, key=lambda cell: dist(cell, aim)):
            if dist(door, aim) <= (NEAR if play.args.at else inf) and sees(table, who.at, door):
                return door
    raise Refusal(_("No door is within reach of {who}.", who=who))


WORK_DOOR = Verb(
    "door",
    _("Open or shut one door, or all the doors"),
    work_door,
    example="door 24,6 open",
    acts=True,
    for_players=True,
)
VERBS = (
    Verb(
        "terrain",
        _("Draw ground: a rectangle, its outline, a line or a fill"),
        paint,
        example="terrain wall 20,0 21,40",
    ),
    WORK_DOOR,
    Verb(
        "label",
        _("Write on the table; with no text, remove the label there"),
        label,
        example="label 24,6 Altar",
    ),
)

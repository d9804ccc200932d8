"""Templates: a circle, a cone or a line, and one command for everyone inside."""

from collections.abc import Sequence
from functools import lru_cache, partial

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.placement import base_of
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.table.areas import Circle, Cone, Line, Template, shaded, touches
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.text.words import Cell, Words, _, joined
from ultenor_tui.core.values.kinds import Member, OneOf
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.table.pointing import JUMP_HINT, Pointing
from ultenor_tui.ui.table.picture import Shade
from ultenor_tui.ui.table.readout import length, nearest_enemy
from ultenor_tui.ui.table.viewport import Overlay
from ultenor_tui.ui.text.voice import Hint

SHAPE = OneOf(
    Member("circle", _("circle")), Member("cone", _("cone")), Member("line", _("line")), called="shape"
)
LONGEST = 99
_USUAL_LENGTHS = {"circle": 6, "cone": 15, "line": 30}
_LINE_WIDTH = 2
_FOR_A_CROWD = ("damage", "effect", "test", "heal", "attack")


class Aiming(Pointing):
    """A circle is centred on the cursor. A cone or a line comes from whoever acts, and points at it."""

    def __init__(self, encounter: Encounter, shape: str, size: int | None = None) -> None:
        super().__init__(encounter)
        self._shape, self._size, self._digit = shape, size, ""
        self.start = next((who.at for who in encounter.actors() if who.at), self.start)
        if self.cursor == self.start and (foe := self._nearest_enemy()):
            self.jump_to(foe)

    def use(self, key: str) -> bool:
        tens, self._digit = self._digit, ""
        if len(key) == 1 and key in "0123456789":
            self._size = max(1, int(tens + key))
            self._digit = "" if tens else key
        elif key in ("+", "-"):
            self._size = max(1, min(LONGEST, self._length + (1 if key == "+" else -1)))
        elif key in ("tab", "shift+tab"):
            shapes = list(_USUAL_LENGTHS)
            self._shape = shapes[(shapes.index(self._shape) + (1 if key == "tab" else -1)) % len(shapes)]
        elif key == " ":
            self.start = self.cursor
        elif key == "enter":
            self._offer_verbs()
        else:
            return False
        return True

    def overlay(self, view: View) -> Overlay:
        shade = shade_of(view.state.table, self._template())
        pins = [] if self._shape == "circle" else [self.start]
        return Overlay((shade,), pins=pins, marked=frozenset(who.id for who in self._caught()))

    def readout(self) -> tuple[Words, Sequence[Cell], Sequence[Hint]]:
        size = length(self.view.game, self._length)
        cells = [Cell(_("radius {length}", length=size) if self._shape == "circle" else size, "strong")]
        cells += [Cell(who.name, who.side) for who in self._caught()] or [Cell(_("nobody"), "dim")]
        hints: list[Hint] = [("enter", _("choose them")), ("0-9", _("size")), ("tab", _("shape")), JUMP_HINT]
        if self._shape != "circle":
            hints.append((" ", _("from here")))
        return SHAPE.show(self._shape), cells, hints

    def _nearest_enemy(self) -> Combatant | None:
        """A likelier first aim than the actor's own feet."""
        return next((nearest_enemy(self.view.state, who) for who in self.owner.actors() if who.at), None)

    @property
    def _length(self) -> int:
        return self._size or _USUAL_LENGTHS[self._shape]

    def _template(self) -> Template:
        if self._shape == "circle":
            return Circle(self.cursor, self._length)
        if self._shape == "cone":
            return Cone(self.start, self.cursor, self._length)
        return Line(self.start, self.cursor, self._length, _LINE_WIDTH)

    def _caught(self) -> list[Combatant]:
        state, template = self.view.state, self._template()
        return [
            who for who in state.standing() if (base := base_of(who)) and touches(state.table, template, base)
        ]

    def _offer_verbs(self) -> None:
        encounter, caught = self.owner, self._caught()
        if not caught:
            raise Refusal(_("Nobody is inside."))
        verbs = (verb for name in _FOR_A_CROWD if (verb := encounter.vocabulary.find(name)))
        items = [
            Item(
                verb.key,
                verb.label or verb.name,
                partial(self.close_with, encounter.ask, Command(verb.name, caught).unfinished),
            )
            for verb in verbs
        ]
        if items:
            encounter.enter(Menu(encounter, joined(*caught[:8], "…" * bool(caught[8:]), by=", "), items))


# The cache is typed, since a cone and a line may be equal as tuples.
@lru_cache(maxsize=2, typed=True)
def shade_of(table: Table, template: Template) -> Shade:
    return Shade(shaded(table, template), "area")

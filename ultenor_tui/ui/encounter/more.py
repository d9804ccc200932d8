"""Every action that has no key of its own, two keys away."""

from functools import partial
from string import ascii_letters, digits

from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.ui.controller import Prompting
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.keymap import KeyedAction, local_name
from ultenor_tui.ui.encounter.parameters import begin
from ultenor_tui.ui.text.lines import Line, inked, padded, strung, tagged, width_of

_ANY = ascii_letters + digits
_GAP = 2
_TABLE_TOOLS = ("ruler", "area", "draw", "door", "label", "map", "resize", "legend")


def keyless(encounter: Encounter) -> list[KeyedAction]:
    """Without those that a panel stands in for, those in the table's own menu, and the players' `always`."""
    keymap = encounter.keymap
    elsewhere = ("screen", "always", *(_TABLE_TOOLS if keymap.key_of("tools") else ()))
    return [each for each in keymap.bindings if not keymap.key_of(each.name) and each.name not in elsewhere]


def second_keys(names: list[str]) -> list[str]:
    """Initials first, then other letters of the names, of which the shortest have the fewest to spare."""
    letters = [fold(name) for name in names]
    keys = [""] * len(names)
    by_length = sorted(range(len(names)), key=lambda place: len(set(letters[place])))
    for wishes in (
        lambda name: name[:1] + name[:1].upper(),
        lambda name: name + name.upper(),
        lambda name: digits[1:] + _ANY,
    ):
        for place in by_length:
            free = (key for key in wishes(letters[place]) if key in _ANY and key not in keys)
            keys[place] = keys[place] or next(free, "")
    return keys


class MoreMenu(Menu):
    """In alphabetical order, down the columns."""

    def __init__(self, encounter: Encounter) -> None:
        self._bindings = sorted(keyless(encounter), key=lambda each: fold(_name(encounter, each)))
        names = [_name(encounter, each) for each in self._bindings]
        items = map(
            Item, second_keys(names), names, (partial(begin, encounter, each) for each in self._bindings)
        )
        super().__init__(encounter, _("More"), list(items), default=None)
        self._height = 1

    def press(self, key: str) -> None:
        if key in ("left", "right") and self.lit is not None:
            beside = self.lit + (self._height if key == "right" else -self._height)
            self.lit = beside if 0 <= beside < len(self.items) else self.lit
        else:
            super().press(key)

    def prompting(self, width: int) -> Prompting:
        cells = [self._cell(place, item) for place, item in enumerate(self.items)]
        columns = _in_columns(cells, width)
        self._height = len(columns[0])
        rows = [strung(each[y] for each in columns if y < len(each)) for y in range(self._height)]
        about = self.question if self.lit is None else self._bindings[self.lit].summary
        keys = [("arrows", _("what each does")), ("enter", _("use")), *self.hints()]
        return Prompting([self.voice.line(about, "title"), *rows, *self.voice.hints(keys, width)])

    def _cell(self, place: int, item: Item) -> Line:
        cell = [(item.key or " ", "key"), (" " + self.voice(item.label), "")]
        return tagged(inked(cell, "lit" if place == self.lit else ""), "key", item.key)


def show_more(encounter: Encounter, args: Arguments) -> None:
    encounter.enter(MoreMenu(encounter))


def _in_columns(cells: list[Line], width: int) -> list[list[Line]]:
    """As low as will fit, each cell padded to its column."""
    for height in range(1, len(cells) + 1):
        columns = [cells[first : first + height] for first in range(0, len(cells), height)]
        widths = [max(map(width_of, column)) for column in columns]
        if sum(widths) + _GAP * (len(widths) - 1) <= width:
            return [[padded(cell, size) for cell in each] for each, size in zip(columns, widths, strict=True)]
    return [cells]


def _name(encounter: Encounter, binding: KeyedAction) -> str:
    voice = encounter.voice
    return voice(local_name(binding.verb, voice.language) if binding.verb else binding.summary)


ACTION = Action(
    Verb(
        "more", _("Every action with no key of its own, each on a letter; F2 too"), key=".", for_players=True
    ),
    show_more,
)

"""Adding by key: foes on the command line, and a whole party by its names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ultenor_tui.commands.tokens import LONGEST_LINE, split_list
from ultenor_tui.commands.verbs.adding import ADD
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.kinds import Wording
from ultenor_tui.ui.drawing.lines import Line, strung
from ultenor_tui.ui.encounter.action import Action, Args
from ultenor_tui.ui.encounter.command_line import CommandLine

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_BETWEEN_HEROES = ",(?![0-9])"
"""A comma that is not inside a place such as at=4,6."""
_ADD, _HEROES = "add ", "heroes "


class AddingLine(CommandLine):
    """Enter, before anything is typed, turns to the heroes."""

    def __init__(self, screen: EncounterScreen) -> None:
        super().__init__(screen, _ADD)

    def press(self, key: str) -> None:
        if key == "enter" and self.editor.text == _ADD:
            self.close()
            self.screen.edit(_HEROES)
        else:
            super().press(key)

    def footer(self, width: int) -> list[Line]:
        *lines, offers = super().footer(width)
        if self.editor.text == _ADD:
            offers = strung([*self.voice.hints([("enter", _("heroes"))], width), offers])
        return [*lines, offers]


def add_heroes(screen: EncounterScreen, args: Args) -> None:
    heroes = split_list(args["names"], _BETWEEN_HEROES)
    lines = [f"add {each.strip()} side=heroes" for each in heroes if each.strip()]
    if not lines:
        raise Malformed(_("The text is empty."))
    # A slip in the last name should not leave half the party added.
    for line in lines:
        screen.runner.preview(line, screen.seat)
    for line in lines:
        screen.run(line)


def start_adding(screen: EncounterScreen) -> None:
    screen.enter(AddingLine(screen))


ACTIONS = (
    Action(ADD, pressed=start_adding),
    Action(
        Verb(
            "heroes",
            _("Add heroes, parted by commas"),
            params=(Param("names", Wording(LONGEST_LINE), "rest", _("NAMES")),),
            example="heroes Ana, Bruno, Caio",
        ),
        add_heroes,
    ),
)

"""Adding by key: foes on the command line, and a whole party by its names."""

from ultenor_tui.commands.tokens import LONGEST_LINE, split_list
from ultenor_tui.commands.verbs.adding import ADD
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments, rest_of_line
from ultenor_tui.core.values.kinds import Wording
from ultenor_tui.ui.controller import Prompting
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.text.lines import strung

_BETWEEN_HEROES = ",(?![0-9])"
"""A comma that is not inside a place such as at=4,6."""
_ADD, _HEROES = "add ", "heroes "


class AddingLine(CommandLine):
    """Enter, before anything is typed, turns to the heroes."""

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter, encounter, _ADD)
        self._edit = encounter.edit

    def press(self, key: str) -> None:
        if key == "enter" and self.typing.text == _ADD:
            self.close()
            self._edit(_HEROES)
        else:
            super().press(key)

    def prompting(self, width: int) -> Prompting:
        shown = super().prompting(width)
        if self.typing.text != _ADD:
            return shown
        return shown._replace(below=[strung([self.voice.hint("enter", _("heroes")), *shown.below])])


class HeroesArgs(Arguments):
    names = rest_of_line(Wording(LONGEST_LINE), _("NAMES"))


def add_heroes(encounter: Encounter, args: HeroesArgs) -> None:
    heroes = split_list(args.names, _BETWEEN_HEROES)
    # Each is a part of a line as it was typed, and may have fields after its name.
    lines = [Command(_ADD + each.strip(), side="heroes").line for each in heroes if each.strip()]
    if not lines:
        raise Malformed(_("The text is empty."))
    # A slip in the last name should not leave half the party added.
    for line in lines:
        encounter.runner.preview(line, encounter.seat)
    for line in lines:
        encounter.run(line)


def start_adding(encounter: Encounter) -> None:
    encounter.enter(AddingLine(encounter))


ACTIONS = (
    Action(ADD, pressed=start_adding),
    Action(
        Verb(
            "heroes",
            _("Add heroes, parted by commas"),
            arguments=HeroesArgs,
            example="heroes Ana, Bruno, Caio",
        ),
        add_heroes,
    ),
)

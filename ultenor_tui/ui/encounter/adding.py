"""Adding by key: foes in a form, and a whole party by its names."""

import re

from ultenor_tui.commands.tokens import LONGEST_LINE, split_list
from ultenor_tui.commands.verbs.adding import ADD
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Arguments, rest_of_line
from ultenor_tui.core.values.kinds import Wording
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.forms.adding import AddingForm

_BETWEEN_HEROES = ",(?![0-9])"
"""A comma that is not inside a place such as at=4,6."""
_ADD = "add "
_FEMININE = re.compile(r"\s*\(f\)", re.IGNORECASE)


class HeroesArgs(Arguments):
    names = rest_of_line(Wording(LONGEST_LINE), _("NAMES"))


def add_heroes(encounter: Encounter, args: HeroesArgs) -> None:
    heroes = split_list(args.names, _BETWEEN_HEROES)
    lines = [_line_for(each) for each in heroes if each.strip()]
    if not lines:
        raise Malformed(_("The text is empty."))
    # A slip in the last name should not leave half the party added.
    for line in lines:
        encounter.runner.preview(line, encounter.seat)
    for line in lines:
        encounter.run(line)


def _line_for(hero: str) -> str:
    """It is a part of a line as it was typed, and may have fields after its name."""
    typed, is_feminine = _FEMININE.subn("", hero)
    return Command(_ADD + typed.strip(), side="heroes", gender="feminine" if is_feminine else None).line


def start_adding(encounter: Encounter) -> None:
    encounter.enter(AddingForm(encounter, encounter, lambda: encounter.ask("heroes")))


ACTIONS = (
    Action(ADD, pressed=start_adding),
    Action(
        Verb(
            "heroes",
            _("Add heroes, parted by commas; (f) marks a heroine: Ana (f), Bruno"),
            arguments=HeroesArgs,
            example="heroes Ana, Bruno, Caio",
        ),
        add_heroes,
    ),
)

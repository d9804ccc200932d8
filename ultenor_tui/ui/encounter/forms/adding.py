"""The form that adds combatants, which leads with the creatures that are ready to hand."""

import re
from collections.abc import Callable
from contextlib import suppress

from ultenor_tui.commands.verbs.adding import ADD, AddArgs
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.text.words import _
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.encounter.command_line import Commanded
from ultenor_tui.ui.encounter.forms.blanks import Blank, blank_for, line_of
from ultenor_tui.ui.encounter.forms.choices import Choice
from ultenor_tui.ui.encounter.forms.form import Form
from ultenor_tui.ui.text.voice import Hint

_ORDER = ("name", "count", "like", "group", "join", "side", "hidden", "weapon", "init", "at")
_COUNT = re.compile(r"([0-9]+(?:d[0-9]+(?:[+-][0-9]+)?)?) +(.*)")
_DEFAULT_SHEET = _("default sheet")


class AddingForm(Form):
    def __init__(self, owner: Controller, encounter: Commanded, ask_for_heroes: Callable[[], object]) -> None:
        """Enter, before anything is typed, turns to the heroes."""
        self._ask_for_heroes = ask_for_heroes
        super().__init__(owner, encounter, ADD, ADD.name)

    @property
    def title(self) -> str:
        invitation = _("Add foes or others. For the party, press Enter now.")
        return self.voice(invitation) if self._is_untouched() else super().title

    def make_blanks(self) -> list[Blank]:
        by_name = {each.name: blank_for(each, self.voice) for each in self.verb.params}
        self._name, self._count, self._like = by_name["name"], by_name["count"], by_name["like"]
        self._name.usual = self.voice(_("a name, or a number and a name: 4 Orc"))
        self._like.usual = self.voice(_DEFAULT_SHEET)
        return [by_name[name] for name in _ORDER if name in by_name]

    def choices_for(self, blank: Blank, offered: list[Choice]) -> list[Choice]:
        context = self.encounter.context()
        if blank is self._name:
            return [Choice(name, name) for name in context.sources.creature_names(shipped=True)]
        if blank is self._like:
            return [Choice(self.voice(_DEFAULT_SHEET), ""), *offered]
        if blank.param.name == "join":
            leaders = {context.state.group_of(who)[0].name for who in context.state.combatants.values()}
            return [each for each in offered if each.value in leaders]
        return offered

    @property
    def line(self) -> str:
        """A shipped creature's name brings its sheet, unless another is chosen."""
        choice = self._like.choice
        is_default = choice is not None and not choice.value
        line = line_of(ADD, (each for each in self.blanks if not (is_default and each is self._like)), ())
        if self._like.text:
            return line
        self._like.usual, context = self.voice(_DEFAULT_SHEET), self.encounter.context()
        with suppress(Refusal):
            args = AddArgs(self.encounter.vocabulary.parse(line, context).args)
            if not args.like and context.sources.creature(args.name.name, shipped=True) is not None:
                self._like.usual = args.name.name
                return line if args.name.is_known else Command(line, like=args.name.name).line
        return line

    def edited(self) -> None:
        """A number before the name goes to its own blank, so that the name finds its creatures."""
        counted = _COUNT.fullmatch(self.typing.text)
        if counted and self.blank is self._name and not self._count.text:
            self._count.text = counted[1]
            self.typing.set(counted[2])
        super().edited()

    def accept(self) -> None:
        if self._is_untouched():
            self.close()
            self._ask_for_heroes()
        else:
            super().accept()

    def hints(self) -> list[Hint]:
        hints = super().hints()
        return [("enter", _("heroes")), *hints[1:]] if self._is_untouched() else hints

    def _is_untouched(self) -> bool:
        return not any(each.text for each in self.blanks)

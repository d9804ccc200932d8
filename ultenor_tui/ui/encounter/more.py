"""Every action that has no key of its own, two keys away."""

from __future__ import annotations

from string import ascii_letters, digits
from typing import TYPE_CHECKING

from ultenor_tui.core.spelling import fold
from ultenor_tui.core.text import Words, _
from ultenor_tui.core.verbs import Verb
from ultenor_tui.ui.drawing.lines import Line
from ultenor_tui.ui.encounter.action import Action, Args
from ultenor_tui.ui.encounter.keymap import Binding, local_name
from ultenor_tui.ui.modes.menu import Item, Menu

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


def second_keys(bindings: list[Binding]) -> dict[str, Binding]:
    """From the English names, so that they are the same in every language: initials first, then the rest."""
    waiting = {each.name.removeprefix("screen-"): each for each in bindings if not each.key}
    keyed: dict[str, Binding] = {}
    for wishes in (
        lambda name: name[0] + name[0].upper(),
        lambda name: name + name.upper(),
        lambda name: _ANY,
    ):
        for name in list(waiting):
            if key := next((key for key in wishes(name) if key in _ANY and key not in keyed), None):
                keyed[key] = waiting.pop(name)
    return keyed


class MoreMenu(Menu):
    def __init__(self, screen: EncounterScreen) -> None:
        self._bindings = second_keys(screen.keymap.bindings)
        items = [Item(key, _name(screen, each), each.press) for key, each in self._bindings.items()]
        items.sort(key=lambda item: fold(screen.voice(item.label)))
        super().__init__(screen, _("More"), items, default=None)

    def footer(self, width: int) -> list[Line]:
        if self.lit is not None:
            self.question = self._bindings[self.items[self.lit].key].summary
        return super().footer(width)


def show_more(screen: EncounterScreen, args: Args) -> None:
    screen.enter(MoreMenu(screen))


def _name(screen: EncounterScreen, binding: Binding) -> Words:
    return local_name(binding.verb, screen.voice.language) if binding.verb else binding.summary


_ANY = ascii_letters + digits
ACTION = Action(
    Verb(
        "more",
        _("Every action with no key of its own, each on a letter; F2 too"),
        names=("mais", "plus"),
        key=".",
        for_players=True,
    ),
    show_more,
)

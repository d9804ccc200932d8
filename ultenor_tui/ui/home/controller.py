"""The keys that apply to whatever the home screen's cursor is on."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from ultenor_tui.core.text.words import Words, _
from ultenor_tui.ui.controller import PaletteEntry
from ultenor_tui.ui.home import campaign_choices, choices
from ultenor_tui.ui.home.listings import Kind, Listing
from ultenor_tui.ui.home.lists import Home
from ultenor_tui.ui.text.lines import Line


class Choice(NamedTuple):
    key: str
    label: Words
    run: Callable[[Home, Listing], None]


_DELETE = Choice("d", _("delete"), choices.delete)
_REPLAY = Choice("v", _("replay"), choices.replay)
_RENAME = Choice("r", _("rename"), choices.rename)
_FOR_DAMAGED = (Choice("enter", _("recover"), choices.rescue), _RENAME, _DELETE)
_FOR_KIND: dict[Kind, tuple[Choice, ...]] = {
    "campaign": (
        Choice("enter", _("open"), campaign_choices.open_campaign),
        Choice("s", _("its saves"), campaign_choices.show_saves),
        Choice("b", _("back up"), campaign_choices.back_up),
        Choice("r", _("rename"), campaign_choices.gather),
    ),
    "save": (
        Choice("enter", _("resume"), choices.resume),
        _REPLAY,
        _RENAME,
        Choice("c", _("copy"), choices.copy),
        _DELETE,
        Choice("f", _("sequel"), choices.bring_the_party),
        Choice("g", _("campaign"), campaign_choices.gather),
    ),
    "deleted": (Choice("enter", _("restore"), choices.restore), _REPLAY),
    "demo": (Choice("enter", _("try it, with a guide"), choices.start_example),),
    "prepared": (Choice("enter", _("play a fresh copy"), choices.start_example),),
    "party": (Choice("enter", _("new encounter"), choices.bring_the_party),),
    "recorded": (Choice("enter", _("watch"), choices.replay), _REPLAY),
}


class HomeController(Home):
    screen = "home"

    def claims(self, key: str) -> bool:
        if self.shown.read and not self.shown.has_arrived:  # A key typed ahead must not be lost.
            self.shown.show(self.shown.read(self.voice.language))
        return self._choice_on(key) is not None

    def press(self, key: str) -> None:
        if (choice := self._choice_on(key)) and self.shown.chosen:
            choice.run(self, self.shown.chosen)

    def commands(self) -> Iterable[PaletteEntry]:
        return [PaletteEntry(each.label, each.key, partial(self.press, each.key)) for each in self._choices()]

    def idle_lines(self, width: int) -> list[Line]:
        return self.voice.hints([(each.key, each.label) for each in self._choices()], width)

    def _choice_on(self, key: str) -> Choice | None:
        return next((each for each in self._choices() if each.key == ("d" if key == "delete" else key)), None)

    def _choices(self) -> tuple[Choice, ...]:
        chosen = self.shown.chosen
        if chosen is None:
            return ()
        return _FOR_DAMAGED if chosen.problem and chosen.kind == "save" else _FOR_KIND[chosen.kind]

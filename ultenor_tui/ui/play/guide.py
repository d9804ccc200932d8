"""Leads a newcomer through one round of a demo, by having them play it."""

from collections.abc import Callable
from typing import NamedTuple

from ultenor_tui.commands.verbs.powers import USE
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.values.power import powers_of
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.keymap import POWERS
from ultenor_tui.ui.play.key_bar import occasions
from ultenor_tui.ui.text.lines import Line, flowed

_GAMES_OWN_PANEL = "c"


class Lesson(NamedTuple):
    action: str
    words: Words
    from_round: int = 0
    """It is not learned before then."""
    is_once_only: bool = False
    """It cannot be done again, so doing it early counts."""
    opened_by: str = ""
    """The action whose key leads to it, if that is another."""


class Guide:
    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._lessons, self._place = encounter, _lessons(encounter), 0

    def saw(self, action: str) -> None:
        """Doing a later lesson's action first is not held against anyone."""
        lesson = self._lessons[self._place]
        if (action == lesson.action and self._encounter.view.state.round >= lesson.from_round) or (
            action == "next" and lesson.action == USE.name
        ):
            self._place += 1
        self._lessons[self._place :] = [
            each for each in self._lessons[self._place :] if not (each.is_once_only and each.action == action)
        ]
        if self.is_over:
            self.dismiss()

    @property
    def is_over(self) -> bool:
        return self._place == len(self._lessons)

    def dismiss(self) -> None:
        self._place, viewer = len(self._lessons), self._encounter.viewer
        viewer.settings.guide = False
        viewer.remember()

    def offer_to_end(self, hide: Callable[[], object]) -> Menu:
        """Neither Enter nor another Escape ends it, since either may be pressed once too often."""

        def never_again() -> None:
            self.dismiss()
            hide()

        items = [Item("y", _("for now"), hide), Item("x", _("for good"), never_again)]
        return Menu(self._encounter, _("Hide the guide?"), items, default=None)

    def lines(self, width: int) -> list[Line]:
        voice, lesson = self._encounter.voice, self._lessons[self._place]
        count = [(f" {self._place + 1}/{len(self._lessons)} ", "lit")]
        key = voice.key(self._encounter.keymap.key_of(lesson.opened_by or lesson.action))
        told = [*count, (f"  {key}", "key"), (" " + voice(lesson.words), "strong")]
        return flowed([told, *voice.hints([("escape", _("no guide"))], width)], width)


def _lessons(encounter: Encounter) -> list[Lesson]:
    own_panels = [panel for panel in encounter.runner.game.panels if panel.key == _GAMES_OWN_PANEL]
    state = encounter.view.state
    current, using = (
        state.current,
        Lesson(USE.name, _("uses a spell or a power: 1, then Enter."), opened_by=POWERS),
    )
    # It waits for the second to act if that is a hero with powers, so that the first turn stays short.
    second = [state.combatants[id_] for id_ in state.order[1:2]]
    is_for_second = any(who.is_hero and powers_of(who) for who in second)
    moving = Lesson("move", _("moves the one marked ▶: up arrow, then Enter."))
    # A demo opens with a target in range, which a move or the next turn might lose.
    return [
        *([Lesson("start", _("starts the fight."))] if state.phase == "setup" else []),
        Lesson("attack", _("attacks: then Enter, or a target's letter.")),
        Lesson("undo", _("takes back anything, as far as you like.")),
        *([using] if current and powers_of(current) and not is_for_second else []),
        *([moving] if current and current.at else []),
        Lesson("next", _("passes the turn on.")),
        *(Lesson(each.name, each.summary, is_once_only=True) for each in occasions(encounter)),
        *([using] if is_for_second else []),
        Lesson("next", _("a few times more ends the round."), from_round=2),
        *(Lesson(f"screen-{each.id}", _("opens “{title}”.", title=each.title)) for each in own_panels),
        Lesson("help", _("finds every other key and command.")),
    ]

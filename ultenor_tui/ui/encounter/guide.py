"""Leads a newcomer through one round of a demo, by having them play it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ultenor_tui.core.text import Text, _
from ultenor_tui.ui.drawing.lines import Line, strung

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


class Lesson(NamedTuple):
    action: str
    words: Text


LESSONS = (
    Lesson("move", _("moves the one marked ▶: arrows, then Enter.")),
    Lesson("next", _("passes the turn on.")),
    Lesson("attack", _("attacks: press the target's letter.")),
    Lesson("undo", _("takes back anything, as far as you like.")),
    Lesson("next", _("a few times more ends the round.")),
    Lesson("help", _("finds every other key and command.")),
)
_WAITS_FOR_A_ROUND = 4


class Guide:
    def __init__(self) -> None:
        self._lesson = 0

    @property
    def is_over(self) -> bool:
        return self._lesson == len(LESSONS)

    def saw(self, action: str, round_: int) -> None:
        """Doing a later lesson's action first is not held against anyone, nor does it skip ahead."""
        is_done = not self.is_over and action == LESSONS[self._lesson].action
        if is_done and (self._lesson != _WAITS_FOR_A_ROUND or round_ > 1):
            self._lesson += 1

    def line(self, screen: EncounterScreen) -> Line:
        voice, lesson = screen.voice, LESSONS[self._lesson]
        count = [(f" {self._lesson + 1}/{len(LESSONS)} ", "lit")]
        told = [
            (voice.key(screen.keymap.key_of(lesson.action)), "key"),
            (" " + voice(lesson.words), "strong"),
        ]
        return strung([count, told, voice.hints([("escape", _("no guide"))], 40)[0]])

"""A player's keys. Players type to each other, so no stray letter acts, and all spending is confirmed."""

from functools import partial
from time import monotonic

from ultenor_tui.commands.own_words import own_line
from ultenor_tui.commands.verbs.talk import REWRITE
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.views.odds import describe_odds
from ultenor_tui.runner.permissions import CHAT_VERBS
from ultenor_tui.ui.controller import Controller, Gesture
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.command_line import CommandLine
from ultenor_tui.ui.encounter.forms.form import Form
from ultenor_tui.ui.encounter.guests.requests import bring
from ultenor_tui.ui.encounter.guests.talk import say
from ultenor_tui.ui.encounter.powers.aiming import PickingTargets
from ultenor_tui.ui.encounter.questions import AskingChoice, AskingDice
from ultenor_tui.ui.encounter.table.pointing import Pointing
from ultenor_tui.ui.play.controller import PlayController

_PAUSE_SECONDS = 1.5
"""Keys that come closer together than this may be one phrase."""
_SHOW_THE_OUTCOME = (CommandLine, Form, Pointing, PickingTargets)
"""Enter in one of these is a confirmation already."""


class PlayersKeys(PlayController):
    """Letters are keys for as long as each means something. Once one does not, they were all talk."""

    _phrase, _last_key_at = "", 0.0
    _is_confirmed = False

    def claims(self, key: str) -> bool:
        return super().claims(key) or len(key) == 1

    def receive(self, key: str) -> None:
        self._follow_the_phrase(key)
        gesture = self.gesture
        if self._is_talk(key):
            self.perform(self._talk)
        elif isinstance(gesture, AskingChoice) and gesture.keeps(key):
            gesture.lit = [item.key for item in gesture.items].index(key)
            self.notice = None
        else:
            self._is_confirmed = key == "enter" and isinstance(gesture, _SHOW_THE_OUTCOME)
            try:
                super().receive(key)
            finally:
                self._is_confirmed = False
            # A wrong label is told so once, since it may be only a slip.
            is_lost = (
                gesture and self.notice and key.isalpha() and self._phrase[2:] and not gesture.keeps(key)
            )
            if is_lost or self._has_spelled_into_a_form(gesture):
                self.perform(self._talk)

    def run(self, line: str) -> None:
        verb = self.vocabulary.find(line.partition(" ")[0])
        if self._is_confirmed or verb is None or not _is_weighty(verb):
            super().run(line)
            return
        details = []
        # What would be refused is refused now, and not after it has been confirmed.
        if verb.rule and (odds := self.seat_view.odds_of(self.with_actors(line))):
            details = [joined(odds.title, describe_odds(odds), by=": ")]
        words = own_line(verb, line, self.context()) if " " in line else verb.summary
        do = Item("enter", _("do it"), partial(super().run, line))
        self.enter(Menu(self, words, [do], None, details))

    def paste(self, text: str) -> None:
        lines = [line.split() for line in text.splitlines() if line.strip()]
        if all(self.vocabulary.find(words[0]) for words in lines):
            super().paste(text)
        elif len(lines) == 1:
            say(self, " ".join(lines[0]))
        else:
            items = [
                Item("1", _("bring a character"), partial(bring, self, text)),
                Item("2", _("say"), partial(say, self, " ".join(text.split()))),
            ]
            self.enter(Menu(self, _("What is this text for?"), items, None))

    def _follow_the_phrase(self, key: str) -> None:
        now, is_printed = monotonic(), len(key) == 1
        if not (is_printed and self._phrase) or now - self._last_key_at > _PAUSE_SECONDS:
            board = self.board
            self._phrase, self._gestures_before = "", list(self.gestures)
            self._board_before = board.table_alone, board.table_folded, board.unfolded
        self._phrase, self._last_key_at = self._phrase + key * is_printed, now

    def _is_talk(self, key: str) -> bool:
        gesture = self.gesture
        if len(key) != 1 or not (key.isalpha() or self._phrase[:1].isalpha()):
            return False
        if gesture is None:
            return key.isalpha() and not super().claims(key)
        if isinstance(gesture, AskingChoice) and self._phrase[1:]:
            return True
        return (
            key != ":" and isinstance(gesture, (Menu, AskingDice, PanelDialog)) and not _takes(gesture, key)
        )

    def _has_spelled_into_a_form(self, before: Gesture[Controller] | None) -> bool:
        """A form would swallow the rest of the phrase, so two quick letters do not open one."""
        has_opened = isinstance(self.gesture, Form) and self.gesture is not before
        return has_opened and len(self._phrase) > 1 and self._phrase.isalpha()

    def _talk(self) -> None:
        for gesture in reversed(self.gestures[:]):
            if gesture not in self._gestures_before and not isinstance(gesture, (AskingChoice, AskingDice)):
                gesture.close()
        self.board.table_alone, self.board.table_folded, self.board.unfolded = self._board_before
        phrase, self._phrase = self._phrase, ""
        say(self, phrase)


def _is_weighty(verb: Verb) -> bool:
    return verb.name == "quit" or bool(verb.rule and verb.name not in (*CHAT_VERBS, REWRITE.name))


def _takes(gesture: Gesture[Controller], key: str) -> bool:
    return gesture.keeps(key) or (isinstance(gesture, PanelDialog) and gesture.closes_on(key))

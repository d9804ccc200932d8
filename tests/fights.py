"""A fight to play in a test: command lines in, and what a script would see out."""

import pytest

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import Owed, Rolled, Said
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import PHRASE_KEYS, Text
from ultenor_tui.core.views.log import entries
from ultenor_tui.exchange.export.show_json import snapshot
from ultenor_tui.runner.opening import origin_of
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.save import Save
from ultenor_tui.systems import DEFAULT_GAME, find_game

english = Translator()


class Fight:
    def __init__(self, script="", system=DEFAULT_GAME, seed=1, runner=None):
        self.runner = runner or Runner(Save.in_memory(origin_of(find_game(system)), seed))
        self.do(script)

    def do(self, script):
        """Applies lines, parted by newlines or by ` | `."""
        for line in script.replace(" | ", "\n").splitlines():
            if line.strip():
                step = self.runner.submit(line).step
                assert not (step and (loose := unstable_keys(step))), f"saved, but not a Phrase: {loose}"
        return self

    def refused(self, line, kind=Refusal):
        """The message of a refusal, which must have changed nothing."""
        before = self.state
        with pytest.raises(kind) as refusal:
            self.runner.submit(line)
        assert self.state == before
        return english(refusal.value.reason)

    @property
    def state(self):
        return self.runner.state

    @property
    def view(self):
        return snapshot(self.runner.view())

    @property
    def players(self):
        return snapshot(self.runner.view("players"))

    @property
    def rolls(self):
        return self.view["rolls"]

    @property
    def roll(self):
        return self.rolls[0]

    @property
    def due(self):
        return [(owed["who"], owed["test"]) for owed in self.view["due"]]

    @property
    def active(self):
        return self.view["active"]

    def __getitem__(self, name):
        return self.view["combatants"][name]

    def sheet(self, name):
        return self[name]["sheet"]

    def who(self, name):
        return next(who for who in self.state.combatants.values() if who.name == name)

    def log(self, audience="narrator", last=1):
        """The lines of the last steps, or of all with `last=0`, as one string."""
        steps = self.runner.save.timeline.steps[-last:]
        return "\n".join(english(entry.words) for step in steps for entry in entries(step.events, audience))


def unstable_keys(step):
    """A save may hold only the keys of phrases, which outlive any rewording."""
    return {text.key for text in _texts(tuple(map(_words, step.events)))} - PHRASE_KEYS


def _words(event):
    if isinstance(event, Rolled):
        outcome, odds = event.outcome, event.outcome.odds
        return (
            odds.title,
            odds.remark,
            outcome.verdict,
            outcome.working,
            *(term.label for term in odds.terms),
        )
    return event.text if isinstance(event, Said) else event.due.cause if isinstance(event, Owed) else ""


def _texts(words):
    if isinstance(words, Text):
        yield words
        words = tuple(words.args.values())
    for part in words if isinstance(words, tuple) else ():
        yield from _texts(part)

"""Someone at the keyboard, in a test: keys in, and the screen's text out. It needs no terminal."""

import shlex

from tests.fights import Fight
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.systems import DEFAULT_GAME
from ultenor_tui.ui.encounter.screen import EncounterScreen
from ultenor_tui.ui.shell import Shell

NAMED_KEYS = {"enter", "escape", "tab", "backspace", "delete", "up", "down", "left", "right", "home", "end"}
NAMED_KEYS |= {"pageup", "pagedown", *(f"f{number}" for number in range(1, 13))}


class Viewer:
    """It is the shell's host too: timers wait for `wait`, and background work is done on the spot."""

    def __init__(self, first, size=(80, 24), **shell):
        self.keys, self.rings, self.has_left, self._timers = 0, 0, False, []
        self.shell = Shell(**shell)
        self.shell.host, self.shell.size = self, size
        self.shell.open(first(self.shell))
        self.shell.frame()

    def press(self, keys):
        """Keys parted by spaces: names such as `enter` and `space`, or text, typed a letter at a time."""
        for word in shlex.split(keys):
            is_named = word in NAMED_KEYS or word.startswith(("shift+", "ctrl+"))
            for key in [word] if is_named else " " if word == "space" else word:
                self.keys += 1
                self.shell.press(key)
                self.shell.frame()
        return self

    def type(self, line):
        """A whole command line."""
        return self.press(f"enter {shlex.quote(line + ' ')} enter")

    def wait(self, rounds=1):
        for _round in range(rounds):
            timers, self._timers = self._timers, []
            for callback in timers:
                callback()
        return self

    @property
    def screen(self):
        return self.shell.screen

    @property
    def text(self):
        return self.shell.frame().text()

    @property
    def footer(self):
        return "\n".join(
            "".join(text for text, _ink in line) for line in self.screen.footer(self.shell.size[0] - 2)
        )

    @property
    def fight(self):
        return Fight(runner=self.screen.runner)

    def redraw(self):
        pass

    def later(self, seconds, callback, redraw=True):
        self._timers.append(callback)

    def in_background(self, work, done):
        done(work())

    def ring(self):
        self.rings += 1

    def leave(self):
        self.has_left = True


def at_table(script="", system=DEFAULT_GAME, seat=NARRATOR, runner=None, guided=False, **how):
    runner = runner or Fight(script, system).runner
    return Viewer(lambda shell: EncounterScreen(shell, runner, seat, guided), **how)


def at_demo(system=DEFAULT_GAME, seed=1, **how):
    return at_table(runner=open_demo(system, seed, how.get("language", "en")), **how)

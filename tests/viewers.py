"""Someone at the keyboard, in a test. Neither kind needs a terminal.

`AtKeys` drives a controller alone, which is enough for any gesture. `AtScreen` runs the whole app, headless.
In both, timers wait for `wait`, and background work is done on the spot.
"""

import asyncio
import shlex
import time
from contextlib import suppress
from functools import partial

from textual import events

from tests.fights import Fight
from ultenor_tui.runner.opening import open_demo
from ultenor_tui.runner.runner import NARRATOR
from ultenor_tui.systems import DEFAULT_GAME, find_game
from ultenor_tui.ui.app import UltenorApp
from ultenor_tui.ui.library.controller import LibraryController
from ultenor_tui.ui.play.controller import PlayController
from ultenor_tui.ui.terminal.keys import textual_name
from ultenor_tui.ui.text.lines import plain
from ultenor_tui.ui.viewer import Viewer

NAMED_KEYS = {"enter", "escape", "tab", "backspace", "delete", "up", "down", "left", "right", "home", "end"}
NAMED_KEYS |= {"pageup", "pagedown", *(f"f{number}" for number in range(1, 13))}
MOST_SECONDS_TO_SETTLE = 60
"""Of processor time, so that a busy machine fails no test."""
RUNNING = []
"""The apps that a test has started. A fixture stops them."""


def keys_of(keys):
    """Keys parted by spaces: names such as `enter` and `space`, or text, typed a letter at a time."""
    for word in shlex.split(keys):
        is_named = word in NAMED_KEYS or word.startswith(("shift+", "ctrl+", "alt+"))
        yield from [word] if is_named else " " if word == "space" else word


class StillClock:
    def __init__(self, *args):
        self.rings, self.waiting = 0, []
        super().__init__(*args)

    def later(self, seconds, callback, redraw=True):
        self.waiting.append(callback)

    def in_background(self, work, done, holding_keys=False):
        done(work())
        self.redraw()

    def ring(self):
        self.rings += 1


class Person:
    keys = 0

    def press(self, keys):
        typed = list(keys_of(keys))
        self.keys += len(typed)
        self.send(typed)
        return self

    def type(self, line):
        """A whole command line."""
        return self.press(f": {shlex.quote(line + ' ')} enter")

    def wait(self, rounds=1):
        for _round in range(rounds):
            timers, self.host.waiting = self.host.waiting, []
            for callback in timers:
                self.do(callback)
        return self

    @property
    def controller(self):
        return self.host.controllers[-1]

    @property
    def viewer(self):
        return self.host.viewer

    @property
    def rings(self):
        return self.host.rings

    @property
    def has_left(self):
        return not self.host.controllers

    @property
    def footer(self):
        above, typing, below = self.controller.prompting(self.host.size[0] - 2)
        voice = self.viewer.voice
        typed = (
            [f"{voice(typing.label)} › {typing.text or voice(typing.placeholder)}".lstrip()] if typing else []
        )
        return "\n".join([*map(plain, above), *typed, *map(plain, below)])

    @property
    def fight(self):
        return Fight(runner=self.controller.runner)


class BareHost(StillClock):
    def __init__(self, viewer, size):
        super().__init__()
        self.viewer, self.size, self.controllers = viewer, size, []

    def open(self, controller):
        self.controllers.append(controller)
        controller.opened()

    def replace(self, controller):
        self.close()
        self.open(controller)

    def close(self):
        self.controllers.pop().closed()

    def redraw(self):
        pass


class AtKeys(Person):
    def __init__(self, first, size=(80, 24), **viewer):
        self.host = BareHost(Viewer(**viewer), size)
        self.do(lambda: self.host.open(first(self.host)))

    def send(self, keys):
        for key in keys:
            self.do(partial(self._take, key))

    def paste(self, text):
        return self.do(partial(self.controller.receive_paste, text))

    def do(self, action):
        action()
        if not self.has_left:
            controller, (width, height) = self.controller, self.host.size
            controller.before_showing()
            controller.prompting(width - 2)
            if isinstance(controller, PlayController):
                controller.board.table.follow(
                    controller.view, controller.board.marked, width // 2, height // 2
                )
        return self

    def stop(self):
        while not self.has_left:
            self.host.close()

    def _take(self, key):
        controller = self.controller
        if controller.is_text(key):
            typing = controller.typing
            typing.set(typing.text[:-1]) if key == "backspace" else typing.insert(key * (len(key) == 1))
            controller.receive_edit()
        elif controller.gesture or controller.claims(key):
            controller.receive(key)


class StillApp(StillClock, UltenorApp):
    def type_ahead(self, keys):
        for key in keys:
            self.post_message(events.Key(textual_name(key), key if len(key) == 1 else None))

    async def settle(self):
        """A frame is drawn whenever all else is done, and never by the clock."""
        calm, loop, deadline = 0, asyncio.get_running_loop(), time.process_time() + MOST_SECONDS_TO_SETTLE
        while calm < 2 and self.controllers and not self.crash:
            assert time.process_time() < deadline, "the app never comes to rest"
            self.screen._update_timer.stop()
            await asyncio.sleep(0)
            if loop._ready:
                calm = 0
            elif any(not worker.is_finished for worker in self.workers):
                await asyncio.sleep(0.005)
                self.screen._on_timer_update()
            else:
                calm += 1
                self.screen._on_timer_update()


class AtScreen(Person):
    """It has an event loop of its own, which runs only until the app has nothing more to do."""

    def __init__(self, first, size=(80, 24), **viewer):
        self.host = self.app = StillApp(Viewer(**viewer), first)
        self._loop, self._wishes = asyncio.new_event_loop(), asyncio.Queue()
        self._running = self._loop.create_task(self._run(size))
        self._seconds = 0
        RUNNING.append(self)
        self.do(lambda: None)

    def send(self, keys):
        self.do(partial(self.app.type_ahead, keys))

    def paste(self, text):
        return self.post(events.Paste(text))

    def post(self, *messages):
        return self.do(lambda: [self.app.post_message(message) for message in messages])

    def resize(self, width, height):
        size = type(self.app.size)(width, height)
        return self.post(events.Resize(size, size))

    def click(self, target, times=1):
        """A column and a row, or the first place where some text is."""
        place = self.find(target) if isinstance(target, str) else target
        self._seconds += 1  # Textual counts the clicks that follow each other quickly.
        for _time in range(times):
            self.mouse(events.MouseDown, place).mouse(events.MouseUp, place)
        return self

    def drag(self, start, end):
        return self.mouse(events.MouseDown, start).mouse(events.MouseMove, end).mouse(events.MouseUp, end)

    def mouse(self, kind, target, **held):
        x, y = self.find(target) if isinstance(target, str) else target
        keys = {"shift": False, "meta": False, "ctrl": False} | held
        event = kind(None, x, y, 0, 0, 1, screen_x=x, screen_y=y, **keys)
        event.time = self._seconds
        return self.post(event)

    def find(self, text, last=False):
        found = [(row.index(text), y) for y, row in enumerate(self.text.split("\n")) if text in row]
        assert found, f"{text!r} is not in:\n{self.text}"
        return found[-1 if last else 0]

    def do(self, action, look=lambda: None):
        """Within the app, after which it is left to settle."""
        done = self._loop.create_future()
        self._wishes.put_nowait((action, look, done))
        self._loop.run_until_complete(
            asyncio.wait([done, self._running], return_when=asyncio.FIRST_COMPLETED)
        )
        (done if done.done() and not self._running.done() else self._running).result()
        if self.app.crash:
            raise self.app.crash
        return self

    def read(self, look):
        """Within the app, once it shows whatever the test has changed behind its back."""
        seen = []
        self.do(lambda: None, lambda: seen.append(look()))
        return seen[0]

    def stop(self):
        RUNNING.remove(self)
        self._wishes.put_nowait(None)
        with suppress(Exception):  # `do` has raised it already.
            self._loop.run_until_complete(self._running)
        self._loop.close()

    @property
    def strips(self):
        return self.read(lambda: self.app.screen._compositor.render_strips())

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    def style_at(self, target):
        x, y = self.find(target) if isinstance(target, str) else target
        return next(iter(self.strips[y].crop(x, x + 1))).style

    async def _run(self, size):
        async with self.app.run_test(size=size):
            while wish := await self._wishes.get():
                action, look, done = wish
                await self.app.settle()
                action()
                self.app.redraw()
                await self.app.settle()
                look()
                done.set_result(None)


def at_table(script="", system=DEFAULT_GAME, seat=NARRATOR, runner=None, guided=False, person=AtKeys, **how):
    runner = runner or Fight(script, system).runner
    return person(lambda host: PlayController(host, runner, seat, guided), **how)


def at_demo(system=DEFAULT_GAME, seed=1, **how):
    return at_table(runner=open_demo(system, seed, how.get("language", "en")), **how)


def see_library(system=DEFAULT_GAME, **how):
    return AtScreen(
        lambda host: LibraryController(host, partial(PlayController, host), find_game(system)), **how
    )


see_table, see_demo = partial(at_table, person=AtScreen), partial(at_demo, person=AtScreen)

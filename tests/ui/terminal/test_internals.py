"""One test for each thing that leans on Textual's private API, to fail when a new Textual changes it."""

import asyncio
import gc
import sys
import weakref
from contextvars import Context

import pytest
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.drivers.headless_driver import HeadlessDriver
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Region
from textual.widgets import Static

from ultenor_tui.ui.app import UltenorApp
from ultenor_tui.ui.home.controller import HomeController
from ultenor_tui.ui.terminal.internals import DiscreetApp, SequenceReader, run_beside_others, share_loop
from ultenor_tui.ui.viewer import Viewer


class Trial(DiscreetApp):
    """It does one thing once it is on screen, and leaves."""

    CSS = "Static { border: solid red; }"

    def __init__(self, deed, driver=HeadlessDriver):
        super().__init__(driver_class=driver)
        self.deed = deed

    def compose(self):
        yield Static("Trial")

    def on_mount(self):
        self.call_after_refresh(self.perform)

    def perform(self):
        self.deed(self)
        self.exit()


def side_by_side(*apps):
    async def run():
        share_loop(asyncio.get_running_loop())
        await asyncio.gather(*(run_beside_others(app, (40, 10)) for app in apps))

    asyncio.run(run())


@pytest.mark.parametrize(
    "sequence", ["\x1b[1114112u", "\x1b[999z", "\x1b[" + "1" * 29 + "z", "\x1b[" + "1" * 30 + "z"]
)
def test_the_parser_types_nothing_of_a_sequence_that_it_cannot_read_and_reads_the_next(sequence):
    reader = SequenceReader()
    assert reader.read(sequence) == []
    assert [event.key for event in reader.read("a") + reader.read("\x1b[1;5A")] == ["a", "ctrl+up"]


def test_no_cache_keeps_the_parser_of_a_guest_who_has_left():
    reader = SequenceReader()
    reader.read("\x1b[97u")
    (parser,) = (weakref.ref(each) for each in vars(reader).values() if isinstance(each, XTermParser))
    del reader
    gc.collect()
    assert parser() is None


def test_a_crash_ends_the_app_and_is_kept_instead_of_printed(capfd):
    app = Trial(lambda app: {}["a secret"])
    asyncio.run(app.run_async())
    assert isinstance(app.crash, KeyError)
    assert capfd.readouterr() == ("", "")


def test_the_mouse_is_switched_while_the_app_runs():
    written = []

    class Recording(HeadlessDriver):
        _enable_mouse_support = LinuxDriver._enable_mouse_support
        _disable_mouse_support = LinuxDriver._disable_mouse_support

        def write(self, data):
            written.append(data)

    app = Trial(lambda app: [app.use_mouse(is_on) for is_on in (False, True, True, False)], Recording)
    asyncio.run(app.run_async(mouse=False))
    assert [data for data in written if "?1000" in data] == ["\x1b[?1000h", "\x1b[?1000l"]


def test_apps_side_by_side_leave_the_standard_streams_and_the_task_factory_alone():
    seen = []

    def look(app):
        seen.append((sys.stdout, sys.stderr, asyncio.get_running_loop().get_task_factory().__module__))

    side_by_side(Trial(look), Trial(look))
    assert seen == [(sys.stdout, sys.stderr, share_loop.__module__)] * 2


def test_an_app_that_calls_exit_ends_only_itself():
    done = []
    rash, calm = Trial(lambda app: sys.exit()), Trial(done.append)
    side_by_side(rash, calm)
    assert isinstance(rash.crash.__cause__, SystemExit)
    assert (done, calm.crash) == ([calm], None)


def test_no_cache_keeps_what_an_app_has_drawn_once_it_has_ended():
    sizes = []

    def draw(app):
        app.export_screenshot()
        sizes.append(StylesCache.get_inner_outer.cache_info().currsize)

    side_by_side(Trial(draw))
    assert sizes[0] > 0 == StylesCache.get_inner_outer.cache_info().currsize


class Beside(DiscreetApp):
    def __init__(self):
        super().__init__(driver_class=HeadlessDriver)
        self.is_up = asyncio.Event()

    def compose(self):
        yield Static("Hello")

    def on_mount(self):
        self.call_after_refresh(self.is_up.set)


async def start_beside():
    share_loop(asyncio.get_running_loop())
    app = Beside()
    running = asyncio.create_task(run_beside_others(app, (40, 12)), context=Context())
    await app.is_up.wait()
    return app, running


async def test_apps_beside_each_other_leave_the_streams_alone_in_whatever_order_they_end():
    streams = sys.stdout, sys.stderr
    for app, running in [await start_beside(), await start_beside()]:
        assert (sys.stdout, sys.stderr) == streams and app.size == (40, 12)
        app.exit()
        await running
    assert (sys.stdout, sys.stderr) == streams


async def test_the_local_app_still_has_the_streams_once_the_loop_is_shared():
    share_loop(asyncio.get_running_loop())
    before = sys.stdout, sys.stderr
    async with Beside().run_test():
        assert sys.stdout is not before[0] and sys.stderr is not before[1]


async def test_on_a_shared_loop_no_task_starts_eagerly():
    asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
    app, running = await start_beside()
    task = asyncio.create_task(asyncio.Lock().acquire())
    assert not task.done() and await task
    app.exit()
    await running


async def test_a_widget_that_would_end_the_process_ends_its_own_app():
    app, running = await start_beside()
    app.query_one(Static).call_later(sys.exit)
    await running
    assert isinstance(app.crash.__cause__, SystemExit)


async def test_textuals_caches_keep_nothing_that_an_ended_app_drew():
    app, running = await start_beside()
    app.query_one(Static).render_lines(Region(0, 0, 5, 1))
    drawn = weakref.ref(app.query_one(Static)._styles_cache)
    app.exit()
    await running
    del app, running
    await asyncio.sleep(0)
    gc.collect()
    assert drawn() is None


def test_no_screen_mounts_toasts_or_a_tooltip():
    app = UltenorApp(Viewer(), HomeController)
    mounted = []

    async def look(pilot):
        mounted.extend(type(each).__name__ for each in app.screen.children)
        app.exit()

    app.run(headless=True, auto_pilot=look)
    assert "PromptBar" in mounted and not {"ToastRack", "Tooltip"} & set(mounted)

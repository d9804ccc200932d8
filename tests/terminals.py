"""A program in a real pseudo-terminal, whose screen is read back through pyte."""

import fcntl
import os
import re
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

KEYS = {
    "enter": "\r", "escape": "\x1b", "space": " ", "tab": "\t", "backspace": "\x7f",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
}  # fmt: skip
ULTENOR = (sys.executable, "-m", "ultenor_tui")
PATIENCE = 60
# Keyboard-protocol switches and mode queries, which pyte would print as text.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=][\d;]*u|\x1b\[\?\d+\$p")
_SETPRIV = shutil.which("setpriv")
# In a session of its own, a server or a stopped program would outlive a pytest that is killed.
_DIES_WITH_US = (_SETPRIV, "--pdeathsig", "KILL") if _SETPRIV else ()


def text_of(screen):
    """As pyte's `display`, which is many times slower, since it measures every character."""
    rows, columns = (screen.buffer[y] for y in range(screen.lines)), range(screen.columns)
    return "\n".join("".join([row[x].data for x in columns]).rstrip() for row in rows)


class Terminal:
    def __init__(self, *command, size=(120, 36), **environment):
        self.screen = pyte.Screen(*size)
        self.received = b""
        self._stream = pyte.ByteStream(self.screen)
        self._fd, child = os.openpty()
        self._modes = self.modes
        self._set_size(size)
        settings = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "STY": ""} | environment
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            (*_DIES_WITH_US, *command),
            stdin=child,
            stdout=child,
            stderr=child,
            env={
                name: value for name, value in settings.items() if value and name not in ("COLUMNS", "LINES")
            },
            start_new_session=True,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def modes(self):
        return termios.tcgetattr(self._fd)

    @property
    def is_restored(self):
        """It echoes and edits lines again, and whatever was switched on has been switched off."""
        last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.received))
        switched_on = {mode for mode, state in last.items() if state == b"h"} - {b"7", b"25"}
        return self.modes == self._modes and not switched_on and last[b"25"] == b"h"

    def hang_up(self):
        if self._fd is not None:
            os.close(self._fd)
            self._fd = None

    @property
    def text(self):
        return text_of(self.screen)

    @property
    def is_busy(self):
        """Whether it is running or waits for a core, which only Linux tells."""
        with suppress(OSError):  # A thread may end meanwhile.
            threads = Path(f"/proc/{self.process.pid}/task").glob("*/stat")
            return any(stat.read_text().rpartition(")")[2].split()[0] in "RD" for stat in threads)
        return False

    def send(self, *keys):
        os.write(self._fd, b"".join(k if isinstance(k, bytes) else KEYS.get(k, k).encode() for k in keys))
        return self

    def resize(self, size):
        self.screen.resize(size[1], size[0])
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    def wait_for(self, text):
        return self.wait_until(lambda: text in self.text, repr(text))

    def wait_until(self, is_so, what="it"):
        deadline = time.monotonic() + PATIENCE
        while not is_so():
            assert self.read(deadline - time.monotonic()), f"never saw {what} in:\n{self.text}"
        return self

    def wait_for_silence(self, seconds):
        deadline = time.monotonic() + PATIENCE
        while self.read(seconds):
            assert time.monotonic() < deadline, f"it never stops writing:\n{self.text}"
        return self

    def wait_for_exit(self):
        while self.read(PATIENCE):
            pass
        return self.process.wait(PATIENCE)

    def read(self, seconds):
        """The bytes that come next, or none if the program is silent for that long."""
        data = self.read_raw(seconds)
        self.show(data)
        return data

    def read_raw(self, seconds):
        if not select.select([self._fd], [], [], max(0, seconds))[0]:
            return b""
        try:
            return os.read(self._fd, 1 << 20)
        except OSError:
            return b""

    def show(self, data):
        self.received += data
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))

    def cost(self, key=None, quiet=0.05, first=1.0):
        """Presses a key: the milliseconds until its last byte, and how many there were."""
        since = self.started if key is None else time.perf_counter()
        if key:
            self.send(key)
        data, last = b"", since
        deadline = time.monotonic() + PATIENCE
        # On a busy machine, silence alone does not mean that it has finished.
        while (chunk := self.read_raw(quiet if data else first)) or self.is_busy:
            assert time.monotonic() < deadline, f"it never comes to rest:\n{self.text}"
            if chunk:
                data, last = data + chunk, time.perf_counter()
        self.show(data)
        return (last - since) * 1000, len(data)

    def _set_size(self, size):
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))

"""The `ultenor` command, run in the test's own process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from ultenor_tui.cli.main import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def ultenor(*words, given=b""):
    data = given.encode() if isinstance(given, str) else given
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _stream in range(2))
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))),
    ):
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit_:
            status = exit_.code
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

"""`ultenor run`."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ultenor_tui.cli.console import Console, within_limit
from ultenor_tui.cli.flags import add_opening, tell_notices
from ultenor_tui.commands.tokens import is_blank
from ultenor_tui.core.errors import Illegal, Refusal
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.views.log import entries
from ultenor_tui.exchange.textfile import decode, read_text
from ultenor_tui.runner.opening import open_save
from ultenor_tui.runner.runner import Done, Runner
from ultenor_tui.store.ownership import SaveInUse

LARGEST_SCRIPT = 10_000_000


def configure(parser: ArgumentParser, console: Console) -> None:
    add_opening(parser, console)
    about = console.translate(_("a file of command lines; standard input if left out"))
    parser.add_argument("script", metavar="SCRIPT", nargs="?", default="-", help=about)


def run(args: Namespace, console: Console) -> None:
    from_file = args.script != "-"
    lines = iter(read_text(Path(args.script), LARGEST_SCRIPT).split("\n")) if from_file else _standard_input()
    try:
        runner = open_save(args.save, args.system, args.source, args.seed, console.language, args.take_over)
    except SaveInUse as in_use:
        raise Refusal(joined(in_use.reason, _("Add --take-over to take it."), by=" ")) from None
    try:
        console.learn(runner.game)
        tell_notices(runner.save, console)
        for number, line in enumerate(lines, 1):
            try:
                _apply(runner, line, console)
            except Refusal as refusal:
                place = _("{file}, line {line}", file=args.script if from_file else "<stdin>", line=number)
                advice = _("Add “force” to do it anyway.") if isinstance(refusal, Illegal) else ""
                raise Refusal(joined(place, joined(refusal.reason, advice, by=" "), by=": ")) from None
    finally:
        runner.save.close()


def _apply(runner: Runner, line: str, console: Console) -> None:
    if is_blank(line):
        return
    done = runner.submit(line)
    assert isinstance(done, Done)
    if done.notice:
        console.say(done.notice)
    for entry in entries(done.step.events, "narrator") if done.step else ():
        console.say(entry.words)
    sys.stdout.flush()


def _standard_input() -> Iterator[str]:
    """A line at a time, so that another program can hold a conversation with this one."""
    stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
    # A line with only carriage returns in it may be a whole script, and UTF-16 cannot be cut at a byte.
    while line := stream.readline(LARGEST_SCRIPT + 1):
        if b"\0" in line:
            line += stream.read(LARGEST_SCRIPT + 1)
        yield from decode(within_limit(line, LARGEST_SCRIPT)).removesuffix("\n").split("\n")

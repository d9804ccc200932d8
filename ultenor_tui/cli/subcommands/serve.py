"""`ultenor serve`."""

import asyncio
import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from ultenor_tui.cli.console import Console
from ultenor_tui.cli.flags import add_opening, latest_or_save, tell_notices
from ultenor_tui.cli.screens import collect_little_and_often
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.runner.opening import is_taken, open_save
from ultenor_tui.runner.runner import Runner
from ultenor_tui.store.disk import real
from ultenor_tui.store.invitations import editing_book, read_book
from ultenor_tui.ui.hosting import Address, missing_from, part_of, table_status


def port(text: str) -> int:
    if not 0 <= int(text) < 2**16:
        raise ValueError(text)
    return int(text)


def configure(parser: ArgumentParser, console: Console) -> None:
    tr, usual = console.translate, Address()
    add_opening(parser, console, latest_or_save)
    about = _("the address to listen on: 127.0.0.1 unless given, and 0.0.0.0 for the whole network")
    parser.add_argument("--host", default=usual.host, metavar="H", help=tr(about))
    about = _("the port: 2222 unless given, and 0 for any that is free")
    parser.add_argument("--port", default=usual.port, type=port, metavar="P", help=tr(about))
    parser.add_argument(
        "--public", metavar="HOST[:PORT]", help=tr(_("the address that guests use, if it is another"))
    )
    about = _("serve browsers too, on this port of the same address")
    parser.add_argument("--web", type=port, metavar="PORT", help=tr(about))
    parser.add_argument("--url", metavar="URL", help=tr(_("the address that browsers use, if it is another")))
    about = _("go on with the encounter that the table had reached from SAVE")
    parser.add_argument("--latest", action="store_true", help=tr(about))


def run(args: Namespace, console: Console) -> None:
    reached = read_book().reached.get(str(real(args.save))) if args.latest else None
    path = Path(reached) if reached and is_taken(Path(reached)) else args.save
    is_new = not is_taken(path)
    # A service is started again and again with the same words, and only the first time makes the save.
    source = args.source if is_new or not args.latest else None
    runner = open_save(path, args.system, source, args.seed, console.language, args.take_over)
    tell_notices(runner.save, console)
    _follow_encounters(runner, args.save, console)
    try:
        asyncio.run(_serve(runner, args, console))
    except Refusal:
        if is_new:  # It never listened, so nobody has played in it.
            args.save.unlink(missing_ok=True)
        raise
    finally:
        runner.save.close()


def _follow_encounters(runner: Runner, start: Path, console: Console) -> None:
    """Notes each save that the server goes on to, for `--latest`."""
    noted = runner.save.path

    def note() -> None:
        nonlocal noted
        if runner.save.path and runner.save.path != noted:
            noted = runner.save.path
            try:
                with editing_book() as book:
                    book.reached[str(real(start))] = str(real(noted))
            except Refusal as refusal:
                console.complain(refusal.reason)

    runner.listen(note)


async def _serve(runner: Runner, args: Namespace, console: Console) -> None:
    from ultenor_tui.serve.hosting import STOPPING, TableHosting
    from ultenor_tui.serve.ssh.inviting import ssh_line

    def say(words: Words) -> None:
        with suppress(OSError):  # The game goes on if nobody reads this.
            console.say(words)
            sys.stdout.flush()

    hosting = TableHosting(say)
    hosting.open(runner, Address(args.host, args.port), args.public, args.web, args.url)
    collect_little_and_often()
    for number in STOPPING:
        # One that is ignored stays so: that is how `nohup` keeps a server alive.
        if signal.getsignal(number) is not signal.SIG_IGN:
            with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels the server, which does as well.
                asyncio.get_running_loop().add_signal_handler(number, hosting.stop)
    book = read_book()
    assert hosting.ssh
    say(joined(_("Fingerprint"), hosting.ssh.key.get_fingerprint(), by=": "))
    for guest in book.guests:
        part = joined(part_of(guest), missing_from(runner.state, guest), by=". ")
        line = ssh_line(guest.login, Address(book.host, book.port))
        way_in = line if any(guest.credentials) else joined(guest.name, _("by link"), by=", ")
        say(joined(way_in, part, by="  # "))
    if not any(guest.role == "narrator" for guest in book.guests):
        say(_("No narrator is invited yet. To be one: ultenor invite NAME --role narrator"))
    if hosting.web and not any(guest.link_hashes for guest in book.guests):
        say(_("Nobody has a link yet. To make one: ultenor invite NAME --link"))
    say(joined(table_status(hosting), _("Ctrl+C closes it."), by=" "))
    await hosting.wait_closed()
    say(table_status(hosting))

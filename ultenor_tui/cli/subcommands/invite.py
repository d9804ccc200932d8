"""`ultenor invite`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from ultenor_tui.cli.console import Console
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.exchange.textfile import read_text
from ultenor_tui.store.invitations import LARGEST_KEY_FILE, Invitation, Role, read_book, revoke
from ultenor_tui.ui.hosting import EVERYWHERE, ROLE, Address, part_of


def role(text: str) -> str:
    member = ROLE.find(text)
    return str(member.value) if member else text


def port(text: str) -> int:
    if not 0 < int(text) < 2**16:
        raise ValueError(text)
    return int(text)


def configure(parser: ArgumentParser, console: Console) -> None:
    tr = console.translate
    parser.set_defaults(wrong_usage=parser.error)
    parser.add_argument("name", metavar="NAME", nargs="?", help=tr(_("the guest")))
    parser.add_argument("--list", action="store_true", help=tr(_("list those who are invited")))
    parser.add_argument("--role", type=role, choices=get_args(Role), help=tr(_("player unless given")))
    about = _("a combatant that they play, by its full name; give it once for each")
    parser.add_argument("--plays", metavar="COMBATANT", action="append", default=[], help=tr(about))
    parser.add_argument("--trusted", action="store_true", help=tr(_("let them type their own dice")))
    about = _("their public key; without one, they get a passphrase")
    parser.add_argument("--key", metavar="FILE.pub", type=Path, action="append", help=tr(about))
    about = _("the port on which the table will be open; unless given, the one on which it was last opened")
    parser.add_argument("--port", type=port, metavar="P", help=tr(about))
    parser.add_argument(
        "--public", metavar="HOST[:PORT]", help=tr(_("the address that guests use, if it is another"))
    )
    about = _("print a link for their browser, and its QR code, in place of any earlier link")
    parser.add_argument("--link", action="store_true", help=tr(about))
    parser.add_argument("--url", metavar="URL", help=tr(_("the address that browsers use, if it is another")))
    parser.add_argument(
        "--revoke", action="store_true", help=tr(_("withdraw the invitation, and disconnect them"))
    )


def run(args: Namespace, console: Console) -> None:
    # A group of arguments would say this, but argparse cannot mix flags and words in one.
    if args.list == (args.name is not None):
        args.wrong_usage(console.translate(_("give either NAME or --list")))
    if args.list:
        _list(console)
    elif args.revoke:
        console.say(_("{name} is no longer invited.", name=revoke(args.name).name))
    elif args.link:
        _link(args, console)
    else:
        _invite(args, console)


def _list(console: Console) -> None:
    guests = read_book().guests
    for guest in guests:
        ways = (
            _("by key") if guest.keys else "",
            _("by passphrase") if guest.passphrase_hash else "",
            _("by link") if guest.link_hashes else "",
        )
        console.say(joined(guest.name, part_of(guest), *ways))
    if not guests:
        console.say(_("Nobody is invited yet."))


def _invite(args: Namespace, console: Console) -> None:
    from ultenor_tui.serve.addresses import read_address
    from ultenor_tui.serve.ssh.inviting import invite

    plays = tuple(map(NAME.read, args.plays))
    guest = Invitation(NAME.read(args.name), args.role or "player", plays, args.trusted)
    book = read_book()
    usual = Address(book.host, args.port or book.port)
    address = read_address(args.public, usual.port) if args.public else usual
    directions = invite(guest, "\n".join(map(_keys_in, args.key)) if args.key else None, address)
    for row in directions.rows():
        console.say(joined(*row, by=": "))
    if directions.passphrase:
        console.say(_("Pass this on now: the passphrase is not shown again."))


def _link(args: Namespace, console: Console) -> None:
    from ultenor_tui.serve.addresses import read_address, read_url, url_of
    from ultenor_tui.serve.links import add_link, usual_url
    from ultenor_tui.ui.text.qr_code import for_shell

    if args.key:
        args.wrong_usage(console.translate(_("Give a key or ask for a link, one at a time.")))
    book = read_book()
    public = url_of(Address(read_address(args.public, book.port).host, book.web_port)) if args.public else ""
    url = read_url(args.url) if args.url else public or usual_url()
    plays = tuple(map(NAME.read, args.plays)) or None
    guest = book.amended(NAME.read(args.name), args.role, plays, args.trusted or None)
    link = f"{url}#{add_link(guest, replacing=True)}"
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(for_shell(link, sys.stdout.encoding.lower().startswith("utf"), is_coloured))
    console.say(joined(_("Invited"), joined(guest.name, part_of(guest), by=", "), by=": "))
    console.say(joined(_("Link"), link, by=": "))
    console.say(_("Pass this on now: the link is not shown again."))
    if Address(urlsplit(url).hostname or "").is_loopback:
        console.say(_("This link works on this machine only."))
    elif not (book.url or args.url):
        line = f"ultenor serve SAVE --host {EVERYWHERE} --web {book.web_port}"
        console.say(_("It works once the table is open to browsers: {line}", line=line))


def _keys_in(path: Path) -> str:
    from ultenor_tui.serve.ssh.keys import public_keys

    text = read_text(path, LARGEST_KEY_FILE)
    try:
        return "\n".join(public_keys(text))
    except Refusal as refusal:
        raise Refusal(joined(str(path), refusal.reason, by=": ")) from None

"""The QR codes by which phones and the television join, one seat at a time."""

import re
from itertools import count

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.store.invitations import LONGEST_NAME, GuestBook, Invitation, login_of, read_book
from ultenor_tui.ui.controller import CANCEL_KEYS, Controller
from ultenor_tui.ui.dialogs.menu import STEPS, Item, Menu
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.guests.managing import LinksArgs, hosting_of
from ultenor_tui.ui.hosting import EVERYWHERE, Address, is_for_this_machine
from ultenor_tui.ui.text.lines import Line, wrapped
from ultenor_tui.ui.text.voice import Hint

TELEVISION = "TV"


def show_links(encounter: Encounter, args: LinksArgs) -> None:
    """Nothing listens beyond this machine until the narrator has said so."""
    hosting = hosting_of(encounter)

    def show() -> None:
        encounter.host.open(JoiningController(encounter, args.name))

    def show_on(host: str) -> None:
        _open_to_browsers(encounter, host)
        show()

    if hosting.web_address and not (encounter.viewer.is_local and is_for_this_machine(hosting)):
        show()
        return
    if not encounter.viewer.is_local:
        raise Refusal(_("Only the narrator at the server opens and closes the table."))
    items = [Item("m", _("this machine only"), lambda: show_on(Address().host))]
    if hosts := hosting.network_hosts():
        items.insert(0, Item("n", _("the local network, for phones"), lambda: show_on(EVERYWHERE)))
        about = _(
            "Phones on the same network would reach this machine at {address}. Only those with a link get in,"
            " but nothing is encrypted.",
            address=hosts[0],
        )
    else:
        about = _("This machine is on no network, so no phone can reach it.")
    encounter.enter(Menu(encounter, _("Open the table to browsers on…"), items, details=[about]))


def _open_to_browsers(encounter: Encounter, host: str) -> None:
    """On last time's port if it is free, so that the links which phones hold go on working."""
    hosting = hosting_of(encounter)
    port = hosting.web_address.port if hosting.web_address else read_book().web_port
    if hosting.web_address != Address(host, port):
        try:
            hosting.open_web(encounter.runner, Address(host, port))
        except Refusal:
            hosting.open_web(encounter.runner, Address(host, 0))
        encounter.on_close.insert(0, hosting.close)


class JoiningController(Controller):
    """A hero whom nobody plays is invited under their own name, once their code has been shown."""

    screen = "joining"

    def __init__(self, encounter: Encounter, first: str | None) -> None:
        super().__init__(encounter.host)
        self.runner, self._hosting = encounter.runner, hosting_of(encounter)
        self.guests, self.is_inverted = self._seats(read_book()), False
        network = [f"http://{Address(host, self._port)}/" for host in self._hosting.network_hosts()]
        is_everywhere = self._hosting.web_address and self._hosting.web_address.is_everywhere
        self._urls = network if is_everywhere and self._hosting.url in network else [self._hosting.url]
        wanted = [each for each in self.guests if (each.name == first if first else not self.is_here(each))]
        if first and not wanted:
            raise Refusal(_("A narrator joins over SSH, and never by a link."))
        self._light(self.guests.index(wanted[0]) if wanted else 0)

    @property
    def link(self) -> str:
        return f"{self._urls[0]}#{self._secret}"

    def is_here(self, guest: Invitation) -> bool:
        return any(login_of(seat.name) == guest.login for seat in self.runner.seats)

    def advice(self) -> Words:
        if is_for_this_machine(self._hosting):
            return _("This link works on this machine only.")
        if self.guests[self.lit].role == "spectator":
            return _("Open this link on the screen that everyone sees.")
        return _("{name} scans this code with a phone's camera.", name=self.guests[self.lit].name)

    def opened(self) -> None:
        self._stop_listening = self.runner.listen(self.host.redraw)

    def closed(self) -> None:
        self._stop_listening()

    def claims(self, key: str) -> bool:
        return not key.startswith("ctrl+")

    def press(self, key: str) -> None:
        if key in (*STEPS, "enter", " "):
            self._light((self.lit + STEPS.get(key, 1)) % len(self.guests))
        elif key == "a":
            self._urls.append(self._urls.pop(0))
        elif key == "i":
            self.is_inverted = not self.is_inverted
        elif key in (*CANCEL_KEYS, "q", "#"):
            self.host.close()

    def idle_lines(self, width: int) -> list[Line]:
        hints: list[Hint] = [("enter", _("next guest"))]
        hints += [("a", _("another address"))] if self._urls[1:] else []
        hints += [("i", _("swap black and white")), ("escape", _("close"))]
        link = self.voice.line(joined(self.guests[self.lit].name, self.link, by=": "), "strong")
        return [*wrapped(link, width), *self.voice.hints(hints, width)]

    @property
    def _port(self) -> int:
        return self._hosting.web_address.port if self._hosting.web_address else 0

    def _light(self, place: int) -> None:
        guest = read_book().find(self.guests[place].name) or self.guests[place]
        self._secret, self.lit = self._hosting.link(guest).partition("#")[2], place

    def _seats(self, book: GuestBook) -> list[Invitation]:
        """Those who play here, then the television, then the other players."""
        heroes = [who.name for who in self.runner.state.combatants.values() if who.is_hero]
        played = {fold(name): guest for guest in book.guests for name in guest.plays}
        seats: dict[str, Invitation] = {}
        for hero in heroes:
            guest = played.get(fold(hero)) or Invitation(_free_name(hero, book, seats), "player", (hero,))
            seats[guest.login] = guest
        spectators = [guest for guest in book.guests if guest.role == "spectator"]
        players = [guest for guest in book.guests if guest.role == "player"]
        television = spectators or [Invitation(_free_name(TELEVISION, book, seats), "spectator")]
        return list((seats | {guest.login: guest for guest in (*television, *players)}).values())


def _free_name(wanted: str, book: GuestBook, seats: dict[str, Invitation]) -> str:
    words = " ".join(re.findall(r"[^\W_]+", wanted))[: LONGEST_NAME - 3].strip()
    names = (f"{words} {number}".strip() if number > 1 or not words else words for number in count(1))
    return next(name for name in names if not book.find(name) and login_of(name) not in seats)

"""What the screen needs of a server, which is a layer above it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.values.kinds import Member, OneOf

if TYPE_CHECKING:
    from ultenor_tui.core.state.state import State
    from ultenor_tui.runner.runner import Runner
    from ultenor_tui.store.invitations import Invitation

EVERYWHERE = "0.0.0.0"
ROLE = OneOf(
    Member("narrator", _("narrator")),
    Member("player", _("player")),
    Member("spectator", _("spectator")),
    called="role",
)


class Address(NamedTuple):
    host: str = "127.0.0.1"
    port: int = 2222

    @property
    def is_loopback(self) -> bool:
        return self.host in ("localhost", "::1") or self.host.startswith("127.")

    @property
    def is_everywhere(self) -> bool:
        return self.host in (EVERYWHERE, "::")

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Directions(NamedTuple):
    """What to send to a guest. The passphrase is known only now."""

    guest: Invitation
    ssh_line: str
    fingerprint: str
    passphrase: str

    def rows(self) -> list[tuple[Words, Words]]:
        secret = [(_("Passphrase"), self.passphrase)] if self.passphrase else []
        return [
            (_("Invited"), joined(self.guest.name, part_of(self.guest), by=", ")),
            (_("Join with"), self.ssh_line),
            *secret,
            (_("Fingerprint"), self.fingerprint),
        ]


class Hosting(Protocol):
    address: Address | None
    """Where the table listens for SSH. None while it does not."""
    public: Address | None
    """Where guests find it, if that is somewhere else."""
    web_address: Address | None
    """Where it listens for browsers."""
    url: str
    """How their links begin. Empty while it does not listen for them."""

    def open(
        self,
        runner: Runner,
        address: Address,
        public: str | None = None,
        web: int | None = None,
        url: str | None = None,
    ) -> None:
        """`web` is a port for browsers. `public` and `url` are what guests use behind a tunnel or a proxy."""

    def open_web(self, runner: Runner, address: Address, url: str | None = None) -> None:
        """For browsers alone, in place of wherever it listened for them."""

    def close(self) -> None: ...

    def stop(self) -> None:
        """Closes the table because the process is ending."""

    def invite(self, invitation: Invitation, key_text: str | None) -> Directions: ...

    def link(self, invitation: Invitation) -> str:
        """A link for that guest, who is invited if need be. Their earlier links go on working."""

    def network_hosts(self) -> list[str]:
        """This machine's addresses, with the likeliest for a phone in the same room first."""

    def sync(self) -> None:
        """Puts a change to the guest book into effect at once."""


def table_status(hosting: Hosting | None) -> Words:
    if hosting is None or not (hosting.address or hosting.web_address):
        return _("The table is closed.")
    return joined(_ssh_status(hosting), _web_status(hosting), by=" ")


def _web_status(hosting: Hosting) -> Words:
    if hosting.web_address is None:
        return ""
    if is_for_this_machine(hosting):
        return _("Browsers join at {url}, from this machine only.", url=hosting.url)
    return _("Browsers join at {url}, each with its link.", url=hosting.url)


def is_for_this_machine(hosting: Hosting) -> bool:
    """Whether browsers are served on loopback, with no proxy or tunnel in front."""
    address = hosting.web_address
    return address is not None and address.is_loopback and hosting.url == f"http://{address}/"


def _ssh_status(hosting: Hosting) -> Words:
    if hosting.address is None:
        return ""
    address = str(hosting.address)
    if hosting.public:
        return _(
            "The table is open on {address}, for guests at {public}.",
            address=address,
            public=str(hosting.public),
        )
    if hosting.address.is_loopback:
        return _("The table is open on {address}, to this machine only.", address=address)
    return _("The table is open on {address}.", address=address)


def missing_from(state: State, guest: Invitation) -> Words:
    """A misspelt name would otherwise leave a player with nobody, and no word of why."""
    here = {fold(who.name) for who in state.combatants.values()}
    absent = [name for name in guest.plays if fold(name) not in here]
    return _("Not in this encounter: {names}.", names=absent) if absent else ""


def part_of(guest: Invitation) -> Words:
    if guest.role != "player":
        return ROLE.show(guest.role)
    plays = _("plays {names}", names=guest.plays) if guest.plays else _("plays nobody yet")
    return joined(plays, _("types their own dice") if guest.trusted else "", by=", ")

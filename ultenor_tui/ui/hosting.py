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
    """Where the table listens. None while it is closed."""
    public: Address | None
    """Where guests find it, if that is somewhere else."""

    def open(self, runner: Runner, address: Address, public: str | None = None) -> None:
        """`public` is the address that guests use, if it is another, as it is behind a tunnel."""

    def close(self) -> None: ...

    def stop(self) -> None:
        """Closes the table because the process is ending."""

    def invite(self, invitation: Invitation, key_text: str | None) -> Directions: ...

    def sync(self) -> None:
        """Puts a change to the guest book into effect at once."""


def table_status(hosting: Hosting | None) -> Words:
    if hosting is None or hosting.address is None:
        return _("The table is closed.")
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

"""Who is invited to the shared table. It belongs to the user rather than to a save, and to nobody else."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.spelling import fold, printable, shorten, with_suggestion
from ultenor_tui.core.text.words import _
from ultenor_tui.store import disk, locks
from ultenor_tui.store.paths import data_folder

Role: TypeAlias = Literal["narrator", "player", "spectator"]
LONGEST_NAME = 24
LARGEST_KEY_FILE = 100_000
_LOGIN = re.compile(r"[^\W_][\w.-]*")


class Invitation(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    role: Role
    plays: tuple[str, ...] = ()
    trusted: bool = False
    keys: tuple[str, ...] = ()
    """Public keys, as OpenSSH writes them."""
    passphrase_hash: str = ""
    standing: dict[str, str] = {}
    link_hashes: tuple[str, ...] = ()
    """Of the links that let their browser in, the latest last."""

    @property
    def login(self) -> str:
        return login_of(self.name)

    @property
    def credentials(self) -> tuple[object, ...]:
        return self.keys, self.passphrase_hash

    def has_link(self, link_hash: str) -> bool:
        """A link crosses the network unencrypted, so none gives a narrator's seat."""
        return self.role != "narrator" and link_hash in self.link_hashes

    def renaming(self, renamed: dict[str, str]) -> tuple[str, ...]:
        """Whom they play, once those combatants have their new names."""
        new_names = {fold(old): new for old, new in renamed.items()}
        return tuple(new_names.get(fold(name), name) for name in self.plays)


class GuestBook(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    guests: list[Invitation] = []
    host: str = "127.0.0.1"
    port: int = 2222
    """With `host`, where guests found the table when it was last opened."""
    url: str = ""
    web_port: int = 8222
    """With `url`, the same for browsers."""
    reached: dict[str, str] = {}
    """For a save that was served, the later one to which the table went on from it."""

    def find(self, name: str) -> Invitation | None:
        return next((guest for guest in self.guests if guest.login == login_of(name)), None)

    def require(self, name: str) -> Invitation:
        if guest := self.find(name):
            return guest
        reason = _("Nobody called “{name}” is invited.", name=shorten(name))
        raise Malformed(with_suggestion(reason, name, (guest.name for guest in self.guests)))

    def amended(
        self,
        name: str,
        role: Role | None = None,
        plays: tuple[str, ...] | None = None,
        trusted: bool | None = None,
    ) -> Invitation:
        """A copy of that guest's invitation, or a new player's, with whatever is given changed."""
        guest = self.find(name) or Invitation(name, "player")
        role = role or ("player" if plays else guest.role)
        if role != guest.role:
            guest = replace(guest, role=role, plays=(), trusted=False)
        return replace(
            guest,
            plays=guest.plays if plays is None else plays,
            trusted=guest.trusted if trusted is None else trusted,
        )

    def hand_over(self, names: tuple[str, ...], player: Invitation) -> None:
        """A combatant has one player, so these are taken from any other."""
        for guest in self.guests:
            guest.plays = tuple(name for name in guest.plays if fold(name) not in map(fold, names))
        player.plays = names


def login_of(name: str) -> str:
    """What goes before the @: the name without case, accents, spaces or apostrophes.

    Guests have been told theirs, and files are named after it, so it does not follow changes to `fold`.
    """
    letters = unicodedata.normalize("NFKD", printable(name).casefold())
    return re.sub(r"['’\s]", "", "".join(each for each in letters if not unicodedata.combining(each)))


def require_sound(invitation: Invitation) -> None:
    if len(invitation.name) > LONGEST_NAME or not _LOGIN.fullmatch(invitation.login):
        raise Malformed(
            _(
                "“{name}” will not do as a guest's name: use up to {most} letters and digits.",
                name=shorten(invitation.name),
                most=LONGEST_NAME,
            )
        )
    if invitation.role != "player" and (invitation.plays or invitation.trusted):
        raise Malformed(_("Only a player is given combatants, or trusted with dice."))


def hosting_folder() -> Path:
    return data_folder() / "hosting"


def book_file() -> Path:
    return hosting_folder() / "guests.json"


def guest_settings_file(invitation: Invitation) -> Path:
    return hosting_folder() / f"settings-{invitation.login}.toml"


def read_book() -> GuestBook:
    path = book_file()
    with disk.refusing(_("Cannot read {path}", path=path)):
        try:
            book = msgspec.json.decode(path.read_bytes(), type=GuestBook)
        except FileNotFoundError:
            return GuestBook()
        except msgspec.DecodeError as error:
            raise ValueError(error) from None
    for invitation in book.guests:
        require_sound(invitation)
    return book


@contextmanager
def editing_book() -> Iterator[GuestBook]:
    """What is changed is kept, unless the block raises. A server and `ultenor invite` may both be at it."""
    with private_lock():
        book = read_book()
        yield book
        for invitation in book.guests:
            require_sound(invitation)
        with disk.refusing(_("Cannot write {path}", path=book_file())):
            data = msgspec.json.format(msgspec.json.encode(book)) + b"\n"
            msgspec.json.decode(data, type=GuestBook)  # A book that would not open lets nobody in.
        write_privately(book_file(), data)


def revoke(name: str) -> Invitation:
    with editing_book() as book:
        book.guests.remove(guest := book.require(name))
    with suppress(OSError):
        guest_settings_file(guest).unlink()
    return guest


@contextmanager
def private_lock() -> Iterator[None]:
    with disk.refusing(_("Cannot write {path}", path=hosting_folder())):
        hosting_folder().parent.mkdir(parents=True, exist_ok=True)
        hosting_folder().mkdir(mode=0o700, exist_ok=True)
        lock = locks.acquire(hosting_folder() / ".lock", locks.PATIENCE_SECONDS)
    try:
        yield
    finally:
        lock.release()


def write_privately(path: Path, data: bytes) -> None:
    """Whole or not at all, and never readable by others, even for a moment. Hold `private_lock`."""
    draft = path.with_suffix(".new")
    with disk.refusing(_("Cannot write {path}", path=path)):
        draft.unlink(missing_ok=True)
        os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        disk.add_to(draft, data)
        disk.move(draft, path)

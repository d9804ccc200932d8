"""Links that let a browser in. The secret comes after the `#`, and is kept only as a hash."""

import hashlib
import secrets

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import _
from ultenor_tui.serve.addresses import url_of
from ultenor_tui.store.invitations import Invitation, editing_book, read_book
from ultenor_tui.ui.hosting import EVERYWHERE, Address

SECRET_BYTES = 16
MOST_LINKS = 8
"""Of one guest. A link cannot be shown again on a later evening, so each evening may add one."""


def hashed_link(secret: str) -> str:
    """Nobody can guess 128 random bits, so unlike a passphrase they need no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add_link(invitation: Invitation, replacing: bool) -> str:
    """Invites them to that part, and gives the new secret. Their key or passphrase stays as it is."""
    secret = secrets.token_urlsafe(SECRET_BYTES)
    with editing_book() as book:
        if not (guest := book.find(invitation.name)):
            book.guests.append(guest := Invitation(invitation.name, invitation.role))
        if "narrator" in (guest.role, invitation.role):
            raise Refusal(_("A narrator joins over SSH, and never by a link."))
        guest.role, guest.trusted = invitation.role, invitation.trusted
        book.hand_over(invitation.plays, guest)
        kept = () if replacing else guest.link_hashes
        guest.link_hashes = (*kept, hashed_link(secret))[-MOST_LINKS:]
    return secret


def note_use(link_hash: str) -> None:
    """The link that a guest's phone holds is the last to make way for new ones."""
    if any(link_hash in guest.link_hashes[:-1] for guest in read_book().guests):
        with editing_book() as book:
            for guest in book.guests:
                guest.link_hashes = tuple(sorted(guest.link_hashes, key=link_hash.__eq__))


def usual_url() -> str:
    """Where browsers found the table when it was last open to them, or else where they likely will."""
    book = read_book()
    return book.url or url_of(Address(EVERYWHERE, book.web_port))

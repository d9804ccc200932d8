"""Making an invitation, and the words that tell a guest how to use it."""

import shlex

from msgspec.structs import replace

from ultenor_tui.serve.passphrases import hashed, new_passphrase
from ultenor_tui.serve.ssh.keys import host_key, public_keys
from ultenor_tui.store.invitations import Invitation, editing_book, require_sound
from ultenor_tui.ui.hosting import Address, Directions

_SSH_PORT = 22


def invite(invitation: Invitation, key_text: str | None, address: Address | None = None) -> Directions:
    """Without a key the guest gets a passphrase. Any earlier key or passphrase no longer lets them in."""
    require_sound(invitation)
    if key_text is None:
        passphrase = new_passphrase()
        invitation = replace(invitation, passphrase_hash=hashed(passphrase))
    else:
        passphrase, invitation = "", replace(invitation, keys=public_keys(key_text))
    fingerprint = host_key().get_fingerprint()
    with editing_book() as book:
        if earlier := book.find(invitation.name):
            book.guests.remove(earlier)
            invitation.standing = earlier.standing
            invitation.link_hashes = () if invitation.role == "narrator" else earlier.link_hashes
        book.hand_over(invitation.plays, invitation)
        book.guests.append(invitation)
    line = ssh_line(invitation.login, address or Address(book.host, book.port))
    return Directions(invitation, line, fingerprint, passphrase)


def ssh_line(login: str, address: Address) -> str:
    port = () if address.port == _SSH_PORT else ("-p", str(address.port))
    return shlex.join(("ssh", *port, f"{login}@{address.host}"))

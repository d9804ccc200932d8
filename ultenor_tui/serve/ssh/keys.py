"""The host's own key, and guests' public keys."""

import re
import stat

import asyncssh

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.text.words import _
from ultenor_tui.store import disk
from ultenor_tui.store.invitations import hosting_folder, private_lock, write_privately

_BLOCK = re.compile(r"-{4,5} ?BEGIN .*?-{4,5} ?END [^\n]*", re.DOTALL)
# A key that went through an e-mail or a chat may have been broken over several lines.
_OPENSSH = re.compile(r"((?:ssh|ecdsa|sk)-[\w@.-]+)\s+(AAAA[A-Za-z0-9+/=]*(?:\s+[A-Za-z0-9+/=]+(?=\s|$))*)")


def host_key() -> asyncssh.SSHKey:
    """It is made once, since every guest's `ssh` remembers it."""
    path = hosting_folder() / "host_key"
    with private_lock():
        if not path.exists():
            write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    with disk.refusing(_("Cannot read {path}", path=path)):
        if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(0o600)
        return asyncssh.read_private_key(path)


def public_keys(text: str) -> tuple[str, ...]:
    """Each key in the text, without its comment: OpenSSH's lines, or the block that PuTTY saves."""
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key-File"):
        raise Malformed(_("That is a private key, which must stay with its owner. Ask for the .pub file."))
    found = [_imported([block]) for block in _BLOCK.findall(text)]
    for kind, pieces in _OPENSSH.findall(_BLOCK.sub("", text)):
        words = pieces.split()[:40]
        found.append(_imported([f"{kind} {''.join(words[: count + 1])}" for count in range(len(words))]))
    if not found:
        raise _no_key()
    return tuple(dict.fromkeys(found))


def written(key: asyncssh.SSHKey) -> str:
    return " ".join(key.export_public_key().decode(errors="replace").split()[:2])


def _imported(readings: list[str]) -> str:
    for reading in readings:
        try:
            return written(asyncssh.import_public_key(reading.encode(errors="replace")))
        except ValueError:
            continue
    raise _no_key()


def _no_key() -> Refusal:
    return Malformed(_("That is no public key. One starts like this: ssh-ed25519 AAAA"))

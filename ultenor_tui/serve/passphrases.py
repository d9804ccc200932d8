"""Passphrases that can be read out over a table, and that are kept only as salted hashes."""

import hashlib
import hmac
import secrets

from ultenor_tui.core.text.spelling import fold_key

# No c, h, j, q, w, x or y, which speakers of our three languages would spell differently on hearing them.
_CONSONANTS, _VOWELS = "bdfgklmnprstvz", "aeiou"
_WORDS = 5
"""Of two syllables each, which makes 70**10 passphrases: 61 bits."""
_SCHEME = "scrypt-14-8-1"


def new_passphrase() -> str:
    def word() -> str:
        return "".join(map(secrets.choice, (_CONSONANTS, _VOWELS) * 2))

    return "-".join(word() for _word in range(_WORDS))


def hashed(passphrase: str) -> str:
    return _with_salt(passphrase, secrets.token_hex(16))


def matches(typed: str, stored: str) -> bool:
    """It takes as long when nothing is stored, so that timing does not tell who is invited."""
    salt = stored.removeprefix(_SCHEME + "$").partition("$")[0]
    return hmac.compare_digest(_with_salt(typed, salt).encode(), stored.encode())


def _with_salt(passphrase: str, salt: str) -> str:
    """Case, spaces and hyphens do not matter: it is typed unseen."""
    digest = hashlib.scrypt(fold_key(passphrase).encode(), salt=salt.encode(), n=2**14, r=8, p=1, dklen=32)
    return f"{_SCHEME}${salt}${digest.hex()}"

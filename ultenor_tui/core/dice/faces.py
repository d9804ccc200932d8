"""The face that a die shows: read from a real one, or derived from a seed."""

import re
from hashlib import blake2b

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.spelling import plain, shorten
from ultenor_tui.core.text.words import _

_FUDGE_FACES = {"-": 1, "-1": 1, "0": 2, "+": 3, "+1": 3, "1": 3}


def read_fudge_face(typed: str) -> int:
    """A Fudge die is thrown as a d3, whose faces stand for minus, blank and plus."""
    if face := _FUDGE_FACES.get(plain(typed)):
        return face
    raise Malformed(_("A dF shows -, 0 or +, and not “{face}”.", face=shorten(typed)))


def read_face(typed: str, sides: int) -> int:
    """A face as it reads on a real die, where a d10's 0 is 10 and a d100's 00 is 100."""
    face = int(typed) if re.fullmatch("[0-9]{1,6}", typed) else -1
    if face == 0 and sides in (10, 100):
        return sides
    if not 1 <= face <= sides:
        raise Malformed(_("A d{sides} has no face “{face}”.", sides=sides, face=shorten(typed)))
    return face


class SeededDice:
    """One command's dice. Each face depends only on the seed, the command and its own index."""

    def __init__(self, seed: int, command: object) -> None:
        self._prefix = f"{seed}/{command}/"
        self._thrown = 0

    def roll(self, sides: int) -> int:
        self._thrown += 1
        digest = blake2b(f"{self._prefix}{self._thrown}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

"""Dice: expressions, their exact odds, and faces that derive from a seed."""

import re
from collections import Counter
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.spelling import plain_number, shorten
from ultenor_tui.core.text.words import _

MOST_DICE = 1000
MOST_SIDES = 1000

_TERM = "(?:[0-9]{0,9}d(?:[0-9]{1,9}|%)|[0-9]{1,6})"
_EXPRESSION = re.compile(f"[+-]?{_TERM}(?:[+-]{_TERM})*")


class Dice(NamedTuple):
    """Dice of one size. A negative number of them is taken away."""

    number: int
    sides: int


class Expression(NamedTuple):
    dice: tuple[Dice, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        terms = [f"{number:+d}d{sides}" for number, sides in self.dice]
        if self.bonus or not terms:
            terms.append(f"{self.bonus:+d}")
        return "".join(terms).removeprefix("+")


def is_roll(text: str) -> bool:
    """Whether it is written as a roll with at least one die in it."""
    compact = _compact(text)
    return "d" in compact and _EXPRESSION.fullmatch(compact) is not None


def _compact(text: str) -> str:
    return re.sub(r" ?([+-]) ?", r"\1", " ".join(plain_number(text).split()))


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Expression:
    compact = _compact(text)
    if not _EXPRESSION.fullmatch(compact):
        raise Malformed(_("“{text}” is not a roll such as 2d6+3.", text=shorten(text)))
    terms = re.findall("[+-]?[^+-]+", compact)
    dice = [_dice(term) for term in terms if "d" in term]
    if any(not each.number or not 2 <= each.sides <= MOST_SIDES for each in dice):
        raise Malformed(_("A roll needs at least one die, of 2 to {most} sides.", most=MOST_SIDES))
    if sum(abs(each.number) for each in dice) > MOST_DICE:
        raise Malformed(_("A roll holds at most {most} dice.", most=MOST_DICE))
    return Expression(tuple(dice), sum(int(term) for term in terms if "d" not in term))


def _dice(term: str) -> Dice:
    number, _d, sides = term.partition("d")
    if not number.strip("+-"):
        number += "1"
    return Dice(int(number), 100 if sides == "%" else int(sides))


@lru_cache(maxsize=64)
def ways_to_total(count: int, sides: int) -> dict[int, int]:
    ways = Counter({0: 1})
    for _die in range(count):
        after: Counter[int] = Counter()
        for total, so_far in ways.items():
            for face in range(1, sides + 1):
                after[total + face] += so_far
        ways = after
    return dict(ways)


def chance_at_least(needed: int, count: int, sides: int) -> float:
    ways = ways_to_total(count, sides)
    return sum(way for total, way in ways.items() if total >= needed) / sum(ways.values())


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

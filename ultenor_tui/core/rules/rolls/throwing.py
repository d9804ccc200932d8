"""Throwing a whole roll: a question for each handful of dice, and the working that comes of them."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ultenor_tui.core.dice.expression import Expression, tree_of
from ultenor_tui.core.dice.operations import CHOICES, OPERATIONS, chosen, whole
from ultenor_tui.core.dice.tree import MOST_REPEATS, Constant, Node, Operation, Pool, Sum, spelled, walk
from ultenor_tui.core.rules.questions import Roll, Throw
from ultenor_tui.core.rules.ruleset import Rule
from ultenor_tui.core.text.words import Text, _, joined

MOST_SHOWN = 20
"""Past this many dice, a working gives only their total."""


class Result(Struct, frozen=True):
    """What a roll came to."""

    total: int
    working: Text
    natural: int | None
    """What its first dice came to, such as the d20 that was kept. None if only the result was given."""
    throw: Throw
    """For `record`: the faces of its first dice, and the whole total."""
    handfuls: int = 1
    """How many sets of dice it has, such as two in `1d20+1d4`."""

    @property
    def faces(self) -> tuple[int, ...]:
        """Those of its first dice, kept or not. There are none when someone gave their total."""
        return self.throw.faces


class _Die(Struct):
    faces: list[int]
    """The one that stood, then one for each explosion."""
    rerolled: list[int]


class _OnlyTheResult(Exception):
    """Someone said whether the test passed, so no more dice are wanted."""


def throw_all(expression: Expression, like: Roll) -> Rule[Result]:
    """Each question is `like` this one, with its own dice. Only the first has the odds."""
    tree, hand = tree_of(expression), _Hand(like)
    try:
        total = whole((yield from hand.value_of(tree)))
    except _OnlyTheResult:
        return Result(0, joined(), None, hand.first)
    shown = iter(hand.shown)
    working = joined(spelled(tree, lambda pool: next(shown)))
    throw = Throw(hand.first.faces, total, None, hand.first.by_app)
    return Result(total, working, hand.first.total or 0, throw, len(hand.shown))


class _Hand:
    def __init__(self, like: Roll) -> None:
        self._like = like
        self.first = Throw()
        self.shown: list[str] = []
        """A piece of the working for each pool, in the order written."""

    def value_of(self, node: Node) -> Rule[Any]:
        match node:
            case Constant(value):
                return value
            case Pool():
                return (yield from self._pool(node))
            case Sum(terms):
                total = 0
                for sign, term in terms:
                    total += sign * (yield from self.value_of(term))
                return total
        assert isinstance(node, Operation)
        values: list[Any] = []
        for index, operand in enumerate(node.operands):
            if index and node.operator in CHOICES and index != chosen(node.operator, values[0]):
                self.shown += [spelled(each) for each in walk(operand) if isinstance(each, Pool)]
            else:
                values.append((yield from self.value_of(operand)))
        return values[-1] if node.operator in CHOICES else OPERATIONS[node.operator](*values)

    def _pool(self, pool: Pool) -> Rule[int]:
        like = self._like
        if self.shown and like.odds:
            like = self._like = replace(like, key="dice", odds=None)
        question = replace(like, count=pool.count, sides=pool.sides, totals=_totals(pool), fudge=pool.fudge)
        throw: Throw = yield question
        if throw.total is None:
            self.first = throw
            raise _OnlyTheResult
        faces, total, text = _faces(pool, throw), throw.total, str(throw.total).replace("-", "−")
        if faces and pool.is_plain:
            text = "+".join(map(str, faces)) if len(faces) <= MOST_SHOWN else text
        elif faces:
            dice = yield from _settled(pool, faces, question)
            total, text = _scored(pool, dice)
            faces = tuple(face for die in dice for face in die.faces)
        if not self.shown:
            self.first = Throw(faces if throw.faces else (), total, None, throw.by_app)
        self.shown.append(text)
        return total


def _totals(pool: Pool) -> tuple[int, int] | None:
    """A number that is typed for a lone die is its face, from which the rest follows."""
    if pool.is_plain:
        return pool.count, pool.count * pool.sides
    return pool.ends() if pool.count > 1 or pool.fudge else None


def _faces(pool: Pool, throw: Throw) -> tuple[int, ...]:
    if pool.fudge:
        return tuple(pool.faces[face - 1] for face in throw.faces)
    return throw.faces or ((throw.total,) if throw.total and _totals(pool) is None else ())


def _settled(pool: Pool, faces: tuple[int, ...], first: Roll) -> Rule[list[_Die]]:
    """The dice after their rerolls and then their explosions, each wave of which is one question."""

    def more(count: int, why: Text) -> Rule[tuple[int, ...]]:
        prompt = joined(first.prompt, why)
        throw = yield Roll(
            "dice", first.who, prompt, count, pool.sides, by_app=first.by_app, fudge=pool.fudge
        )
        return _faces(pool, throw)

    dice = [_Die([face], []) for face in faces]
    for _wave in range(MOST_REPEATS if pool.insists else 1):
        if not (again := [die for die in dice if pool.rerolls(die.faces[0])]):
            break
        for die, face in zip(again, (yield from more(len(again), _("rolled again"))), strict=True):
            die.rerolled.append(die.faces.pop())
            die.faces.append(face)
    for _wave in range(MOST_REPEATS):
        if not (again := [die for die in dice if pool.explodes(die.faces[-1])]):
            break
        for die, face in zip(again, (yield from more(len(again), _("exploding"))), strict=True):
            die.faces.append(face)
    return dice


def _scored(pool: Pool, dice: list[_Die]) -> tuple[int, str]:
    """The total, and a working such as `[(1) 4 6!2]`: brackets for a dropped die, and `*` for a success."""
    ranks = [(sum(die.faces), sum(map(pool.worth, die.faces))) for die in dice]
    kept = set(sorted(range(len(dice)), key=ranks.__getitem__, reverse=pool.keeps_highest)[: pool.kept])
    total = sum(ranks[index][1] for index in kept)
    if len(dice) > MOST_SHOWN:
        return total, f"[{total}]"

    def face(value: int) -> str:
        return "0+−"[value] if pool.fudge else str(value)

    def shown(index: int, die: _Die) -> str:
        counts = pool.success and index in kept
        standing = "!".join(face(each) + ("*" if counts and pool.worth(each) else "") for each in die.faces)
        text = "→".join([*map(face, die.rerolled), standing])
        return text if index in kept else f"({text})"

    return total, f"[{' '.join(shown(index, die) for index, die in enumerate(dice))}]"

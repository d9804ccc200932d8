"""Names and labels. Public ones run on without gaps or reuse, whatever is hidden or has left."""

from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import count
from string import ascii_lowercase

from ultenor_tui.core.rules.changes import set_mark, set_own
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.spelling import fold

_LETTERS = list(ascii_lowercase)
# Pairs start from the end of the alphabet, so that few single letters are the start of another label.
_PAIRS = [first + second for first in reversed(ascii_lowercase) for second in ascii_lowercase]
_IN_ORDER = {label: place for place, label in enumerate([*_LETTERS, *_PAIRS])}
_RETIRED = "retired"


def identity(state: State, kind: str, numbered: bool, provisional: bool, to_come: int = 0) -> tuple[str, str]:
    """A newcomer's name and label. A public one is chosen as if the provisional were not there."""
    others = [who for who in state.combatants.values() if provisional or not who.provisional]
    retired: dict[str, str] = state.marks.get(_RETIRED, {})
    name = _free_name(kind, numbered, [who.name for who in others], retired.values())
    taken = {who.label for who in others}
    if provisional:
        return name, _spare_label(taken, retired, to_come)
    free = [label for label in _labels(name, others) if label not in taken]
    return name, next((label for label in free if label not in retired), free[0])


def make_room(play: Play, who: Combatant) -> Rule[None]:
    """Moves aside any provisional combatant who holds the name or the label that this one now has."""
    who = play.now(who)
    for other in list(play.state.combatants.values()):
        if other.provisional and other.id != who.id:
            if fold(other.name) == fold(who.name):
                yield from set_own(play, other, "name", _spare_name(play.state, other.kind))
            if other.label == who.label:
                yield from set_own(play, other, "label", identity(play.state, other.kind, True, True)[1])


def introduce(play: Play, who: Combatant) -> Rule[None]:
    """Gives one whom the players now see for the first time the next public name and label."""
    who = play.now(who)
    if who.provisional:
        name, label = identity(play.state, who.kind, who.name != who.kind, provisional=False)
        yield from set_own(play, who, "name", name)
        yield from set_own(play, who, "label", label)
        yield from set_own(play, who, "provisional", False)
        yield from make_room(play, who)


def retire(play: Play, whom: list[Combatant]) -> Rule[None]:
    """Remembers the names and labels of those about to leave, for as long as others remain."""
    leaving = {who.id for who in whom}
    staying = [who for who in play.state.combatants.values() if who.id not in leaving]
    retired = dict(play.state.marks.get(_RETIRED, {}))
    retired.update((who.label, who.name) for who in whom if not who.provisional)
    if all(who.provisional for who in staying):
        retired.clear()
    yield from set_mark(play, None, _RETIRED, retired or None)


def _labels(name: str, others: list[Combatant]) -> list[str]:
    """In order of preference. One who has no number would like its initial, and a copy follows the last."""
    stem, _space, number = name.rpartition(" ")
    if not (stem and number.isdecimal()):
        return [*(letter for letter in _LETTERS if letter == fold(name)[:1]), *_IN_ORDER]
    last = next((who.label for who in reversed(others) if _number_in(who.name, stem)), "")
    after = _LETTERS.index(last) + 1 if last in _LETTERS else 0
    return [*_LETTERS[after:], *_LETTERS[:after], *_PAIRS]


def _spare_label(taken: set[str], retired: Container[str], to_come: int) -> str:
    """From the end of the alphabet, far from the public ones, and leaving room for the copies to come."""
    free = [label for label in (*reversed(_LETTERS), *_PAIRS) if label not in taken]
    unused = [label for label in free if label not in retired] or free
    return min(unused[: to_come + 1], key=_IN_ORDER.__getitem__)


def _free_name(kind: str, numbered: bool, present: list[str], retired: Iterable[str]) -> str:
    highest = _highest_number(kind, present)
    if highest:
        highest = max(highest, _highest_number(kind, retired))
    elif not numbered:
        return kind
    return _numbered_name(kind, highest + 1, present)


def _spare_name(state: State, kind: str) -> str:
    everyone = state.combatants.values()
    highest = _highest_number(kind, [who.name for who in everyone if not who.provisional])
    return _numbered_name(kind, highest + 1, [who.name for who in everyone])


def _numbered_name(kind: str, least: int, present: list[str]) -> str:
    taken = set(map(fold, present))
    names = (f"{kind} {number}" for number in count(least))
    return next(name for name in names if fold(name) not in taken)


def _highest_number(kind: str, names: Iterable[str]) -> int:
    return max((_number_in(name, kind) for name in names), default=0)


@lru_cache(maxsize=1024)
def _number_in(name: str, kind: str) -> int:
    """1 for the kind's bare name, and 0 for a name of another kind: `Orc 12` is no copy of `Orc 1`."""
    if fold(name) == fold(kind):
        return 1
    stem, _space, number = name.rpartition(" ")
    return int(number) if number.isdecimal() and fold(stem) == fold(kind) else 0

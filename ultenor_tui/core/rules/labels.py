"""Names and labels. Public ones run on without gaps or reuse, whatever is hidden or has left."""

from collections.abc import Iterable
from itertools import count
from string import ascii_lowercase

from ultenor_tui.core.rules.changes import set_mark, set_own
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.spelling import fold

# Pairs start from the end of the alphabet, so that few single letters are the start of another label.
_PAIRS = [first + second for first in reversed(ascii_lowercase) for second in ascii_lowercase]
_RETIRED = "retired"


def identity(state: State, kind: str, numbered: bool, provisional: bool) -> tuple[str, str]:
    """A newcomer's name and label. A public one is chosen as if the provisional were not there."""
    others = [who for who in state.combatants.values() if provisional or not who.provisional]
    retired: dict[str, str] = state.marks.get(_RETIRED, {})
    name = _free_name(kind, numbered, [who.name for who in others], retired.values())
    taken = {who.label for who in others}
    free = [label for label in _labels(name, kind, provisional) if label not in taken]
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


def _labels(name: str, kind: str, provisional: bool) -> list[str]:
    """In order of preference. One who has no number gets its initial if that is free."""
    letters = list(ascii_lowercase)
    if provisional:
        return [*reversed(letters), *_PAIRS]
    initial = fold(kind)[:1]
    preferred = [initial] if name == kind and initial in letters else []
    return [*preferred, *letters, *_PAIRS]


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


def _number_in(name: str, kind: str) -> int:
    """1 for the kind's bare name, and 0 for a name of another kind: `Orc 12` is no copy of `Orc 1`."""
    if fold(name) == fold(kind):
        return 1
    stem, _space, number = name.rpartition(" ")
    return int(number) if number.isdecimal() and fold(stem) == fold(kind) else 0

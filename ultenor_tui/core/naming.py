"""Names and labels. Public ones run on without gaps or reuse, whatever is hidden or has left."""

from collections.abc import Iterable
from itertools import chain, count
from string import ascii_lowercase

from ultenor_tui.core.changes import set_mark, set_own
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.spelling import fold
from ultenor_tui.core.state import Combatant, State

# Pairs start from the end of the alphabet, so that few single letters are the start of another label.
_PAIRS = [first + second for first in reversed(ascii_lowercase) for second in ascii_lowercase]
_RETIRED = "retired"


def identity(state: State, kind: str, numbered: bool, provisional: bool) -> tuple[str, str]:
    """A newcomer's name and label. A public one is chosen as if the provisional were not there."""
    others = [who for who in state.combatants.values() if provisional or not who.provisional]
    retired: dict[str, str] = state.marks.get(_RETIRED, {})
    name = _free_name(kind, numbered, [who.name for who in others], retired.values())
    taken = {who.label for who in others}
    if provisional:
        wanted: Iterable[str] = reversed(ascii_lowercase)
    else:
        wanted = chain(fold(kind)[:1].strip() if name == kind else "", ascii_lowercase)
    free = [
        label for label in chain(wanted, _PAIRS) if label not in taken and label.isascii() and label.isalpha()
    ]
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
    others_remain = any(
        not who.provisional and who.id not in leaving for who in play.state.combatants.values()
    )
    retired = play.state.marks.get(_RETIRED, {}) | {
        who.label: who.name for who in whom if not who.provisional
    }
    yield from set_mark(play, None, _RETIRED, retired if others_remain and retired else None)


def _free_name(kind: str, numbered: bool, present: list[str], retired: Iterable[str]) -> str:
    highest = _highest_number(kind, present)
    if not highest and not numbered:
        return kind
    return f"{kind} {max(highest, _highest_number(kind, retired) if highest else 0) + 1}"


def _highest_number(kind: str, names: Iterable[str]) -> int:
    stem = fold(kind)
    endings = (name[len(stem) :] for name in map(fold, names) if name.startswith(stem))
    return max((int(ending or 1) for ending in endings if not ending or ending.isdecimal()), default=0)


def _spare_name(state: State, kind: str) -> str:
    taken = {fold(who.name) for who in state.combatants.values()}
    first = _highest_number(kind, [who.name for who in state.combatants.values() if not who.provisional]) + 1
    return next(name for number in count(first) if fold(name := f"{kind} {number}") not in taken)

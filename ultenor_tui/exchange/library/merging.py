"""Adding imported creatures to the library, with no duplicate and no edit lost."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.kinds import NAME
from ultenor_tui.core.spelling import fold
from ultenor_tui.core.text import Text, _
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.creatures import Library
from ultenor_tui.store import disk

_PATIENCE_SECONDS = 120
"""For another import to end."""
Fate: TypeAlias = Literal["added", "updated", "unchanged", "held back"]


class Merged(NamedTuple):
    creature: Creature
    fate: Fate
    remark: Text | None = None


def merge(library: Library, creatures: Iterable[Creature], overwrite: bool = False) -> list[Merged]:
    """One that was edited in the library, or made there, is written over only with `overwrite`."""
    if not (creatures := list(creatures)):
        return []
    with library.writing(_PATIENCE_SECONDS), disk.in_bulk():
        return list(_each_merged(library, creatures, overwrite))


def _each_merged(library: Library, creatures: Iterable[Creature], overwrite: bool) -> Iterator[Merged]:
    namesakes: dict[str, list[str]] = {}
    try:
        for creature in creatures:
            seen = namesakes.setdefault(fold(creature.name), [])
            if creature.fingerprint in seen:
                continue
            seen.append(creature.fingerprint)
            if len(seen) == 1:
                yield _merged(library, creature, overwrite)
                continue
            name = f"{creature.name[: NAME.longest - 8]} ({len(seen)})"
            merged = _merged(library, replace(creature, name=name), overwrite)
            renamed = _(
                "Another “{name}” differs from the first, and is called “{new}”.",
                name=creature.name,
                new=name,
            )
            yield merged._replace(remark=merged.remark or renamed)
    finally:
        library.write_index()


def _merged(library: Library, creature: Creature, overwrite: bool) -> Merged:
    creature = replace(creature, imported=creature.fingerprint)
    try:
        there = library.find(creature.name)
    except Refusal as damaged:
        if not overwrite:
            return Merged(creature, "held back", damaged.reason)
        return Merged(library.store(creature), "updated")
    if there is None:
        return Merged(library.store(creature), "added")
    if there.fingerprint == creature.fingerprint:
        return Merged(there, "unchanged")
    if overwrite or there.imported == there.fingerprint:
        return Merged(library.store(creature), "updated", _("“{name}” was updated.", name=creature.name))
    return Merged(
        there, "held back", _("“{name}” was edited in the library, and is left as it is.", name=there.name)
    )

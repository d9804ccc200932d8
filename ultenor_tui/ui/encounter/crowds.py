"""The crowds that a digit picks. A digit keeps its meaning, so that fingers can learn it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ultenor_tui.commands.names import SIDE
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Words


class Crowd(NamedTuple):
    label: Words
    members: list[Combatant]


def numbered_crowds(
    state: State, standing: bool = True, actors: Sequence[Combatant] = ()
) -> dict[str, Crowd]:
    """1 is the heroes, 2 the foes, and the rest are kinds. None that holds an actor is a target for them."""
    everyone = list(state.combatants.values())
    kinds: dict[str, list[Combatant]] = defaultdict(list)
    for who in everyone:
        kinds[who.kind].append(who)
    sides = [
        Crowd(SIDE.show(side), [who for who in everyone if who.side == side]) for side in ("heroes", "foes")
    ]
    copies = [Crowd(kind, members) for kind, members in kinds.items() if len(members) > 1]
    acting, numbered = {who.id for who in actors}, {}
    for digit, (label, members) in zip("123456789", [*sides, *copies], strict=False):
        meant = [who for who in members if not (standing and who.out)]
        if meant and acting.isdisjoint(who.id for who in members):
            numbered[digit] = Crowd(label, meant)
    return numbered

"""How long someone has to wait. It reads one audience's view alone, so the unseen are never counted."""

from collections.abc import Sequence

from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.views.view import View


def next_of(view: View, whom: Sequence[Combatant]) -> tuple[Combatant, int] | None:
    """The first of them to act, and how many turns come between the present one and theirs."""
    state, wanted = view.state, {who.id for who in whom}
    able = [who for id_ in state.order if view.game.can_act(who := state.combatants[id_])]
    ready = [who for who in able if who.delay == "ready"]
    this_round = [*ready, *(who for who in able if who.id not in state.passed)]
    before = 0
    for queue in (this_round, able):
        turns: dict[int, list[Combatant]] = {}
        for who in queue:
            turns.setdefault(who.id if who.group is None else who.group, []).append(who)
        for sharing in turns.values():
            if first := next((who for who in sharing if who.id in wanted), None):
                return first, before
            before += 1
    return None

"""Who is likeliest to be meant. That one comes first, since Enter takes the first."""

from collections.abc import Callable

from ultenor_tui.core.rules.placement import distance
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.views.view import View

_FITS: dict[str, Callable[[Combatant], object]] = {
    "resume": lambda who: who.delay == "waiting",
    "reveal": lambda who: who.hidden,
    "rally": lambda who: who.out,
    "rest": lambda who: not who.out,
    "clear": lambda who: who.effects,
}
_FOLLOWS_A_BLOW = ("damage", "heal", "effect", "clear", "out")


class Targets:
    def __init__(self) -> None:
        self._of_actor: dict[int, int] = {}
        self._this_turn: int | None = None

    def remember(self, whom: list[Combatant], actors: list[Combatant]) -> None:
        self._this_turn = whom[0].id
        self._of_actor |= {actor.id: whom[0].id for actor in actors}

    def turn_passed(self) -> None:
        self._this_turn = None

    def for_actors(self, view: View, actors: list[Combatant]) -> list[Combatant]:
        """Standing enemies first: the last one aimed at if it is still in range, and then the nearest."""
        actor, acting = actors[0], {who.id for who in actors}
        last = self._of_actor.get(actor.id)

        def rank(who: Combatant) -> tuple[bool, bool, bool, float]:
            apart = distance(actor, who)
            is_kept = who.id == last and (apart is None or apart <= view.game.attack_range(view.state, actor))
            return (
                bool(who.out),
                not who.opposes(actor),
                not is_kept,
                float("inf") if apart is None else apart,
            )

        return sorted((who for who in view.lineup if who.id not in acting), key=rank)

    def for_verb(self, view: View, verb: Verb, focus: Combatant | None) -> list[Combatant]:
        """Those to whom it can apply first: this turn's last target, and then the one in focus."""
        fits = _FITS.get(verb.name, bool)
        last = self._this_turn if verb.name in _FOLLOWS_A_BLOW else None
        return sorted(view.lineup, key=lambda who: (not fits(who), who.id != last, who is not focus))

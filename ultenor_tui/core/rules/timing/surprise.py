"""An ambush: those who are surprised have no turn and no reaction until the round ends."""

from collections.abc import Iterable

from ultenor_tui.core.rules.changes import set_mark
from ultenor_tui.core.rules.effects import give_effect
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, TurnTimer, Values
from ultenor_tui.core.text.words import Phrase, PluralPhrase

SURPRISED = "surprised"
LABEL = Phrase("effect.surprised", "surprised")
TAKEN = PluralPhrase("surprise.taken", "{who} is taken by surprise", "{who} are taken by surprise")
_UNAWARE = "unaware"


def take_by_surprise(play: Play, whom: Iterable[Combatant]) -> Rule[None]:
    """One who takes no turns yet, as in a stealthy approach, is surprised by the next call instead."""
    state = play.state
    named = {*state.marks.get(_UNAWARE, ()), *(who.id for who in whom)}
    standing = [who for who in state.standing() if who.id in named]
    caught = [who for who in standing if play.game.takes_turns(state, who)]
    yield from set_mark(play, None, _UNAWARE, [who.id for who in standing if who not in caught] or None)
    for together in ([who for who in caught if who.visible], [who for who in caught if not who.visible]):
        if together:
            yield Said(TAKEN(who=together, count=len(together)), "warning")
    what, data = _as_an_effect(play.game)
    for who in caught:
        yield from give_effect(play, who, what, TurnTimer(state.round, "end", None), **data)


def forget_the_unaware(play: Play) -> Rule[None]:
    return set_mark(play, None, _UNAWARE, None)


def _as_an_effect(game: Ruleset) -> tuple[str, Values]:
    """The game's own condition of that name, with all that it brings, or else the bare loss of a turn."""
    own = next((each for each in game.conditions if SURPRISED in (each.id, *each.names)), None)
    if own:
        return own.id, {} if own.skips_turn else {"skips_turn": True}
    return SURPRISED, {"skips_turn": True, "phrase": LABEL.key}

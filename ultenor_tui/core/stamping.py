"""Whatever names someone unseen is marked secret as it happens, so that no rule can forget to."""

from msgspec.structs import replace

from ultenor_tui.core.events import Event, Owed, Rolled, Said
from ultenor_tui.core.fields import ODDS
from ultenor_tui.core.state import Due, Odds, State
from ultenor_tui.core.text import mentioned, told_by


def stamped(state: State, event: Event) -> Event:
    if isinstance(event, Said) and names_unseen(state, event.text):
        return replace(event, secret=True)
    if isinstance(event, Owed) and _is_owed_in_secret(state, event.due):
        return Owed(replace(event.due, secret=True))
    if isinstance(event, Rolled):
        return _stamped_roll(state, event)
    return event


def stamped_odds(state: State, odds: Odds) -> Odds:
    terms = (replace(term, secret=True) if names_unseen(state, term.label) else term for term in odds.terms)
    return replace(odds, terms=tuple(terms))


def names_unseen(state: State, words: object) -> bool:
    """Whether the words name in public one whom the players cannot see."""
    named = (state.combatants.get(name.id) for name in mentioned(words))
    return any(who and not who.visible for who in named)


def _is_owed_in_secret(state: State, due: Due) -> bool:
    who = state.combatants.get(due.who)
    return names_unseen(state, due.cause) or bool(who and any(map(who.conceals, told_by(due.cause))))


def _stamped_roll(state: State, event: Rolled) -> Rolled:
    outcome, odds = event.outcome, event.outcome.odds
    roller = state.combatants.get(outcome.who.id)
    is_a_heros = roller is not None and roller.is_hero
    return Rolled(
        replace(outcome, odds=stamped_odds(state, odds)),
        secret=event.secret or names_unseen(state, (outcome.who, odds.title, odds.remark, outcome.verdict)),
        secret_odds=event.secret_odds or not is_a_heros or ODDS.of(state) == "hidden",
    )

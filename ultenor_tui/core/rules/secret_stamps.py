"""What names the unseen or tells of a secret effect is marked as it happens, so no rule can forget to."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

from msgspec.structs import replace

from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.state.events import Event, Owed, Rolled, Said
from ultenor_tui.core.state.state import Odds, OwedEntry, State
from ultenor_tui.core.text.words import IN_LANGUAGES, PRIVATE, Text, is_private, mentioned, private, told_by
from ultenor_tui.core.values.fields import ODDS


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


def _is_owed_in_secret(state: State, entry: OwedEntry) -> bool:
    who = state.combatants.get(entry.who)
    is_concealed = who is not None and any(map(who.conceals, told_by(entry.cause)))
    return is_concealed or is_private(entry.cause) or names_unseen(state, entry.cause)


def _stamped_roll(state: State, event: Rolled) -> Rolled:
    outcome, odds = event.outcome, event.outcome.odds
    roller = state.combatants.get(outcome.who.id)
    is_a_heros = roller is not None and roller.is_hero
    return Rolled(
        replace(outcome, odds=stamped_odds(state, odds)),
        secret=event.secret or names_unseen(state, (outcome.who, odds.title, odds.remark, outcome.verdict)),
        secret_odds=event.secret_odds or not is_a_heros or ODDS.of(state) == "hidden",
    )


def has_secret_effects(state: State) -> bool:
    return any(effect.secret for who in state.combatants.values() for effect in who.effects)


Moments: TypeAlias = Callable[[], Sequence[State]]
"""The states before and after the words were said. Few words need them, and they may be dear to find."""


def veiled(game: Ruleset, moments: Moments, event: Event) -> Event:
    """An effect's own label becomes private. A line or roll that follows from it becomes secret."""
    if isinstance(event, Said) and not event.secret:
        veil = _Veil(game, moments, event.text)
        if veil.covers(event.text):
            return replace(event, secret=True)
        return replace(event, text=veil.over_labels(event.text))
    if isinstance(event, Rolled) and not event.secret:
        outcome = event.outcome
        veil = _Veil(game, moments, (outcome.who, outcome.odds.title))
        outcome = replace(outcome, odds=veil.over_terms(outcome.odds))
        return replace(event, outcome=outcome, secret=veil.covers(outcome.odds.title))
    return event


def veiled_odds(game: Ruleset, state: State, odds: Odds) -> Odds:
    """For a test that is yet to be rolled."""
    return _Veil(game, lambda: [state], odds.title).over_terms(odds)


class _Veil:
    def __init__(self, game: Ruleset, moments: Moments, naming: object) -> None:
        self._conditions, self._moments, self._naming = _by_label(game), moments, naming

    def covers(self, words: object) -> bool:
        return any(map(self._is_secret, told_by(words)))

    def over_labels(self, words: Any) -> Any:
        if isinstance(words, tuple):
            return tuple(map(self.over_labels, words))
        if (what := self._labelled(words)) and self._is_secret(what):
            return private(words)
        if isinstance(words, Text) and words.args and words.key != PRIVATE:
            return replace(words, args={name: self.over_labels(each) for name, each in words.args.items()})
        return words

    def over_terms(self, odds: Odds) -> Odds:
        """A term may come from an effect on a bystander, such as an ally's war cry."""

        def is_telling(label: object) -> bool:
            told = (self._labelled(label), *told_by(label))
            return any(self._is_secret(what, on_anyone=True) for what in told if what)

        terms = (replace(term, secret=True) if is_telling(term.label) else term for term in odds.terms)
        return replace(odds, terms=tuple(terms))

    def _labelled(self, words: object) -> str | None:
        return self._conditions.get(_key(words))

    def _is_secret(self, what: str, on_anyone: bool = False) -> bool:
        """Whether one of those named had it, and only ever in secret."""
        secret, public = set[int](), set[int]()
        for state in self._moments():
            for who in state.combatants.values():
                if who.has(what):
                    (secret if who.conceals(what) else public).add(who.id)
        named = {name.id for name in mentioned(self._naming)}
        return bool((secret - public) & named or (on_anyone and secret and not public))


@cache
def _by_label(game: Ruleset) -> dict[object, str]:
    return {_key(condition.label): condition.id for condition in game.conditions}


def _key(words: object) -> object:
    if isinstance(words, Text) and words.key == IN_LANGUAGES:
        return words.args.get("words")
    return (Text, words.key) if isinstance(words, Text) else words if isinstance(words, str) else None

"""Words that would give a secret effect away are veiled for every game, so that no rule can forget to."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

from msgspec.structs import replace

from ultenor_tui.core.events import Event, Rolled, Said
from ultenor_tui.core.game import Game
from ultenor_tui.core.state import Odds, State
from ultenor_tui.core.text import PRIVATE, Text, mentioned, private, told_by

Moments: TypeAlias = Callable[[], Sequence[State]]
"""The states before and after the words were said. Few words need them, and they may be dear to find."""


def veiled(game: Game, moments: Moments, event: Event) -> Event:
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


def veiled_odds(game: Game, state: State, odds: Odds) -> Odds:
    """For a test that is yet to be rolled."""
    return _Veil(game, lambda: [state], odds.title).over_terms(odds)


class _Veil:
    def __init__(self, game: Game, moments: Moments, naming: object) -> None:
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
def _by_label(game: Game) -> dict[object, str]:
    return {_key(condition.label): condition.id for condition in game.conditions}


def _key(words: object) -> object:
    return (Text, words.key) if isinstance(words, Text) else words if isinstance(words, str) else None

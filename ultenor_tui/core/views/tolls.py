"""How a fight, a march or a night has changed someone, in the terms of their game's party board."""

from collections.abc import Iterator

from ultenor_tui.core.rules.changes import exit_of
from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Phrase, Words, agreeing, joined, signed
from ultenor_tui.core.values.power import items_of, powers_of

NO_LONGER = Phrase("toll.ended", "no longer {what}")


def toll_on(game: Ruleset, id_: int, before: State, after: State, in_full: bool = False) -> list[Words]:
    """Such as `Wounds → Ferido` and `Maná 5/8`. In full, a figure comes with what it was."""
    was, now = before.combatants[id_], after.combatants[id_]
    old, new = _readings(game, before, was), _readings(game, after, now)
    changes: list[Words] = []
    for heading, reading in new:
        if (heading, reading) not in old:
            earlier = next((each for other, each in old if other == heading), "")
            is_figure = isinstance(earlier, str) and any(map(str.isdigit, earlier))
            link = in_full and f"{earlier} →" if is_figure else heading and "→"
            changes.append(joined(heading, link, reading, by=" "))
    why_out = exit_of(game, now.out).label
    if now.out and now.out != was.out and all(reading != why_out for _heading, reading in new):
        changes.append(why_out)
    changes += _effects(game, was, now)
    return [agreeing(now, each) for each in changes]


def spent_by(was: Combatant, now: Combatant) -> Iterator[Words]:
    """The items and the uses of powers that it has fewer of, such as `Potion −2`."""
    for listed in (items_of, powers_of):
        left = {each.name: each.remaining or 0 for each in listed(now)}
        for each in listed(was):
            if (spent := (each.remaining or 0) - left.get(each.name, 0)) > 0:
                yield f"{each.name} {signed(-spent)}"


def _readings(game: Ruleset, state: State, who: Combatant) -> list[tuple[Words, Words]]:
    if vitals := game.vitals(state, who):
        return [(heading, cell.words) for heading, cell in vitals if heading]
    return [("", cell.words) for cell in game.status(state, who)]


def _effects(game: Ruleset, was: Combatant, now: Combatant) -> Iterator[Words]:
    had = [game.effect_label(each) for each in was.effects]
    for effect in now.effects:
        if effect.what != now.out and (label := game.effect_label(effect)) not in had:
            yield label
    for effect in was.effects:
        if not now.has(effect.what):
            yield NO_LONGER(what=game.effect_label(effect))

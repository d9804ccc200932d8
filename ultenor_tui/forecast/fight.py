"""One imagined fight."""

from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import replace

from ultenor_tui.commands.params import CommonArgs
from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.decide import decide
from ultenor_tui.core.rules.owed_tests import owed_rolls
from ultenor_tui.core.rules.questions import Answers
from ultenor_tui.core.rules.verbs import Context, Sources
from ultenor_tui.core.state.state import Combatant, Side, State, Values
from ultenor_tui.core.table.terrain import DOOR, OPEN_DOOR
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.values.power import ITEMS, POWERS, Power

MOST_ROUNDS = 50
_MOST_LINES_A_TURN = 12


class Result(Struct, frozen=True):
    winner: str
    """A side, or `draw`."""
    rounds: int
    fates: dict[int, tuple[str, ...]]
    """What befell each hero."""


def summonable(sheets: Iterable[Values], sources: Sources | None) -> dict[str, Values]:
    """The library's sheets of the creatures that their powers and items summon."""
    held = (
        values for sheet in sheets for key in (POWERS, ITEMS) for values in sheet.get(key.id, {}).values()
    )
    kinds = {kind for values in held if (kind := Power(values).summon)}
    return {kind: sources.creature(kind, shipped=True) or {} for kind in kinds} if sources else {}


class _Summons:
    """All that a tactic needs from outside the encounter."""

    def __init__(self, creatures: Mapping[str, Values]) -> None:
        self._creatures = creatures

    def creature(self, name: str, shipped: bool = False) -> Values | None:
        return self._creatures.get(name)

    def creature_names(self, shipped: bool = False) -> Iterable[str]:
        return ()

    def past(self, number: int) -> NoReturn:
        raise NotImplementedError

    def load(self, what: str, path: str, **how: Any) -> NoReturn:
        raise NotImplementedError


def sides_standing(state: State) -> set[Side]:
    return {who.side for who in state.combatants.values() if not who.out} - {"neutral"}


def with_doors_open(state: State) -> State:
    """No tactic opens one, so a shut door would keep the sides apart for ever."""
    rows = tuple(row.replace(DOOR, OPEN_DOOR) for row in state.table.rows)
    return replace(state, table=replace(state.table, rows=rows))


def heroes_of(state: State) -> list[Combatant]:
    return [who for who in state.standing() if who.is_hero]


def fates_of(game: Game, hero: Combatant, last: State, ended: State) -> dict[str, tuple[Words, bool]]:
    """Falling and fleeing are as the last blow left them. The rest counts the tests after the fight."""
    then = last.combatants[hero.id]
    falls = bool(game.exit_for(then)) or game.is_down(then)
    return {
        "falls": (_("falls"), falls),
        "flees": (_("flees"), bool(then.out) and not falls),
        **game.tallies(hero, ended.combatants[hero.id]),
    }


class Rehearsal:
    def __init__(self, game: Game, origin: State, creatures: Mapping[str, Values] | None = None) -> None:
        self._sources = _Summons(creatures or {})
        self._game, self._origin, self._vocabulary = game, with_doors_open(origin), vocabulary_of(game)

    def play(self, seed: int, run: int) -> Result:
        self._state, self._dice = self._origin, SeededDice(seed, f"forecast {run}")
        if any(who.hidden for who in self._state.combatants.values()):
            self._do("reveal all")
        if not self._state.fighting:
            self._do("start")
        first_round = rounds = self._state.round
        while self._goes_on() and self._state.round < first_round + MOST_ROUNDS:
            rounds = self._state.round
            self._take_turn()
            if self._goes_on() and not self._do("next"):
                break
        last, standing = self._state, self._sides_up()
        self._do("end")
        self._settle()
        return self._result(standing.pop() if len(standing) == 1 else "draw", rounds - first_round + 1, last)

    def _goes_on(self) -> bool:
        return len(self._sides_up()) == 2

    def _sides_up(self) -> set[Side]:
        sides: set[Side] = {"neutral"}
        for who in self._state.combatants.values():
            if who.side not in sides and not who.out and not self._game.is_down(who):
                sides.add(who.side)
        return sides - {"neutral"}

    def _take_turn(self) -> None:
        self._settle()
        current = self._state.current
        for member in self._state.group_of(current) if current else ():
            for _line in range(_MOST_LINES_A_TURN):
                before, who = self._state, self._state.combatants[member.id]
                line = self._game.tactic(self._state, who) if self._game.can_act(who) else None
                if line is None or not self._do(line, who) or self._state is before or not self._goes_on():
                    break
                self._settle()

    def _settle(self) -> None:
        if self._state.due and any(owed.ripe for owed in owed_rolls(self._state)):
            self._do("due all now")

    def _do(self, line: str, actor: Combatant | None = None) -> bool:
        try:
            call = self._vocabulary.parse(line, Context(self._game, self._state, self._sources))
            if actor and call.verb.acts and not CommonArgs(call.args).by:
                call.args["by"] = [actor]
            self._state = decide(self._game, self._state, call, Answers(call.args, self._dice)).state
        except Refusal:
            return False
        return True

    def _result(self, winner: str, rounds: int, last: State) -> Result:
        fates = {}
        for before in heroes_of(self._origin):
            happened = fates_of(self._game, before, last, self._state)
            fates[before.id] = tuple(fate for fate, (_label, did) in happened.items() if did)
        return Result(winner, rounds, fates)

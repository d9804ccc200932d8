"""Who owes which test, and when it falls due."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ultenor_tui.core.events import Owed, Settled
from ultenor_tui.core.game import Game, OwedTest
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import Combatant, Due, State, Value, When
from ultenor_tui.core.text import Words


class Debt(Struct, frozen=True):
    """One roll that is owed: a single `Due`, or several that merge."""

    who: Combatant
    dues: tuple[Due, ...]
    ripe: bool
    """Its time has come."""

    @property
    def id(self) -> int:
        return self.dues[0].id

    @property
    def test(self) -> str:
        return self.dues[0].test

    @property
    def when(self) -> When:
        return self.dues[0].when

    @property
    def causes(self) -> list[Words]:
        causes = [due.cause for due in self.dues]
        return [cause for index, cause in enumerate(causes) if cause not in causes[:index]]


def owe(
    play: Play,
    who: Combatant,
    test: str,
    cause: Words,
    when: When = "now",
    merges: bool | str = False,
    **data: Value,
) -> Rule[None]:
    """`cause` is a term or a `Phrase`, since it is saved."""
    state = play.state
    round_ = state.round if state.fighting else state.round + 1
    yield Owed(Due(play.new_id(), who.id, test, cause, when, round_, merges, data=data))


def debts(state: State) -> list[Debt]:
    """The soonest first."""
    merged: dict[object, list[Due]] = {}
    for due in sorted(state.due, key=lambda due: (not _is_ripe(state, due), *_falls(state, due))):
        merged.setdefault(_merging_key(state, due), []).append(due)
    return [Debt(_debtor(state, dues), tuple(dues), _is_ripe(state, dues[0])) for dues in merged.values()]


def owed_test(game: Game, test: str) -> OwedTest | None:
    return next((each for each in game.owed_tests if each.id == test), None)


def settle(dues: Iterable[Due]) -> Rule[None]:
    if ids := tuple(due.id for due in dues):
        yield Settled(ids)


def bring_forward(play: Play) -> Rule[None]:
    """What is still owed from an earlier fight stays due when the rounds start again."""
    for due in play.state.due:
        yield Owed(replace(due, when="now", round=0))


def _merging_key(state: State, due: Due) -> object:
    if not due.merges:
        return due.id
    group = state.combatants[due.who].group
    return due.who if group is None else ("group", group), due.test, due.when, due.merges


def _debtor(state: State, dues: list[Due]) -> Combatant:
    owing = [state.combatants[due.who] for due in dues]
    return next((who for who in owing if not who.out), owing[0])


def _is_ripe(state: State, due: Due) -> bool:
    return due.when == "now" or not state.fighting or (due.when == "round" and state.round > due.round)


def _falls(state: State, due: Due) -> tuple[int, int]:
    if due.when == "fight":
        return state.round, 2
    return due.round, int(due.when == "round")

"""Who owes which test, and when it falls due."""

from collections.abc import Iterable

from msgspec.structs import replace

from ultenor_tui.core.rules.ruleset import OwedTest, Play, Rule, Ruleset
from ultenor_tui.core.state.events import Owed, Settled
from ultenor_tui.core.state.state import Combatant, OwedEntry, OwedRoll, State, Value, When
from ultenor_tui.core.text.words import Words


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
    yield Owed(OwedEntry(play.new_id(), who.id, test, cause, when, round_, merges, data=data))


def owed_rolls(state: State, of: Combatant | None = None) -> list[OwedRoll]:
    """The soonest first. With `of`, only those of that combatant and of its group."""
    due, merged = state.due, dict[object, list[OwedEntry]]()
    if of:
        members = {member.id for member in state.group_of(of)}
        due = tuple([entry for entry in due if entry.who in members])
    for entry in sorted(due, key=lambda entry: (not _is_ripe(state, entry), *_falls(state, entry))):
        merged.setdefault(_merging_key(state, entry), []).append(entry)
    return [
        OwedRoll(_who_owes(state, entries), tuple(entries), _is_ripe(state, entries[0]))
        for entries in merged.values()
    ]


def owed_test(game: Ruleset, test: str) -> OwedTest | None:
    return next((each for each in game.owed_tests if each.id == test), None)


def settle(entries: Iterable[OwedEntry]) -> Rule[None]:
    if ids := tuple(entry.id for entry in entries):
        yield Settled(ids)


def bring_forward(play: Play) -> Rule[None]:
    """What is still owed from an earlier fight stays due when the rounds start again."""
    for entry in play.state.due:
        yield Owed(replace(entry, when="now", round=0))


def _merging_key(state: State, entry: OwedEntry) -> object:
    if not entry.merges:
        return entry.id
    group = state.combatants[entry.who].group
    return entry.who if group is None else ("group", group), entry.test, entry.when, entry.merges


def _who_owes(state: State, entries: list[OwedEntry]) -> Combatant:
    owing = [state.combatants[entry.who] for entry in entries]
    return next((who for who in owing if not who.out), owing[0])


def _is_ripe(state: State, entry: OwedEntry) -> bool:
    return entry.when == "now" or not state.fighting or (entry.when == "round" and state.round > entry.round)


def _falls(state: State, entry: OwedEntry) -> tuple[int, int]:
    if entry.when == "fight":
        return state.round, 2
    return entry.round, int(entry.when == "round")

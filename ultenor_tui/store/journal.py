"""What a save's records add up to, and whether one more can follow them.

Writer and reader ask alike, so whatever is written can be reopened.
"""

from typing import get_type_hints

import msgspec

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state import events as e
from ultenor_tui.core.state.evolve import take_step
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store import records
from ultenor_tui.store.records import Entry, Header, Redid, Reseeded, Stepped, Undid, Upgraded
from ultenor_tui.store.timeline import Timeline


class NewerFormat(Refusal):
    pass


def require_known(version: int) -> None:
    if version > records.VERSION:
        raise NewerFormat(
            _(
                "it is in a newer format (version {version}). Update ultenor, which reads up to {known}.",
                version=version,
                known=records.VERSION,
            )
        )


class Journal:
    def __init__(self, header: Header, origin: State | None = None) -> None:
        self.header = header
        self.timeline = Timeline(origin or State(header.system, header.title, header.house, pack=header.pack))
        self.seeds = [header.seed]
        """All that it has had. The last is the one in force."""
        self.version = header.version
        self.next_number = 1
        self._in_force: list[int] = []
        self._undone: list[int] = []
        """Like `_in_force`, the record numbers of the timeline's steps."""

    def continue_in(self, timeline: Timeline) -> None:
        """Moves its history into a timeline that others already hold."""
        timeline.become(self.timeline)
        self.timeline = timeline

    def undoing(self) -> Undid:
        if not self._in_force:
            raise Refusal(_("There is nothing to undo."))
        return Undid(self.next_number, self._in_force[-1])

    def redoing(self) -> Redid:
        if not self._undone:
            raise Refusal(_("There is nothing to redo."))
        return Redid(self.next_number, self._undone[-1])

    def check(self, entry: Entry) -> State | None:
        """Refuses a record that cannot come next. For a step, gives the state that it leads to."""
        if entry.n != self.next_number:
            raise Refusal(_out_of_order(entry.n, self.next_number))
        if isinstance(entry, Stepped):
            return checked_step(self.timeline.state, entry.step)
        if isinstance(entry, Undid) and self._in_force[-1:] != [entry.target]:
            raise Refusal(_("it undoes a step that is not the latest."))
        if isinstance(entry, Redid) and self._undone[-1:] != [entry.target]:
            raise Refusal(_("it redoes a step that was not the last one undone."))
        if isinstance(entry, Upgraded):
            require_known(entry.version)
        return None

    def take(self, entry: Entry, after: State | None) -> None:
        """Applies a record that passed `check`, with what that gave. This cannot fail."""
        self.next_number += 1
        if isinstance(entry, Stepped):
            self.timeline.append(entry.step, after)
            self._in_force.append(entry.n)
            self._undone.clear()
        elif isinstance(entry, Undid):
            self.timeline.undo()
            self._undone.append(self._in_force.pop())
        elif isinstance(entry, Redid):
            self.timeline.redo()
            self._in_force.append(self._undone.pop())
        elif isinstance(entry, Reseeded):
            self.seeds.append(entry.seed)
        else:
            self.version = entry.version


def _out_of_order(found: int, expected: int) -> Text:
    if found > expected:
        return _(
            "a line is missing: record {found} stands where {expected} should.",
            found=found,
            expected=expected,
        )
    return _(
        "a line is repeated: record {found} stands where {expected} should.", found=found, expected=expected
    )


# These events carry any JSON at all into a typed field, so decoding has not checked them.
_FIELD_TYPES = {e.CombatantSet: get_type_hints(Combatant), e.EncounterSet: get_type_hints(State)}
_MISFITS = IndexError, ValueError, TypeError, OverflowError, MemoryError, msgspec.MsgspecError


def checked_step(state: State, step: e.Step) -> State:
    try:
        after = take_step(state, step)
        for event in step.events:
            if type(event) is e.CombatantSet or type(event) is e.EncounterSet:
                msgspec.convert(event.value, _FIELD_TYPES[type(event)][event.key])
        _require_whole(state, after)
    except KeyError as error:
        raise Refusal(_("it names combatant {id}, who is not there.", id=str(error))) from error
    except _MISFITS as error:
        raise Refusal(_("it cannot be applied ({detail}).", detail=str(error))) from error
    return after


def _require_whole(before: State, after: State) -> None:
    """Raises for what would only fail later, on screen. It looks only at what the step changed."""
    present = after.combatants
    if after.order is not before.order:
        for who in after.order:
            if who not in present:
                raise KeyError(who)
    if after.due is not before.due:
        for entry in after.due:
            if entry.who not in present:
                raise KeyError(entry.who)
    if after.table is not before.table:
        _require_rectangle(after.table)
    if after.remembered is not before.remembered and after.remembered:
        _require_rectangle(after.remembered)


def _require_rectangle(table: Table) -> None:
    if len(set(map(len, table.rows))) != 1 or not table.width:
        raise ValueError("the table is not a rectangle")

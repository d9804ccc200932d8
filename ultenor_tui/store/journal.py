"""What a save's records add up to, and whether one more can follow them."""

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state import State
from ultenor_tui.core.text import Text, _
from ultenor_tui.store import records
from ultenor_tui.store.records import Entry, Header, Redid, Reseeded, Stepped, Undid, Upgraded
from ultenor_tui.store.soundness import checked_step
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
        self.timeline = Timeline(origin or State(header.system, header.title, header.house))
        self.seed = header.seed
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
            self.seed = entry.seed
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

"""Waiting commands as they are kept beside the save, so that its next writer puts the same questions."""

from collections.abc import Iterable

from msgspec.json import encode
from msgspec.structs import replace

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.verbs import Call
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.runner.pending import Pending, fingerprint
from ultenor_tui.runner.seats import Pace, Seat
from ultenor_tui.store.save import Save
from ultenor_tui.store.waiting_commands import Guest, Waiting, WaitingCommand, read_waiting, write_waiting


class WaitingFile:
    """Trouble with it stops no command: it becomes one of the save's notices."""

    def __init__(self, save: Save) -> None:
        self._save = save
        self._is_read = self._is_closed = False
        self._written: object = None

    def recall(self) -> Waiting | None:
        """What the last writer left, once each time that this one becomes the writer."""
        save, was_read = self._save, self._is_read
        self._is_read = save.writable
        if was_read or not save.writable or save.path is None:
            return None
        try:
            waiting = read_waiting(save.path)
        except Refusal as refusal:
            save.notices.append(refusal.reason)
            self._written = refusal  # Unlike anything to come, so that the file is replaced or removed.
            return None
        self._written = waiting and (save.path, waiting)
        if not waiting or waiting.created != save.created or waiting.next_number > save.next_number:
            return None
        if waiting.next_number == save.next_number:
            return waiting
        # The writer died between saving a step and noting that its command no longer waits.
        done = [(step.line, step.by) for step in save.timeline.steps[-1:]]
        left = (
            each
            for each in waiting.commands
            if (each.line, each.giver.name if each.giver else "") not in done
        )
        return replace(waiting, commands=tuple(left))

    def note(self, pending: Iterable[Pending], opened: tuple[int, int]) -> None:
        save = self._save
        if self._is_closed or not save.writable or save.path is None:
            return
        commands = tuple(map(_command, pending))
        waiting = Waiting(save.created, save.next_number, opened, commands) if commands else None
        if (wanted := waiting and (save.path, waiting)) != self._written:
            self._written = wanted
            try:
                write_waiting(save.path, waiting)
            except Refusal as refusal:
                save.notices.append(refusal.reason)

    def close(self) -> None:
        """Leaves it as it is from now on."""
        self._is_closed = True


def seats_in(waiting: Waiting) -> dict[str, Seat]:
    """By name, for the guests to take when they come back."""
    guests = (guest for each in waiting.commands for guest in (each.giver, each.asked) if guest)
    return {each.name: Seat(each.name, each.role, each.plays, each.trusted, pace=Pace()) for each in guests}


def share_of(call: Call, command: WaitingCommand) -> Call:
    """A line that named several may have been shared out, as a command for each player."""
    if command.whom is None or not isinstance(whom := call.args.get("who"), list):
        return call
    return replace(call, args=call.args | {"who": [who for who in whom if who.id in command.whom]})


def parties_text(pending: Pending) -> str:
    return encode(pending.parties).decode()


def _command(pending: Pending) -> WaitingCommand:
    assert pending.question is not None
    whom = pending.call.args.get("who")
    is_shared = isinstance(whom, list) and all(isinstance(who, Combatant) for who in whom)
    return WaitingCommand(
        pending.line,
        _guest(pending.seat),
        tuple(who.id for who in whom or ()) if is_shared else None,
        parties_text(pending),
        pending.dice,
        tuple((fingerprint(question), answer) for question, answer in pending.answers.given),
        pending.question.key,
        _guest(pending.player),
        pending.is_public,
    )


def _guest(seat: Seat | None) -> Guest | None:
    return Guest(seat.name, seat.role, seat.plays, seat.trusted) if seat and seat.name else None

"""The commands that wait for an answer, kept beside the save so that they outlast their writer."""

from pathlib import Path

import msgspec

from ultenor_tui.core.rules.questions import Answer
from ultenor_tui.core.text.words import Record, _
from ultenor_tui.store import disk
from ultenor_tui.store.invitations import Role


class Guest(Record, frozen=True):
    name: str
    role: Role
    plays: tuple[str, ...]
    trusted: bool


class WaitingCommand(Record, frozen=True):
    line: str
    giver: Guest | None
    """None is the narrator at this machine."""
    whom: tuple[int, ...] | None
    """Those of the line's combatants that are this command's share."""
    parties: str
    dice: str
    answers: tuple[tuple[str, Answer], ...]
    """Each with a fingerprint of its question."""
    open_question: str
    asked: Guest | None
    is_public: bool


class Waiting(Record, frozen=True):
    created: str
    """The save's, since another may come to have its name."""
    next_number: int
    opened: tuple[int, int]
    """The last dice that were handed out, which must not be handed out again."""
    commands: tuple[WaitingCommand, ...]


def read_waiting(save: Path) -> Waiting | None:
    path = disk.beside(save, "waiting")
    with disk.refusing(_("Cannot read {path}", path=path)):
        try:
            return msgspec.json.decode(path.read_bytes(), type=Waiting)
        except FileNotFoundError:
            return None
        except msgspec.DecodeError as error:
            raise ValueError(error) from None


def write_waiting(save: Path, waiting: Waiting | None) -> None:
    path = disk.beside(save, "waiting")
    with disk.refusing(_("Cannot write {path}", path=path)):
        if waiting:
            disk.replace(path, msgspec.json.encode(waiting))
        else:
            path.unlink(missing_ok=True)
            disk.sync_folder(path.parent)

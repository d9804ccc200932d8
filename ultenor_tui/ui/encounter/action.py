"""Something that can be done on the encounter screen, by its key or by typing its verb."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ultenor_tui.core.rules.verbs import Verb

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

Args: TypeAlias = Mapping[str, Any]


class Action(NamedTuple):
    verb: Verb
    typed: Callable[[EncounterScreen, Args], object] | None = None
    """What the screen does with the verb. None when it is the runner's."""
    pressed: Callable[[EncounterScreen], object] | None = None
    """What its key does. None asks for the verb's parameters."""

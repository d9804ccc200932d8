"""What a command line may reach outside the encounter: the library, past steps and files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.state import Values
from ultenor_tui.core.text import _
from ultenor_tui.core.verbs import PastStep
from ultenor_tui.store.save import Save


class Shelf:
    def __init__(self, game: Game, save: Save, is_local: bool) -> None:
        self._game, self._save, self._is_local = game, save, is_local

    def creature(self, name: str, shipped: bool = False) -> Values | None:
        return None

    def creature_names(self, shipped: bool = False) -> Iterable[str]:
        return ()

    def past(self, number: int) -> PastStep:
        timeline = self._save.timeline
        return PastStep(number, timeline.steps[number - 1], timeline.at(number - 1), timeline.at(number))

    def path(self, typed: str) -> Path:
        """Every path that a command line names goes through here."""
        if not self._is_local:
            raise Refusal(_("Guests cannot name files on this machine."))
        return Path(os.path.expanduser(typed))  # noqa: PTH111 - Path.expanduser raises for an unknown user

    def load(self, what: Literal["map", "house"], path: str, **how: Any) -> Any:
        if what == "house":
            from ultenor_tui.exchange.house_file import read_house

            return read_house(self._game, self.path(path))
        from ultenor_tui.exchange.maps import read_map

        return read_map(self.path(path), **how)

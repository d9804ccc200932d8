"""What a command line may reach outside the encounter: the library, past steps and files."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.verbs import PastStep
from ultenor_tui.core.state.state import Values
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.store.save import Save

if TYPE_CHECKING:
    from ultenor_tui.exchange.library.creatures import Library


class Sources:
    """The library is opened only when a line needs it, so that its size never slows the start."""

    def __init__(self, game: Game, save: Save, is_local: bool) -> None:
        self.game, self._save = game, save
        self._no_paths: Text | None = None if is_local else _("Guests cannot name files on this machine.")
        self._uses_library, self._is_shipped = True, False

    def for_file(self, uses_library: bool, is_shipped: bool = False) -> "Sources":
        """For the lines of a prepared file, which may have come from anyone."""
        sources = Sources(self.game, self._save, is_local=False)
        sources._no_paths = _("The commands of a prepared encounter cannot name files.")
        sources._uses_library, sources._is_shipped = uses_library, is_shipped
        return sources

    def creature(self, name: str, shipped: bool = False) -> Values | None:
        creature = self._library().find(name) if self._uses_library else None
        if creature is None and (shipped or (self._uses_library and self.game.adds_shipped)):
            from ultenor_tui.exchange.library.creature import shipped_creatures

            creature = shipped_creatures(self.game).get(fold(name))
        return creature.sheet if creature else None

    def creature_names(self, shipped: bool = False) -> Iterable[str]:
        if self._is_shipped:  # An example has no slips to put right, and the demo starts sooner.
            return ()
        from ultenor_tui.exchange.library.creature import shipped_creatures

        own = self._library().names() if self._uses_library else []
        with suppress(Refusal):  # Asking for a sheet says what is wrong with the file.
            return dict.fromkeys([*own, *shipped_creatures(self.game).names.values()]) if shipped else own
        return own

    def past(self, number: int) -> PastStep:
        timeline = self._save.timeline
        return PastStep(number, timeline.steps[number - 1], timeline.at(number - 1), timeline.at(number))

    def path(self, typed: str) -> Path:
        """Every path that a command line names goes through here."""
        if self._no_paths:
            raise Refusal(self._no_paths)
        return Path(os.path.expanduser(typed))  # noqa: PTH111 - Path.expanduser raises for an unknown user

    def load(self, what: Literal["map", "house"], path: str, **how: Any) -> Any:
        if what == "house":
            from ultenor_tui.exchange.house_file import read_house

            return read_house(self.game, self.path(path))
        from ultenor_tui.exchange.maps import ImportedMap, read_map

        prepared = self._prepared_file(path)
        if prepared is None:
            return read_map(self.path(path), **how)
        from ultenor_tui.exchange.prepared import read_prepared

        if table := read_prepared(prepared).table:
            return ImportedMap(table)
        raise Refusal(_("“{name}” has no map.", name=prepared.stem))

    def _library(self) -> "Library":
        from ultenor_tui.exchange.library.creatures import open_library

        return open_library(self.game)

    def _prepared_file(self, typed: str) -> Path | None:
        """The prepared encounter that is meant, by its path or by its name, if one is."""
        from ultenor_tui.exchange.library.setups import named, setups_of

        if typed.lower().endswith(".toml"):
            return self.path(typed)
        is_file = not self._no_paths and os.path.isfile(typed)  # noqa: PTH113 - Path's raises for a long name
        setup = None if is_file or set(typed) & set("./\\") else named(setups_of(self.game), typed)
        return setup.path if setup else None

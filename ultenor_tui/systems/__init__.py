"""The games, and how they are found."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.text.spelling import fold, shorten, with_suggestion
from ultenor_tui.core.text.words import _

ENTRY_POINT_GROUP = "ultenor.systems"
BUILT_IN = ("ultenor", "cof", "jeitinho")
PACKS = ("basic", "5e", "cairn")
"""The shipped games that are TOML files."""
DEFAULT_GAME = BUILT_IN[0]
PLAIN_PACK = PACKS[0]
"""What a new game starts as."""


class MissingGame(Game):
    """Stands in for a game that is not installed, so that its saves can still be shown."""

    def __init__(self, id_: str) -> None:
        self.id = self.title = id_


def game_ids() -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *PACKS, *_plug_ins()]))


def find_game(id_: str, others: Iterable[str] = ()) -> Game:
    """One that is installed. A refusal names the `others` too, which are the user's own packs."""
    game = _load(fold(id_))
    if game is None:
        known = list(dict.fromkeys([*game_ids(), *others]))
        reason = _("There is no game “{id}”. Those installed are: {known}.", id=shorten(id_), known=known)
        raise Malformed(with_suggestion(reason, id_, known))
    return game


@cache
def _load(id_: str) -> Game | None:
    # Built-in games skip the scan of installed packages, which would slow every start.
    if id_ in BUILT_IN:
        return _game_in(f"{__name__}.{id_}.game", "GAME")
    if id_ in PACKS:
        from ultenor_tui.systems.packs.loading import shipped_pack

        return shipped_pack(id_)
    if id_ not in _plug_ins():
        return None
    module, _colon, name = _plug_ins()[id_].partition(":")
    try:
        return _game_in(module, name)
    except Exception as error:
        raise Malformed(_("The game “{id}” failed to load: {cause}", id=id_, cause=repr(error))) from error


def _game_in(module: str, name: str) -> Game:
    game = getattr(import_module(module), name)
    if not isinstance(game, Game):
        raise TypeError(f"{module}:{name} is not an instance of Game")
    return game


@cache
def _plug_ins() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {fold(point.name): point.value for point in entry_points(group=ENTRY_POINT_GROUP)}

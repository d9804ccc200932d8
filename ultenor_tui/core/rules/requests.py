"""What players have asked of the narrator. It is in the state, so it is undone and saved with the rest."""

from msgspec import Struct, convert, to_builtins

from ultenor_tui.core.rules.changes import set_mark
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.state import State, Values

BROUGHT_BY = "brought-by"
"""The mark on a hero that names the guest whose character it is."""
_REQUESTS = "requests"


class Attempt(Struct, frozen=True, tag="test", omit_defaults=True):
    """A test that is asked for. A hero has one at most."""

    who: int
    text: str
    what: str = ""
    """The attribute or skill that was proposed, as it is typed."""


class Character(Struct, frozen=True, tag="character"):
    """A character that is brought. A guest has one at most."""

    guest: str
    name: str
    sheet: Values


Request = Attempt | Character


def requests(state: State) -> list[Request]:
    """The oldest first."""
    kept = convert(state.marks[_REQUESTS], list[Request]) if _REQUESTS in state.marks else []
    return [each for each in kept if isinstance(each, Character) or each.who in state.combatants]


def asker(request: Request) -> int | str:
    """A hero's id, or a guest's name."""
    return request.who if isinstance(request, Attempt) else request.guest


def gist(request: Request) -> str:
    return request.text if isinstance(request, Attempt) else request.name


def request_of(state: State, whose: int | str) -> Request | None:
    return next((each for each in requests(state) if asker(each) == whose), None)


def set_request(play: Play, whose: int | str, request: Request | None) -> Rule[None]:
    others = [each for each in requests(play.state) if asker(each) != whose]
    return set_mark(play, None, _REQUESTS, to_builtins([*others, request] if request else others) or None)

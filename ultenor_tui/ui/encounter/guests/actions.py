"""What the shared table adds to the encounter screen. Each imports what it does only when it is used."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module

from ultenor_tui.commands.names import find_many
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.text.spelling import fold, fold_key
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.kinds import NAME, ON_OFF, YES_NO, Suggestion, Whole, Wording
from ultenor_tui.runner.pending import standing_questions
from ultenor_tui.store.invitations import login_of, read_book
from ultenor_tui.ui.encounter.encounter import Action, Args, Encounter
from ultenor_tui.ui.hosting import ROLE


class GuestName(Lookup):
    def look_up(self, text: str, context: Context) -> str:
        book = read_book()
        begun = [guest for guest in book.guests if guest.login.startswith(login_of(text))]
        return (begun[0] if len(begun) == 1 and text.strip() else book.require(text)).name

    def offer(self, context: Context) -> Iterable[Suggestion]:
        with suppress(Refusal):
            yield from (Suggestion(guest.name, ROLE.show(guest.role)) for guest in read_book().guests)


class Played(Lookup):
    """Combatants by any of the usual ways to name them. A name that is not here may be in a later fight."""

    def look_up(self, text: str, context: Context) -> tuple[str, ...]:
        is_one = fold(text) in (fold(who.name) for who in context.state.combatants.values())
        return self.look_up_list([text] if is_one else text.split(","), context)

    def look_up_list(self, items: list[str], context: Context) -> tuple[str, ...]:
        names: list[str] = []
        for part in filter(str.strip, items):
            try:
                names += [who.name for who in find_many(context.state, part)]
            except Malformed:
                names += [] if fold_key(part) in _NOBODY else [NAME.read(part)]
        return tuple(dict.fromkeys(names))

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return (Suggestion(who.name) for who in context.state.combatants.values() if who.is_hero)


def _from(module: str, function: str) -> Callable[[Encounter, Args], object]:
    return lambda encounter, args: getattr(import_module(f"{__package__}.{module}"), function)(
        encounter, args
    )


_NOBODY = ("nobody", "none", "ninguem", "personne")
_GUEST = Param("name", GuestName(), shown=_("GUEST"), spills=True)
_PART = (
    Param("role", ROLE, "pair"),
    Param("plays", Played(), "pair", _("NAMES")),
    Param("trusted", YES_NO, "pair"),
)
ACTIONS = (
    Action(
        Verb(
            "always",
            _("Leave standing answers, so that nobody waits for you"),
            key="I",
            example="always roll=yes",
            fields=lambda context: standing_questions(context.verbs),
            for_players=True,
        ),
        _from("standing", "always"),
        lambda encounter: encounter.run("always"),
    ),
    Action(
        Verb("guests", _("See who is connected, and whose answer is awaited"), key="I"),
        _from("panel", "show_guests"),
    ),
    Action(
        Verb(
            "host",
            _("Open the table to guests over SSH, or close it"),
            params=(
                Param("open", ON_OFF, optional=True, default=True),
                Param("address", Wording(253), "pair", "127.0.0.1"),
                Param("port", Whole(0, 65535), "pair", "2222"),
                Param("public", Wording(260), "pair", _("HOST:PORT")),
            ),
            names=("serve",),
            example="host address=0.0.0.0",
        ),
        _from("managing", "host"),
        is_local=True,
    ),
    Action(
        Verb(
            "invite",
            _("Let someone log in to the shared table"),
            params=(
                Param("name", NAME, shown=_("NAME"), spills=True),
                *_PART,
                Param("key", Wording(4000), "pair", _("KEY|FILE")),
            ),
            example="invite Ana plays=Mago",
        ),
        _from("managing", "invite"),
    ),
    Action(
        Verb(
            "assign",
            _("Change a guest's role or combatants, or trust them with their own dice"),
            params=(_GUEST, *_PART),
            example="assign Ana plays=Mago trusted=yes",
        ),
        _from("managing", "assign"),
    ),
    Action(
        Verb("revoke", _("Remove a guest, and withdraw their invitation"), params=(_GUEST,), names=("kick",)),
        _from("managing", "revoke"),
    ),
    Action(
        Verb(
            "lock",
            _("Pause the players' input, or let it go on"),
            params=(Param("locked", ON_OFF, optional=True),),
        ),
        _from("managing", "lock"),
    ),
)

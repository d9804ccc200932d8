"""A player asks for a test or brings a character, and the narrator agrees or turns it down."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ultenor_tui.commands.names import WhomArgs, find_one
from ultenor_tui.commands.params import CommonArgs, positional
from ultenor_tui.commands.parse import read_value
from ultenor_tui.commands.verbs.combat import TEST
from ultenor_tui.commands.verbs.talk import spoken
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.changes import set_mark
from ultenor_tui.core.rules.joining import JOINS, join, newcomer, require_room
from ultenor_tui.core.rules.requests import (
    BROUGHT_BY,
    Attempt,
    Character,
    Request,
    asker,
    gist,
    request_of,
    requests,
    set_request,
)
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.rules.verbs import Call, Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.spelling import fold, shorten
from ultenor_tui.core.text.words import Phrase, _, joined
from ultenor_tui.core.values.arguments import Arguments, Param, pair, word
from ultenor_tui.core.values.kinds import NAME, Prose, Suggestion

TRIES = Phrase("request.test", "{who} asks for a test: “{text}”")
GRANTED = Phrase("request.granted", "{who} may try: “{text}”")
DECLINED = Phrase("request.declined", "The narrator turns down “{text}”")
BRINGS = Phrase("request.character", "{guest} brings a character: {name}")
_REMARK = Prose(200)


def game_test(game: Ruleset) -> Verb | None:
    return next((verb for verb in whole_game(game).verbs if verb.name == TEST.name and verb.rule), None)


def what_is_tested(game: Ruleset) -> Param | None:
    """The word of the game's `test` that follows the names."""
    words = positional(test)[1:] if (test := game_test(game)) else []
    return next((param for param in words if not param.after), None)


def what_it_is_against(game: Ruleset) -> Param | None:
    """The word that follows `vs`."""
    return next((param for param in test.params if param.after), None) if (test := game_test(game)) else None


class Tested(Lookup[str]):
    """What the game's `test` may roll, kept as it was typed."""

    def look_up(self, text: str, context: Context) -> str:
        if param := what_is_tested(context.game):
            read_value(param, text, context)
        return NAME.read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        if (param := what_is_tested(context.game)) is None:
            return ()
        return param.kind.offer(context) if isinstance(param.kind, Lookup) else param.kind.suggestions()


class AskArgs(Arguments):
    text = word(_REMARK, _("TEXT"), spills=True, label=_("What you try"))
    with_ = pair(Tested(), _("WHAT"), label=_("Test"))
    by = CommonArgs.by


def ask(play: Play[AskArgs]) -> Rule[None]:
    text = spoken(play.args.text)
    for who in play.actors():
        yield from set_request(play, who.id, Attempt(who.id, text, play.args.with_ or ""))
        yield Said(TRIES(who=who, text=text), "speech")


def grant(play: Play[WhomArgs]) -> Rule[None]:
    for who in play.args.who:
        if not isinstance(attempt := request_of(play.state, who.id), Attempt):
            raise Refusal(_("{who} has asked for no test.", who=who))
        yield from set_request(play, who.id, None)
        yield Said(GRANTED(who=who, text=attempt.text), "note")


def grant_in(game: Ruleset) -> Verb:
    """`grant` is the game's own `test`, which first closes the request."""
    test = game_test(game)
    if test is None or test.rule is None or not test.params or test.params[0].name != "who":
        return GRANT
    roll: Callable[[Play[Any]], Rule[None]] = test.rule

    def grant_and_roll(play: Play[Any]) -> Rule[None]:
        yield from grant(play)
        yield from roll(play)

    taken = {name: getattr(test, name) for name in ("params", "arguments", "tests", "rolls_for_each")}
    return replace(GRANT, rule=grant_and_roll, **taken)


class Asker(Lookup[Request]):
    """The hero who asks for a test, or the guest who brings a character, or that character."""

    def __init__(self, only_characters: bool = False) -> None:
        self._only_characters = only_characters

    def look_up(self, text: str, context: Context) -> Request:
        found = self._named(text, context)
        if found is None and not self._only_characters:
            with suppress(Malformed):
                found = request_of(context.state, find_one(context.state, text).id)
        if found is None:
            raise Refusal(_("No request from “{name}” is waiting.", name=shorten(text)))
        return found

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return (Suggestion(name_of(context.state, each)) for each in self._waiting(context))

    def is_whole(self, text: str, context: Context) -> bool:
        return self._named(text, context) is not None

    def _waiting(self, context: Context) -> list[Request]:
        waiting = requests(context.state)
        return [each for each in waiting if isinstance(each, Character) or not self._only_characters]

    def _named(self, text: str, context: Context) -> Request | None:
        waiting = self._waiting(context)
        by_name = (each for each in waiting if fold(name_of(context.state, each)) == fold(text))
        by_guest = (
            each for each in waiting if isinstance(each, Character) and fold(each.guest) == fold(text)
        )
        return next(by_name, None) or next(by_guest, None)


def name_of(state: State, request: Request) -> str:
    return request.name if isinstance(request, Character) else state.combatants[request.who].name


class DeclineArgs(Arguments):
    request = word(Asker(), _("NAME"), label=_("Who"))
    why = Param[str | None]("", _REMARK, "rest", _("WHY"), optional=True)


def decline(play: Play[DeclineArgs]) -> Rule[None]:
    request = play.args.request
    yield from set_request(play, asker(request), None)
    words = DECLINED(text=gist(request))
    yield Said(joined(words, play.args.why, by=": "), "warning")


def bringing(character: Character) -> Call:
    """A sheet does not fit on a command line, so this command is never typed."""

    def bring(play: Play) -> Rule[None]:
        # A hidden namesake is no reason to give a player. The narrator meets it on admitting them.
        taken = [who.name for who in play.state.combatants.values() if who.visible]
        others = (each for each in requests(play.state) if asker(each) != character.guest)
        _require_free(
            character.name, [*taken, *(each.name for each in others if isinstance(each, Character))]
        )
        yield from set_request(play, character.guest, character)
        yield Said(BRINGS(guest=character.guest, name=character.name), "note")

    return Call(replace(BRING, rule=bring), {}, f"{BRING.name} {character.name}")


class AdmitArgs(Arguments):
    request = word(Asker(only_characters=True), _("NAME"), label=_("Who"))
    as_ = pair(NAME, _("NAME"))


def admit(play: Play[AdmitArgs]) -> Rule[None]:
    character = play.args.request
    assert isinstance(character, Character)
    name = play.args.as_ or character.name
    require_room(play, 1)
    _require_free(name, [who.name for who in play.state.combatants.values()])
    yield from set_request(play, character.guest, None)
    sheet = play.game.new_sheet(play.state, "heroes", character.sheet)
    who = yield from join(play, replace(newcomer(play, name, "heroes"), sheet=sheet))
    yield from set_mark(play, who, BROUGHT_BY, character.guest)
    yield Said(JOINS(who=[who], count=1))


def _require_free(name: str, taken: list[str]) -> None:
    if fold(name) in map(fold, taken):
        raise Refusal(_("Someone is already called “{name}”.", name=name))


ASK = Verb("ask", _("Ask the narrator for a test"), ask, label=_("ask for a test"), for_players=True)
GRANT = Verb("grant", _("Call for the test that a player asked for, with the words of “test”"), grant)
DECLINE = Verb("decline", _("Turn down a test or a character that a player asked for"), decline)
BRING = Verb("bring", _("Bring a character of your own, for the narrator to admit"), for_players=True)
ADMIT = Verb("admit", _("Let in the character that a player brought"), admit)
VERBS = (ASK, GRANT, DECLINE, ADMIT)

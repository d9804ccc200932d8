"""Talk at the table: aloud, in a whisper, by pointing, and in a hero's own notes."""

from collections.abc import Iterable

from ultenor_tui.commands.names import WhoArgs
from ultenor_tui.commands.points import OnTable, spelled
from ultenor_tui.commands.tokens import is_quoted, unquote
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.changes import set_field
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import Said, Step
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.spelling import shorten, with_suggestion
from ultenor_tui.core.text.words import Phrase, Words, _
from ultenor_tui.core.values.arguments import Arguments, Param, rest_of_line, word
from ultenor_tui.core.values.fields import JOTTINGS
from ultenor_tui.core.values.kinds import Member, OneOf, Prose, Suggestion
from ultenor_tui.core.views.talk import PINGS

LONGEST_TEXT = 4000
SAYING = Phrase("say", "“{text}”")
WHISPERS = Phrase("whisper", "{name} whispers to {other}: “{text}”")
WHISPERS_TO_NARRATOR = Phrase("whisper.narrator", "{name} whispers to the narrator: “{text}”")
THE_NARRATOR = Phrase("narrator", "The narrator")
JOTTED = Phrase("jotted", "In the notes of {who}: {text}")
NOTES_ERASED = Phrase("jotted.erased", "The notes of {who} are erased")
_NARRATOR = OneOf(Member("narrator", _("narrator"), ("gm", "dm", "mj")), called="role")


class TextArgs(Arguments):
    text = rest_of_line(Prose(LONGEST_TEXT), _("TEXT"))


def spoken(text: str) -> str:
    """Without the quotation marks that a phrase puts back."""
    return unquote(text) if text.startswith("“") and is_quoted(text) else text


def say(play: Play[TextArgs]) -> Rule[None]:
    yield Said(SAYING(text=spoken(play.args.text)), "speech")


class Listener(Lookup[str]):
    """A guest's name. For a player it may also be the narrator, whose name is empty."""

    def look_up(self, text: str, context: Context) -> str:
        if not (context.guests() or context.from_player):
            raise Refusal(_("Nobody is invited, so there is nobody to whisper to."))
        if found := self._guests(context).find(text):
            return str(found.value)
        if context.from_player and _NARRATOR.find(text):
            return ""
        reason = _("No guest here is called “{name}”.", name=shorten(text))
        raise Malformed(with_suggestion(reason, text, (each.text for each in self.offer(context))))

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return (*(_NARRATOR.suggestions() if context.from_player else ()), *map(Suggestion, context.guests()))

    def is_whole(self, text: str, context: Context) -> bool:
        return self._guests(context).find(text) is not None

    def _guests(self, context: Context) -> OneOf:
        return OneOf(*context.guests())


class WhisperArgs(Arguments):
    guest = word(Listener(), _("GUEST"), label=_("To"))
    text = TextArgs.text


def whisper(play: Play[WhisperArgs]) -> Rule[None]:
    args, text = play.args, spoken(play.args.text)
    words = (
        WHISPERS(name=_speaker(args), other=args.guest, text=text)
        if args.guest
        else WHISPERS_TO_NARRATOR(name=_speaker(args), text=text)
    )
    yield Said(words, "speech", secret=True, to=tuple(filter(None, (args.given_by, args.guest))))


def is_whisper_to(listener: str, step: Step) -> bool:
    said = (each.text for each in step.events if isinstance(each, Said))
    whispers = (text for text in said if text.key in (WHISPERS.key, WHISPERS_TO_NARRATOR.key))
    return any(text.args.get("other", "") == listener for text in whispers)


class PingArgs(Arguments):
    at = word(OnTable(), _("X,Y"), label=_("Place"))


def ping(play: Play[PingArgs]) -> Rule[None]:
    yield Said(PINGS(name=_speaker(play.args), place=spelled(play.args.at)), "note")


def _speaker(args: Arguments) -> Words:
    return args.given_by or THE_NARRATOR()


def jot(play: Play[TextArgs]) -> Rule[None]:
    who, text = play.actors()[0], play.args.text
    whole = " · ".join(filter(None, (JOTTINGS.on(who), text)))
    if len(whole) > LONGEST_TEXT:
        raise Refusal(_("Notes hold at most {most} characters.", most=LONGEST_TEXT))
    yield from _write_notes(play, who, whole, text)


class NotesArgs(WhoArgs):
    text = Param[str | None]("", Prose(LONGEST_TEXT), "rest", _("TEXT"), optional=True)


def rewrite(play: Play[NotesArgs]) -> Rule[None]:
    return _write_notes(play, play.args.who, play.args.text, play.args.text)


def _write_notes(play: Play, who: Combatant, whole: str | None, news: str | None) -> Rule[None]:
    yield from set_field(play, who, JOTTINGS, whole)
    words = JOTTED(who=who, text=news) if news else NOTES_ERASED(who=who)
    yield Said(words, "note", secret=True, to=tuple(filter(None, [play.args.given_by])))


SAY = Verb("say", _("Write a line in the log for all"), say, for_players=True)
WHISPER = Verb(
    "whisper", _("Say something that only one guest and the narrator read"), whisper, for_players=True
)
PING = Verb("ping", _("Point at a place, on everyone's map"), ping, example="ping 24,6", for_players=True)
JOT = Verb(
    "jot", _("Add to a hero's notes, which only their player and the narrator read"), jot, for_players=True
)
REWRITE = Verb("rewrite", _("Replace someone's notes; with no text, erase them"), rewrite, for_players=True)
VERBS = (SAY, WHISPER, PING, JOT, REWRITE)

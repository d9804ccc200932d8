"""Asking to be reminded of something, and dropping a reminder."""

from collections.abc import Iterable

from ultenor_tui.commands.names import WhoseTurn
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.timing.reminders import Reminder, keep_reminders, reminders
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.text.words import Phrase, _
from ultenor_tui.core.values.arguments import Arguments, pair, word
from ultenor_tui.core.values.kinds import Prose, Suggestion, Whole

MOST_REMINDERS = 100
KEPT = Phrase("reminder.kept", "To remember ({when}): {text}")
DROPPED = Phrase("reminder.dropped", "Reminder dropped: {text}")
NONE_WAITING = _("No reminder is waiting.")


class RemindArgs(Arguments):
    who = word(WhoseTurn(), _("NAME"), default=None, unless="round", label=_("At the turn of"))
    text = word(Prose(200), _("TEXT"), spills=True, label=_("Reminder"))
    round = pair(Whole(1, 9999), "N", label=_("Or in round"))


def remind(play: Play[RemindArgs]) -> Rule[None]:
    args, state = play.args, play.state
    if args.who is None and args.round is None:
        raise Malformed(_("Say when, with a name before the text or with round=N."))
    if args.round and state.fighting and args.round <= state.round:
        raise Refusal(_("Round {round} has already begun.", round=args.round))
    if len(waiting := reminders(state)) >= MOST_REMINDERS:
        raise Refusal(_("At most {most} reminders can wait.", most=MOST_REMINDERS))
    reminder = Reminder(args.text, args.who.id if args.who else None, args.round)
    yield from keep_reminders(play, [*waiting, reminder])
    yield Said(KEPT(when=reminder.moment(state), text=reminder.text), "note", secret=True)


class Waiting(Lookup[int]):
    """A reminder's number in the list, from 1."""

    def look_up(self, text: str, context: Context) -> int:
        if not (waiting := reminders(context.state)):
            raise Refusal(NONE_WAITING)
        return Whole(1, len(waiting)).read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return (Suggestion(str(n), each.text) for n, each in enumerate(reminders(context.state), 1))


class UnremindArgs(Arguments):
    number = word(Waiting(), "N", label=_("Reminder"))


def unremind(play: Play[UnremindArgs]) -> Rule[None]:
    waiting = reminders(play.state)
    dropped = waiting.pop(play.args.number - 1)
    yield from keep_reminders(play, waiting)
    yield Said(DROPPED(text=dropped.text), "note", secret=True)


VERBS = (
    Verb(
        "remind",
        _("Be reminded of something as a turn or a round starts"),
        remind,
    ),
    Verb("unremind", _("Drop a reminder, by its number"), unremind),
)

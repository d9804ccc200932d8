"""What a campaign remembers from one fight to the next: its name, its memos and its calendar."""

from msgspec.structs import replace

from ultenor_tui.commands.durations import TimeOfDay
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.timing.calendar import date_of, set_date
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import EncounterSet, MemoSet, Said
from ultenor_tui.core.state.state import Memo
from ultenor_tui.core.text.words import Phrase, Text, _
from ultenor_tui.core.values.arguments import Arguments, flag, pair, rest_of_line, word
from ultenor_tui.core.values.kinds import Prose, Several, Whole, Wording
from ultenor_tui.core.views.descriptions import IN_SECRET

MOST_MEMOS = 500
CAMPAIGN_NAME = Wording(80)
JOINS_CAMPAIGN = Phrase("campaign", "This encounter belongs to the campaign “{name}”")
MEMO = Phrase("memo", "Memo: {text}")
MEMO_DONE = Phrase("memo.done", "Memo done: {text}")
IT_IS_NOW = Phrase("hour", "It is now {date}")


class CampaignArgs(Arguments):
    name = rest_of_line(CAMPAIGN_NAME, _("NAME"), label=_("Campaign"))


def campaign(play: Play[CampaignArgs]) -> Rule[None]:
    yield EncounterSet("campaign", play.args.name)
    yield Said(JOINS_CAMPAIGN(name=play.args.name), "note")


class MemoArgs(Arguments):
    done = word(Several(Whole(1, MOST_MEMOS)), "N", after=("done",), default=None, label=_("Cross off"))
    text = word(Prose(1000), _("TEXT"), spills=True, default=None)
    secret = flag(narrator_only=True)


def memo(play: Play[MemoArgs]) -> Rule[None]:
    args = play.args
    if args.done and not args.text:
        yield from _cross_off(play, args.done)
    elif args.text and not args.done:
        yield from _write(play, args.text, args.secret)
    else:
        raise Malformed(_("Give either the text of a memo, or “done” and its number."))


def _write(play: Play, text: str, secret: bool) -> Rule[None]:
    if len(play.state.memos) >= MOST_MEMOS:
        raise Refusal(_("{most} memos are open already. Cross one off first.", most=MOST_MEMOS))
    yield MemoSet(Memo(play.new_id(), text, secret))
    yield _noted(MEMO(text=text), secret)


def _cross_off(play: Play, numbers: list[int]) -> Rule[None]:
    memos = play.state.memos
    for number in dict.fromkeys(numbers):
        if number > len(memos):
            raise Refusal(_("There is no memo {number}. Open memos: {most}.", number=number, most=len(memos)))
        yield MemoSet(replace(done := memos[number - 1], done=True))
        yield _noted(MEMO_DONE(text=done.text), done.secret)


def _noted(words: Text, secret: bool) -> Said:
    """A narrator may read the log aloud, so a secret memo says that it is one."""
    return Said(IN_SECRET(text=words) if secret else words, "note", secret=secret)


class HourArgs(Arguments):
    time = word(TimeOfDay(), _("HOUR"), spills=True, label=_("Hour"))
    day = pair(Whole(1, 99999), "N", label=_("Day"))


def hour(play: Play[HourArgs]) -> Rule[None]:
    yield from set_date(play, play.args.time, play.args.day)
    yield Said(IT_IS_NOW(date=date_of(play.state)), "note")


CAMPAIGN = Verb(
    "campaign",
    _("Put this encounter, and those that follow from it, in a campaign"),
    campaign,
    example="campaign Ford",
)
WRITE_MEMO = Verb(
    "memo",
    _("Write a note that lasts from fight to fight, or cross one off"),
    memo,
    example="memo The baron owes 30 coins",
)
HOUR = Verb("hour", _("Say what day and hour it is, with no time going by"), hour, example="hour 18:30 day=3")
VERBS = (CAMPAIGN, WRITE_MEMO, HOUR)

"""Starting, ending, and passing the turn."""

from ultenor_tui.commands.durations import Time
from ultenor_tui.commands.names import Whom, WhoseTurn
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.changes import require_able, set_own, spend
from ultenor_tui.core.rules.effects import pass_time
from ultenor_tui.core.rules.queue import put_before, wind_to
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.timing.turns import (
    advance,
    anyone_will_act,
    begin_turn,
    end_fight,
    end_turn,
    require_fight,
    start_fight,
)
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Phrase, _
from ultenor_tui.core.values.arguments import Arguments, pair, word
from ultenor_tui.core.values.kinds import Wording
from ultenor_tui.core.views.descriptions import spelled_time

DELAYS = Phrase("turn.delays", "{who} waits")
RESUMES = Phrase("turn.resumes", "{who} will act when this turn ends")
REORDERED = Phrase("turn.reordered", "{who} now goes before {other}")
ACTS = Phrase("acts", "{who} takes an action")
ACTS_TO = Phrase("acts.to", "{who} takes an action: {what}")
TIME_PASSES = Phrase("time.passes", "{time} goes by")


class StartArgs(Arguments):
    surprised = pair(Whom(standing=True), _("NAMES"), label=_("Surprised"))


def next_turn(play: Play) -> Rule[None]:
    require_fight(play)
    if not anyone_will_act(play):
        raise Refusal(_("Nobody is able to act. End the fight, or bring someone back."))
    yield from end_turn(play)
    yield from advance(play)


def delay(play: Play) -> Rule[None]:
    require_fight(play)
    who = play.state.current
    if who is None:
        raise Refusal(_("Nobody has the turn."))
    yield from require_able(play, who)
    for member in play.state.group_of(who):
        if not member.out:
            yield from set_own(play, member, "delay", "waiting")
    yield Said(DELAYS(who=who))
    yield from advance(play)


class WhoseArgs(Arguments):
    who = word(WhoseTurn(), _("NAME"))


def resume(play: Play[WhoseArgs]) -> Rule[None]:
    who = play.args.who
    if who.delay != "waiting":
        raise Refusal(_("{who} is not waiting.", who=who))
    for member in play.state.group_of(who):
        if member.delay:
            yield from set_own(play, member, "delay", "ready")
    yield Said(RESUMES(who=who))


def give_turn(play: Play[WhoseArgs]) -> Rule[None]:
    who = _queued(play, play.args.who)
    yield from require_able(play, who)
    if who.id == play.state.active:
        raise Refusal(_("{who} already has the turn.", who=who))
    if not play.state.has_turn(who):
        yield from end_turn(play)
        if not who.delay:
            yield from wind_to(play, who)
    yield from begin_turn(play, play.now(who), regardless=True)


class OrderArgs(WhoseArgs):
    other = word(WhoseTurn(), _("OTHER"), after=("before",))


def reorder(play: Play[OrderArgs]) -> Rule[None]:
    who, other = _queued(play, play.args.who), _queued(play, play.args.other)
    if other in play.state.group_of(who):
        raise Refusal(_("{who} and {other} share one turn.", who=who, other=other))
    yield from put_before(play, who, other)
    yield Said(REORDERED(who=who, other=other))


class ActArgs(Arguments):
    what = word(Wording(200), _("LABEL"), spills=True, default=None)


def act(play: Play[ActArgs], kind: str = "") -> Rule[None]:
    for who in play.actors():
        what = play.args.what
        yield Said(ACTS_TO(who=who, what=what) if what else ACTS(who=who))
        yield from spend(play, who, kind)


class WaitArgs(Arguments):
    time = word(Time(), _("TIME"), spills=True)


def wait(play: Play[WaitArgs]) -> Rule[None]:
    yield Said(TIME_PASSES(time=spelled_time(play.args.time)))
    yield from pass_time(play, play.args.time)


def _queued(play: Play, who: Combatant) -> Combatant:
    require_fight(play)
    if who.id not in play.state.order:
        raise Refusal(_("{who} is not in the queue.", who=who))
    return who


START = Verb(
    "start",
    _("Give initiative and begin round 1"),
    start_fight,
    key="S",
    label=_("start"),
    arguments=StartArgs,
)
NEXT = Verb("next", _("End this turn"), next_turn, key="n", label=_("next"), for_players=True)
END = Verb("end", _("End the fight"), end_fight, key="E", label=_("end"))
ACT = Verb(
    "act",
    _("Spend one action on anything"),
    act,
    key="x",
    label=_("act"),
    example="act open the gate",
    acts=True,
    for_players=True,
)
WAIT = Verb("wait", _("Let time go by"), wait, example="wait 10min")
VERBS = (
    NEXT,
    START,
    END,
    ACT,
    Verb("delay", _("Pass the turn on, to act later"), delay, key="D", for_players=True),
    Verb("resume", _("Have one who waits act next"), resume, key="R", for_players=True),
    Verb("turn", _("Give someone the turn"), give_turn, key="T"),
    Verb("order", _("Move someone in the queue"), reorder, example="order Ana before orc1"),
    WAIT,
)

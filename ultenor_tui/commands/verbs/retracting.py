"""Second thoughts about a step, without losing what came after it."""

from collections.abc import Iterable
from typing import NamedTuple

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import positional
from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.commands.verbs.combatants import take_off
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.changes import set_mark
from ultenor_tui.core.rules.powers.using import SUMMONED_BY
from ultenor_tui.core.rules.retracting import apply_difference, rerun
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Call, Context, Lookup, PastStep, Verb
from ultenor_tui.core.state import events as e
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Phrase, Text, _, joined, private
from ultenor_tui.core.values.arguments import Arguments, Param, word
from ultenor_tui.core.values.kinds import Suggestion, Whole
from ultenor_tui.core.views.log import RETRACTED, retracted_steps

TAKEN_BACK = Phrase("retracted", "An earlier step is taken back")
REDIRECTED = Phrase("retargeted", "An earlier step was meant for {who}")
STEP_NUMBER = Phrase("step", "step {step}")

# All that came after depends on these, so only undo can take them back.
_FOUNDATIONS = (
    e.Joined,
    e.Left,
    e.Queued,
    e.TurnBegan,
    e.RoundBegan,
    e.TimePassed,
    e.EncounterSet,
    e.TableLaid,
    e.FogSet,
)
_FOUNDING_KEYS = ("kind", "group", "initiative")


class Redirection(NamedTuple):
    call: Call
    """The step's own command, as it would have been with these targets."""
    targets: list[Combatant]


class StepNumber(Lookup[PastStep]):
    def look_up(self, text: str, context: Context) -> PastStep:
        if not context.state.step:
            raise Refusal(_("Nothing has happened yet."))
        return context.sources.past(Whole(1, context.state.step).read(text))


class PastTarget(Lookup[Redirection]):
    def look_up(self, text: str, context: Context) -> Redirection:
        past = RetractArgs(context.args).step
        require_amendable(context.state, past)
        call, param, kind = _as_it_was_given(past, context)
        found = kind.look_up(text, context)
        targets = found if isinstance(found, list) else [found]
        then = [_as_it_was(who, past) for who in targets]
        aimed = {param.name: then if isinstance(found, list) else then[0]}
        return Redirection(Call(call.verb, call.args | aimed, call.line), targets)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return Who().offer(context)


def can_be_amended(step: e.Step) -> bool:
    summoned = _summoned_in(step)
    return not any(_is_foundation(event, summoned) for event in step.events)


def require_amendable(state: State, past: PastStep) -> None:
    if past.number in retracted_steps(state):
        raise Refusal(_("Step {step} has already been taken back.", step=past.number))
    if not can_be_amended(past.step):
        raise Refusal(
            _(
                "Step {step} changed turns, the clock, the map or who is here. Only undo takes that back.",
                step=past.number,
            )
        )


class RetractArgs(Arguments):
    step = word(StepNumber(), _("STEP"))


def retract(play: Play[RetractArgs]) -> Rule[None]:
    past = play.args.step
    require_amendable(play.state, past)
    yield e.Said(_numbered(TAKEN_BACK(), past), "warning", secret=past.step.secret)
    yield from _replace_outcome(play, past, past.before)
    present = play.state.combatants
    if summoned := [present[id_] for id_ in _summoned_in(past.step) if id_ in present]:
        yield from take_off(play, summoned)


class RetargetArgs(RetractArgs):
    target = word(PastTarget(), _("TARGET"), spills=True)


def retarget(play: Play[RetargetArgs]) -> Rule[None]:
    past, (call, targets) = play.args.step, play.args.target
    yield e.Said(_numbered(REDIRECTED(who=targets), past), "warning", secret=past.step.secret)
    args = call.args | {"force": call.arguments.force or play.args.force}
    wanted = yield from rerun(play, past, Call(call.verb, args, call.line))
    yield from _replace_outcome(play, past, wanted)


def _summoned_in(step: e.Step) -> list[int]:
    marks = (event for event in step.events if isinstance(event, e.MarkSet) and event.key == SUMMONED_BY)
    return [mark.who for mark in marks if mark.who is not None]


def _is_foundation(event: e.Event, summoned: list[int]) -> bool:
    """A summons is none, since its creature can simply leave."""
    if summoned and isinstance(event, (e.Joined, e.Queued)):
        return False
    if isinstance(event, e.CombatantSet):
        return event.key in _FOUNDING_KEYS and event.who not in summoned
    return isinstance(event, _FOUNDATIONS)


def _numbered(words: Text, past: PastStep) -> Text:
    # Players count only the steps that they saw, so the narrator's number would give the rest away.
    return joined(words, private(STEP_NUMBER(step=past.number)))


def _replace_outcome(play: Play, past: PastStep, wanted: State) -> Rule[None]:
    yield from apply_difference(play, past.after, wanted)
    yield from set_mark(play, None, RETRACTED, [*retracted_steps(play.state), past.number])


def _as_it_was_given(past: PastStep, context: Context) -> tuple[Call, Param, Who]:
    """The step's command, with the parameter that names its target and that parameter's kind."""
    vocabulary = Vocabulary(context.verbs)
    verb = vocabulary.find(next(iter(past.step.line.split()), ""))
    for param in positional(verb) if verb else ():
        if isinstance(param.kind, Who):
            call = vocabulary.parse(past.step.line, Context(context.game, past.before, context.sources))
            return call, param, param.kind
    raise Refusal(_("Step {step} has no target to change.", step=past.number))


def _as_it_was(who: Combatant, past: PastStep) -> Combatant:
    if who.id not in past.before.combatants:
        raise Refusal(_("{who} was not there at step {step}.", who=who, step=past.number))
    return past.before.combatants[who.id]


VERBS = (
    Verb(
        "retract",
        _("Take back what one step caused, and keep all that came after"),
        retract,
        example="retract 12",
    ),
    Verb(
        "retarget",
        _("Give a past step another target, keeping its roll and all that came after"),
        retarget,
        example="retarget 12 orc2",
    ),
)

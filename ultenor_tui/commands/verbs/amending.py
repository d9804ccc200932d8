"""Second thoughts about a step, without losing what came after it."""

from typing import Any

from ultenor_tui.commands.names import Who, Whom
from ultenor_tui.commands.params import positional
from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.core import events as e
from ultenor_tui.core.changes import set_mark
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.evolve import evolve
from ultenor_tui.core.kinds import Whole
from ultenor_tui.core.log import RETRACTED, retracted_steps
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.questions import Choose, Roll, Throw
from ultenor_tui.core.state import Combatant, State
from ultenor_tui.core.text import Phrase, Text, _, joined, private
from ultenor_tui.core.transplant import transplant
from ultenor_tui.core.verbs import Call, Context, Lookup, Param, PastStep, Verb

TAKEN_BACK = Phrase("retracted", "An earlier step is taken back")
REDIRECTED = Phrase("retargeted", "An earlier step was meant for {who}")
STEP_NUMBER = Phrase("step", "step {step}")

# All that came after depends on these, so only undo can take them back.
_FOUNDATIONS = (
    e.Joined,
    e.Left,
    e.TurnBegan,
    e.RoundBegan,
    e.TimePassed,
    e.EncounterSet,
    e.TableLaid,
    e.FogSet,
)


class StepNumber(Lookup):
    def look_up(self, text: str, context: Context) -> PastStep:
        if not context.state.step:
            raise Refusal(_("Nothing has happened yet."))
        return context.shelf.past(Whole(1, context.state.step).read(text))


class PastTarget(Lookup):
    """The step's own command, as it would have been with this target."""

    def look_up(self, text: str, context: Context) -> Call:
        from ultenor_tui.commands.verbs.shared import vocabulary_of  # it lists this module's verbs

        past: PastStep = context.args["step"]
        require_amendable(context.state, past)
        now = Who().look_up(text, context)
        assert isinstance(now, Combatant)
        return _aimed_at(vocabulary_of(context.game), past, now, context)

    def offer(self, context: Context) -> Any:
        return Who().offer(context)


def can_be_amended(step: e.Step) -> bool:
    return not any(isinstance(event, _FOUNDATIONS) for event in step.events)


def require_amendable(state: State, past: PastStep) -> None:
    if past.number in retracted_steps(state):
        raise Refusal(_("Step {step} has already been taken back.", step=past.number))
    if not can_be_amended(past.step):
        raise Refusal(
            _(
                "Step {step} changed the turn, the clock, the map or who is here. Only undo takes that back.",
                step=past.number,
            )
        )


def retract(play: Play) -> Rule[None]:
    past: PastStep = play.args["step"]
    require_amendable(play.state, past)
    yield e.Said(_numbered(TAKEN_BACK(), past), "warning", secret=past.step.secret)
    yield from _replace_outcome(play, past, past.before)


def retarget(play: Play) -> Rule[None]:
    """Plays the command again as things then stood, keeping its test rolls."""
    past, call = play.args["step"], play.args["target"]
    yield e.Said(_numbered(REDIRECTED(who=call.args["aimed_at"]), past), "warning", secret=past.step.secret)
    then = Play(play.game, past.before, call.args | {"force": call.args["force"] or play.args["force"]})
    rolled = [event.outcome for event in past.step.events if isinstance(event, e.Rolled)]
    rule, answer = _with_notice(then, call), None
    while (item := _next(rule, answer)) is not None:
        answer = None
        kept = (
            isinstance(item, Roll)
            and item.key == "test"
            and next((o for o in rolled if o.who == item.who), None)
        )
        if kept:
            rolled.remove(kept)
            answer = Throw(total=kept.total, success=kept.success)
        elif isinstance(item, (Roll, Choose, e.Said, e.Rolled)):
            answer = yield item
        else:
            then.state = evolve(then.state, item)
    yield from _replace_outcome(play, past, then.state)


def _numbered(words: Text, past: PastStep) -> Text:
    # Players count only the steps that they saw, so the narrator's number would give the rest away.
    return joined(words, private(STEP_NUMBER(step=past.number)))


def _with_notice(then: Play, call: Call) -> Rule[None]:
    before = then.state
    assert call.verb.rule is not None
    yield from call.verb.rule(then)
    yield from then.game.notice(then, before)


def _next(rule: Rule[None], answer: object) -> Any:
    try:
        return rule.send(answer)
    except StopIteration:
        return None


def _replace_outcome(play: Play, past: PastStep, wanted: State) -> Rule[None]:
    yield from transplant(play, past.after, wanted)
    yield from set_mark(play, None, RETRACTED, [*retracted_steps(play.state), past.number])


def _aimed_at(vocabulary: Vocabulary, past: PastStep, target: Combatant, context: Context) -> Call:
    verb = vocabulary.find(past.step.line.split()[0])
    param = next((each for each in positional(verb) if isinstance(each.kind, Who)), None) if verb else None
    if param is None:
        raise Refusal(_("Step {step} has no target to change.", step=past.number))
    if target.id not in past.before.combatants:
        raise Refusal(_("{who} was not there at step {step}.", who=target, step=past.number))
    call = vocabulary.parse(past.step.line, Context(context.game, past.before, context.shelf))
    then = past.before.combatants[target.id]
    aimed = {param.name: [then] if isinstance(param.kind, Whom) else then, "aimed_at": target}
    return Call(call.verb, call.args | aimed, call.line)


_STEP = Param("step", StepNumber(), shown=_("STEP"))
VERBS = (
    Verb(
        "retract",
        _("Take back what one step caused, and keep all that came after"),
        retract,
        (_STEP,),
        ("retratar", "rétracter"),
        example="retract 12",
    ),
    Verb(
        "retarget",
        _("Give a past step another target, keeping its roll and all that came after"),
        retarget,
        (_STEP, Param("target", PastTarget(), shown=_("TARGET"), spills=True)),
        ("redirecionar", "recibler"),
        example="retarget 12 orc2",
    ),
)

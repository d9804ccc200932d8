"""Who may hold a blow back, and who must harden their heart to kill."""

from ultenor_tui.api.dice import NARRATOR_TERM, term
from ultenor_tui.api.rules import Play, Refusal, Rule, Said, spend
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import require_range
from ultenor_tui.api.words import Phrase, Text, _
from ultenor_tui.systems.jeitinho.rules.arguments import TargetArgs, rolled_action
from ultenor_tui.systems.jeitinho.rules.health import slay
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, attempt
from ultenor_tui.systems.jeitinho.rules.weapons import Arm, arm_of
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed

_FEELS = Phrase("jeitinho.empathy", "{who} tests empathy for {target}")
_VERDICTS = (
    Phrase("jeitinho.empathy.fails", "no pity")(),
    Phrase("jeitinho.empathy.passes", "cannot kill")(),
)
_FINISHES = Phrase("jeitinho.finishes", "{who} finishes {target} off")

EMPATHY_DT = {"monster": 20, "villain": 15, "wicked": 10}
_SCRUPULOUS = ("hero", "good", "neutral")
_RUTHLESS = ("antihero", "wicked", "villain", "monster")


def cannot_be_held_back(arm: Arm) -> bool:
    return bool(arm.traits.firearm or arm.traits.ritual)


def why_lethal(who: Combatant, arm: Arm) -> Text | None:
    """Why its blow cannot be non-lethal, if it cannot."""
    if cannot_be_held_back(arm):
        return _("A bullet or a great ritual cannot be non-lethal.")
    if Sheet(who).alignment in _RUTHLESS:
        return _("{who} is too ruthless to hold a blow back.", who=who)
    return None


def empathy_check(state: State, who: Combatant, target: Combatant) -> Check:
    given = EMPATHY_DT.get(Sheet(target).alignment or "")
    dt = term(given or HOUSE.of(state).empathy.other_dt, "DT", target)
    title = _FEELS(who=who, target=target)
    return Check(title if given else housed(title), (dt,))


def relents(play: Play, who: Combatant, target: Combatant, mod: int = 0) -> Rule[bool]:
    """Whether empathy stays its hand."""
    if Sheet(who).alignment not in _SCRUPULOUS:
        return False
    check = empathy_check(play.state, who, target).helped(mod, NARRATOR_TERM())
    return (yield from attempt(who, check, "empathy", verdicts=_VERDICTS)).success


def kill(play: Play[TargetArgs]) -> Rule[None]:
    who, target = play.actors()[0], play.args.target
    if target.out == "dead":
        raise Refusal(_("That would change nothing for {who}.", who=target))
    if target.out in ("", "fled"):
        yield from play.forbid(_("{who} is not at anyone's mercy.", who=target))
    yield from require_range(play, who, target, arm_of(play.game, play.state, who).reach)
    yield from spend(play, who)
    if not (yield from relents(play, who, target, play.mod)):
        yield Said(_FINISHES(who=who, target=target), "death")
        yield from slay(play, target)


VERBS = (
    rolled_action("kill", _("Finish off one who is beaten, if empathy allows"), kill, example="kill Capanga"),
)

"""Losing and regaining PV, and what becomes of one who has none."""

from ultenor_tui.api.effects import end_effect, give_effect
from ultenor_tui.api.rules import Play, Rule, put_out, set_mark
from ultenor_tui.api.sheets import HitPoints, set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import CLEAR, DAMAGE, HEAL, AmountArgs, ClearArgs, clear, flag
from ultenor_tui.api.words import Phrase, Words, _
from ultenor_tui.systems.jeitinho.rules import dying
from ultenor_tui.systems.jeitinho.rules.conditions import DYING, SPARED, UNCONSCIOUS
from ultenor_tui.systems.jeitinho.sheet.defaults import reserves_of
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet
from ultenor_tui.systems.jeitinho.sheet.options import Options

_TAKES = Phrase("jeitinho.takes", "{who} takes {amount}")
_REGAINS = Phrase("jeitinho.regains", "{who} regains {amount} PV")
_LEFT = Phrase("jeitinho.left", "{pv} of {most} PV")

PV = HitPoints(
    Sheet.pv,
    lambda state, who: reserves_of(state, who)[:2],
    _TAKES,
    _REGAINS,
    lambda left, most: _LEFT(pv=left, most=most),
)
HEAVIEST_SURVIVABLE = 20
_LAST_BLOW = "last_blow"
"""Marks a last blow as `nonlethal` or `heavy`, since an amended step may make it the one that fells."""
_DOWN = (DYING.id, UNCONSCIOUS.id)


def exit_for(who: Combatant) -> str:
    for state in _DOWN:
        if who.has(state):
            return state
    return "dead" if Sheet(who).pv == 0 else SPARED.id if who.has(SPARED.id) else ""


def hurt(play: Play, who: Combatant, amount: int, working: Words = "", nonlethal: bool = False) -> Rule[None]:
    yield from PV.report_loss(play, who, amount, working)
    yield from lose(play, who, amount, nonlethal)


def lose(play: Play, who: Combatant, amount: int, nonlethal: bool) -> Rule[None]:
    pv = reserves_of(play.state, play.now(who)).pv
    if not amount or amount < pv:
        yield from set_field(play, who, Sheet.pv, pv - amount)
        if amount:
            kind = "nonlethal" if nonlethal else "heavy" if amount > HEAVIEST_SURVIVABLE else None
            yield from set_mark(play, who, _LAST_BLOW, kind)
    elif nonlethal:
        if pv:
            yield from give_effect(play, who, UNCONSCIOUS.id)
            yield from set_field(play, who, Sheet.pv, 0)
    elif pv and Options(play.state).dying and amount <= HEAVIEST_SURVIVABLE:
        yield from dying.begin(play, who)
    else:
        yield from slay(play, who)


def slay(play: Play, who: Combatant) -> Rule[None]:
    yield from set_field(play, who, Sheet.pv, 0)
    yield from _no_longer_down(play, who)
    yield from end_effect(play, who, SPARED.id, quietly=True)
    yield from put_out(play, who, "dead")


def pv_changed(play: Play, who: Combatant, was: int | None) -> Rule[None]:
    left = reserves_of(play.state, who)
    if left.pv > left.pv_max and Sheet.pv_max.id not in play.args.fields:
        yield from set_field(play, who, Sheet.pv_max, left.pv)
    if left.pv > (was or 0):
        yield from _no_longer_down(play, who)


def follow_amended_pv(play: Play, before: Combatant, wanted: Combatant) -> Rule[None]:
    """One whom the amended step fells only together with later blows falls by the last of them."""
    who, last_blow = play.now(before), before.marks.get(_LAST_BLOW)
    if Sheet(who).pv == Sheet(before).pv:
        return
    was_or_would_be_down = 0 in (Sheet(before).pv, Sheet(wanted).pv)
    if Sheet(who).pv != 0:
        if was_or_would_be_down:
            yield from _no_longer_down(play, who)
    elif not was_or_would_be_down and before.out != "dead":
        if last_blow == "nonlethal":
            yield from give_effect(play, who, UNCONSCIOUS.id)
        elif last_blow != "heavy" and Options(play.state).dying:
            yield from dying.begin(play, who)


def _no_longer_down(play: Play, who: Combatant) -> Rule[None]:
    for state in _DOWN:
        yield from end_effect(play, who, state, quietly=True)


class DamageArgs(AmountArgs):
    nonlethal = flag(names=("non-lethal",))


def damage(play: Play[DamageArgs]) -> Rule[None]:
    for who in play.args.who:
        yield from hurt(play, who, play.args.amount, nonlethal=play.args.nonlethal)


def heal(play: Play[AmountArgs]) -> Rule[None]:
    for who in play.args.who:
        if who.out == "dead":
            if len(play.args.who) > 1 and not play.args.force:
                continue
            yield from play.forbid(_("{who} is beyond healing.", who=who))
        yield from PV.regain(play, who, play.args.amount)


def clear_and_wake(play: Play[ClearArgs]) -> Rule[None]:
    """One who is no longer dying or unconscious wakes with 1 PV, since with none it would be dead."""
    what = play.args.what
    for who in play.args.who:
        if what in _DOWN and who.has(what) and Sheet(who).pv == 0:
            yield from set_field(play, who, Sheet.pv, 1)
    yield from clear(play)


VERBS = (DAMAGE.played_by(damage), HEAL.played_by(heal), CLEAR.played_by(clear_and_wake))

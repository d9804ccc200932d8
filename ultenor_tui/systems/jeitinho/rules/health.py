"""Losing and regaining PV, and what becomes of one who has none."""

from ultenor_tui.api.effects import end_effect, give_effect
from ultenor_tui.api.rules import Play, Rule, Said, put_out, set_mark
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import CLEAR, DAMAGE, HEAL, ClearArgs, Param, clear
from ultenor_tui.api.words import Phrase, Words, _, joined, told_of
from ultenor_tui.systems.jeitinho.rules import dying
from ultenor_tui.systems.jeitinho.sheet.fields import DYING, PV
from ultenor_tui.systems.jeitinho.sheet.sheet import sheet_of

_TAKES = Phrase("jeitinho.takes", "{who} takes {amount}")
_REGAINS = Phrase("jeitinho.regains", "{who} regains {amount} PV")
_LEFT = Phrase("jeitinho.left", "{pv} of {most} PV")

HEAVIEST_SURVIVABLE = 20
NONLETHAL = Param("nonlethal", form="flag", names=("non-lethal",))
_LAST_BLOW = "last_blow"
"""Marks a last blow as `nonlethal` or `heavy`, since an amended step may make it the one that fells."""
_DOWN = ("dying", "unconscious")


def exit_for(who: Combatant) -> str:
    for state in _DOWN:
        if who.has(state):
            return state
    return "dead" if PV.on(who) == 0 else "spared" if who.has("spared") else ""


def report(play: Play, who: Combatant, amount: int, working: Words = "") -> Rule[None]:
    sheet = sheet_of(play.state, play.now(who))
    left = _LEFT(pv=max(0, sheet["pv"] - amount), most=sheet["pv_max"])
    yield Said(
        joined(_TAKES(who=who, amount=amount), working, told_of(who, left)), "wound" if amount else "plain"
    )


def would_fell(play: Play, who: Combatant, amount: int) -> bool:
    return amount > 0 and amount >= sheet_of(play.state, play.now(who))["pv"]


def hurt(play: Play, who: Combatant, amount: int, working: Words = "", nonlethal: bool = False) -> Rule[None]:
    yield from report(play, who, amount, working)
    yield from lose(play, who, amount, nonlethal)


def lose(play: Play, who: Combatant, amount: int, nonlethal: bool) -> Rule[None]:
    pv = sheet_of(play.state, play.now(who))["pv"]
    if not would_fell(play, who, amount):
        yield from set_field(play, who, "pv", pv - amount)
        if amount:
            kind = "nonlethal" if nonlethal else "heavy" if amount > HEAVIEST_SURVIVABLE else None
            yield from set_mark(play, who, _LAST_BLOW, kind)
    elif nonlethal:
        if pv:
            yield from give_effect(play, who, "unconscious")
            yield from set_field(play, who, "pv", 0)
    elif pv and DYING.of(play.state) and amount <= HEAVIEST_SURVIVABLE:
        yield from dying.begin(play, who)
    else:
        yield from slay(play, who)


def slay(play: Play, who: Combatant) -> Rule[None]:
    yield from set_field(play, who, "pv", 0)
    yield from _no_longer_down(play, who)
    yield from end_effect(play, who, "spared", quietly=True)
    yield from put_out(play, who, "dead")


def pv_changed(play: Play, who: Combatant, was: int | None) -> Rule[None]:
    sheet = sheet_of(play.state, who)
    if sheet["pv"] > sheet["pv_max"] and "pv_max" not in play.args.get("fields", ()):
        yield from set_field(play, who, "pv_max", sheet["pv"])
    if sheet["pv"] > (was or 0):
        yield from _no_longer_down(play, who)


def follow_amended_pv(play: Play, before: Combatant, wanted: Combatant) -> Rule[None]:
    """One whom the amended step fells only together with later blows falls by the last of them."""
    who, last_blow = play.now(before), before.marks.get(_LAST_BLOW)
    if PV.on(who) == PV.on(before):
        return
    was_or_would_be_down = 0 in (PV.on(before), PV.on(wanted))
    if PV.on(who) != 0:
        if was_or_would_be_down:
            yield from _no_longer_down(play, who)
    elif not was_or_would_be_down and before.out != "dead":
        if last_blow == "nonlethal":
            yield from give_effect(play, who, "unconscious")
        elif last_blow != "heavy" and DYING.of(play.state):
            yield from dying.begin(play, who)


def _no_longer_down(play: Play, who: Combatant) -> Rule[None]:
    for state in _DOWN:
        yield from end_effect(play, who, state, quietly=True)


def damage(play: Play) -> Rule[None]:
    for who in play.args["who"]:
        yield from hurt(play, who, play.args["amount"], nonlethal=play.args["nonlethal"])


def heal(play: Play) -> Rule[None]:
    for who in play.args["who"]:
        if who.out == "dead":
            if len(play.args["who"]) > 1 and not play.args["force"]:
                continue
            yield from play.forbid(_("{who} is beyond healing.", who=who))
        sheet = sheet_of(play.state, who)
        pv = max(sheet["pv"], min(sheet["pv_max"], sheet["pv"] + play.args["amount"]))
        left = told_of(who, _LEFT(pv=pv, most=sheet["pv_max"]))
        yield Said(joined(_REGAINS(who=who, amount=pv - sheet["pv"]), left), "good")
        yield from set_field(play, who, "pv", pv)


def own_clear(play: Play[ClearArgs]) -> Rule[None]:
    """One who is no longer dying or unconscious wakes with 1 PV, since with none it would be dead."""
    what = play.args["what"]
    for who in play.args["who"]:
        if what in _DOWN and who.has(what) and PV.on(who) == 0:
            yield from set_field(play, who, "pv", 1)
    yield from clear(play)


VERBS = (DAMAGE.played_by(damage, NONLETHAL), HEAL.played_by(heal), CLEAR.played_by(own_clear))

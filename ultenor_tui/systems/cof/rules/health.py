"""PV and temporary damage: losing them, falling, dying, and being healed."""

from ultenor_tui.api.dice import Dice, Expression, roll_expression
from ultenor_tui.api.effects import ClockTimer, after_seconds, end_effect, give_effect, pass_time
from ultenor_tui.api.game import Exit
from ultenor_tui.api.rules import CombatantSet, Play, Rule, Said, set_mark
from ultenor_tui.api.sheets import HitPoints, set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, PluralPhrase, Text, Words, _, joined, told_of
from ultenor_tui.systems.cof.rules.conditions import MOURANT
from ultenor_tui.systems.cof.sheet.sheet import PV, Sheet

DEAD = "mort"
EXITS = (
    Exit("inconscient", Phrase("cof.exit.unconscious", "unconscious")(), "death", ("unconscious",)),
    Exit("assomme", Phrase("cof.exit.knocked-out", "knocked out")(), "rout", ("ko",)),
    Exit(DEAD, Phrase("cof.exit.dead", "dead")(), "death", ("dead",)),
)
TAKES = Phrase("cof.damage", "{who} takes {amount} DM")
TAKES_TEMPORARY = PluralPhrase(
    "cof.damage.temporary", "{who} takes {amount} temporary DM", "{who} takes {amount} temporary DM"
)
REGAINS = Phrase("cof.heals", "{who} regains {amount} PV")
TEMPORARY_SO_FAR = Phrase("cof.temporary", "{temporary} in all, for {pv} PV")
HOUSE_DIE = Phrase("cof.house-die", "DV d8, a house value")()
DIE_UNTENDED = PluralPhrase("cof.untended", "{who} dies for want of care", "{who} die for want of care")
SECONDS_TO_DIE = 3600
HIT_POINTS = HitPoints(
    Sheet.pv, lambda state, who: (PV.left(who), PV.most(who)), TAKES, REGAINS, "PV {}/{}".format
)


def exit_for(who: Combatant) -> str:
    pv = PV.left(who)
    return "inconscient" if pv <= 0 else "assomme" if Sheet.temporary.on(who) >= pv else ""


def hurt(play: Play, who: Combatant, amount: int, working: Words = "", temporary: bool = False) -> Rule[None]:
    if not temporary:
        yield from HIT_POINTS.lose(play, who, amount, working)
        return
    total = Sheet(play.now(who)).temporary + amount
    after = told_of(who, TEMPORARY_SO_FAR(temporary=total, pv=PV.left(play.now(who))))
    yield Said(
        joined(TAKES_TEMPORARY(who=who, amount=amount), working, after), "wound" if amount else "plain"
    )
    yield from set_field(play, who, Sheet.temporary, total)


def restore(play: Play, who: Combatant, amount: int, working: Words = "") -> Rule[None]:
    who = play.now(who)
    if who.out == DEAD:
        yield from play.forbid(_("It is too late for {who}.", who=who))
    yield from HIT_POINTS.regain(play, who, amount, working, secret=not who.is_hero)


def roll_hit_die(who: Combatant, with_level: bool) -> Rule[tuple[int, Text]]:
    sheet = Sheet(who)
    expression = Expression((Dice(1, sheet.hit_die),), sheet.modifier("con") + with_level * sheet.level)
    total, working = yield from roll_expression(who, expression, _("DV of {who}", who=who))
    return total, working if sheet.known_hit_die else joined(working, HOUSE_DIE, by=", ")


def pv_changed(play: Play, who: Combatant) -> Rule[None]:
    if PV.left(who):
        yield from end_effect(play, who, MOURANT.id, quietly=True)
    elif who.out != DEAD:
        yield from give_effect(play, who, MOURANT.id, after_seconds(play, SECONDS_TO_DIE))


def follow_amended_pv(play: Play, before: Combatant) -> Rule[None]:
    """Taking a step back or redirecting it may carry PV to or from 0, and Mourant must follow."""
    who = play.now(before)
    pv = PV.left(who)
    if pv != PV.left(before) and bool(pv) == who.has(MOURANT.id):
        yield from pv_changed(play, who)


def wait(play: Play, seconds: int) -> Rule[None]:
    """Lets time go by. The fallen enemies who die meanwhile get one line between them."""
    end = play.state.clock + seconds
    doomed = [who for who in play.state.combatants.values() if not who.is_hero and _dies_by(who, end)]
    for who in doomed:
        yield from end_effect(play, who, MOURANT.id, quietly=True)
        yield CombatantSet(who.id, "out", DEAD)
    for together in ([who for who in doomed if who.visible], [who for who in doomed if not who.visible]):
        if together:
            yield Said(DIE_UNTENDED(who=together, count=len(together)))
    yield from pass_time(play, seconds)


def _dies_by(who: Combatant, second: int) -> bool:
    dying = who.effect(MOURANT.id)
    return bool(
        dying and who.out != DEAD and isinstance(dying.ends, ClockTimer) and dying.ends.second <= second
    )


def fade_temporary(play: Play, seconds: int) -> Rule[None]:
    """One point for each full minute, counted from the first blow."""
    for who in play.state.combatants.values():
        if temporary := Sheet(who).temporary:
            minutes, spare = divmod(who.marks.get("fading", 0) + seconds, 60)
            yield from set_field(play, who, Sheet.temporary, max(0, temporary - minutes))
            yield from set_mark(play, who, "fading", spare if temporary > minutes else None)

"""PV and temporary damage: losing them, falling, dying, and being healed."""

from ultenor_tui.api.dice import Dice, Expression, roll_expression
from ultenor_tui.api.effects import ClockTimer, after_seconds, end_effect, give_effect, pass_time
from ultenor_tui.api.game import Exit
from ultenor_tui.api.rules import CombatantSet, Play, Rule, Said, set_mark
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, PluralPhrase, Text, Words, _, joined, told_of
from ultenor_tui.systems.cof.sheet.fields import HOUSE_DV
from ultenor_tui.systems.cof.sheet.sheet import known_hit_die, left, modifier, most, number

DEAD = "mort"
EXITS = (
    Exit("inconscient", Phrase("cof.exit.unconscious", "unconscious")(), "death", ("unconscious",)),
    Exit("assomme", Phrase("cof.exit.knocked-out", "knocked out")(), "rout", ("ko",)),
    Exit(DEAD, Phrase("cof.exit.dead", "dead")(), "death", ("dead",)),
)
TAKES = Phrase("cof.damage", "{who} takes {amount} DM")
TAKES_TEMPORARY = Phrase("cof.damage.temporary", "{who} takes {amount} temporary DM")
REGAINS = Phrase("cof.heals", "{who} regains {amount} PV")
TEMPORARY_SO_FAR = Phrase("cof.temporary", "{temporary} in all, for {pv} PV")
HOUSE_DIE = Phrase("cof.house-die", "DV d8, a house value")()
DIE_UNTENDED = PluralPhrase("cof.untended", "{who} dies for want of care", "{who} die for want of care")
SECONDS_TO_DIE = 3600


def exit_for(who: Combatant) -> str:
    pv = left(who.sheet, "pv")
    return "inconscient" if pv <= 0 else "assomme" if who.sheet.get("temporary", 0) >= pv else ""


def hurt(play: Play, who: Combatant, amount: int, working: Words = "", temporary: bool = False) -> Rule[None]:
    sheet = play.now(who).sheet
    if temporary:
        key, value = "temporary", number(sheet, "temporary") + amount
        after: Words = TEMPORARY_SO_FAR(temporary=value, pv=left(sheet, "pv"))
    else:
        key, value = "pv", max(0, left(sheet, "pv") - amount)
        after = f"PV {value}/{most(sheet, 'pv')}"
    takes = (TAKES_TEMPORARY if temporary else TAKES)(who=who, amount=amount)
    yield Said(joined(takes, working, told_of(who, after)), "wound" if amount else "plain")
    yield from set_field(play, who, key, value)


def restore(play: Play, who: Combatant, amount: int, working: Words = "") -> Rule[None]:
    who = play.now(who)
    if who.out == DEAD:
        yield from play.forbid(_("It is too late for {who}.", who=who))
    pv, pv_max = left(who.sheet, "pv"), most(who.sheet, "pv")
    gain = max(0, min(amount, pv_max - pv))
    regains = joined(REGAINS(who=who, amount=gain), working, f"PV {pv + gain}/{pv_max}")
    yield Said(regains, "good", secret=not who.is_hero)
    yield from set_field(play, who, "pv", pv + gain)


def roll_hit_die(who: Combatant, with_level: bool) -> Rule[tuple[int, Text]]:
    die = known_hit_die(who.sheet)
    bonus = modifier(who.sheet, "con") + with_level * number(who.sheet, "level")
    expression = Expression((Dice(1, die or HOUSE_DV),), bonus)
    total, working = yield from roll_expression(who, expression, _("DV of {who}", who=who))
    return total, working if die else joined(working, HOUSE_DIE, by=", ")


def pv_changed(play: Play, who: Combatant) -> Rule[None]:
    if left(who.sheet, "pv"):
        yield from end_effect(play, who, "mourant", quietly=True)
    elif who.out != DEAD:
        yield from give_effect(play, who, "mourant", after_seconds(play, SECONDS_TO_DIE))


def follow_amended_pv(play: Play, before: Combatant) -> Rule[None]:
    """Taking a step back or redirecting it may carry PV to or from 0, and Mourant must follow."""
    who = play.now(before)
    pv = left(who.sheet, "pv")
    if pv != left(before.sheet, "pv") and bool(pv) == who.has("mourant"):
        yield from pv_changed(play, who)


def wait(play: Play, seconds: int) -> Rule[None]:
    """Lets time go by. The fallen enemies who die meanwhile get one line between them."""
    end = play.state.clock + seconds
    doomed = [who for who in play.state.combatants.values() if not who.is_hero and _dies_by(who, end)]
    for who in doomed:
        yield from end_effect(play, who, "mourant", quietly=True)
        yield CombatantSet(who.id, "out", DEAD)
    for together in ([who for who in doomed if who.visible], [who for who in doomed if not who.visible]):
        if together:
            yield Said(DIE_UNTENDED(who=together, count=len(together)))
    yield from pass_time(play, seconds)


def _dies_by(who: Combatant, second: int) -> bool:
    dying = who.effect("mourant")
    return bool(
        dying and who.out != DEAD and isinstance(dying.ends, ClockTimer) and dying.ends.second <= second
    )


def fade_temporary(play: Play, seconds: int) -> Rule[None]:
    """One point for each full minute, counted from the first blow."""
    for who in play.state.combatants.values():
        if temporary := who.sheet.get("temporary"):
            minutes, spare = divmod(who.marks.get("fading", 0) + seconds, 60)
            yield from set_field(play, who, "temporary", max(0, temporary - minutes))
            yield from set_mark(play, who, "fading", spare if temporary > minutes else None)

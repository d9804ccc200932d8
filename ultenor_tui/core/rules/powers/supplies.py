"""What is left of a power or an item: spending it, refilling it and handing it over."""

from itertools import chain
from itertools import count as counting

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.changes import set_field
from ultenor_tui.core.rules.rolls.rolling import roll, told_of
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import Combatant, Values
from ultenor_tui.core.text.spelling import with_suggestion
from ultenor_tui.core.text.words import Phrase, PluralPhrase, Text, Words, _, joined
from ultenor_tui.core.values.power import (
    AMMO,
    ITEMS,
    MOST_ITEMS,
    POWERS,
    RECHARGE_DIE,
    Period,
    Power,
    held_by,
    items_of,
    named_exactly,
    powers_of,
)

MOST_ON_A_SHEET = 200
TOO_MANY = _("A sheet holds at most {most} powers, and as many items.", most=MOST_ON_A_SHEET)
LEFT = Phrase("power.left", "{left} left")
USES_LEFT = PluralPhrase("power.uses-left", "{count} use left", "{count} uses left")
RECHARGED = Phrase("power.recharged", "{who} can use {power} again (d6: {face})")
NOT_RECHARGED = Phrase("power.not-recharged", "{who} cannot use {power} yet (d6: {face})")
LAST_SHOT = Phrase("item.last-shot", "{who} is out of {item}")
_PERIODS: tuple[Period, ...] = ("round", "fight", "day")


def write_down(play: Play, who: Combatant, power: Power) -> Rule[None]:
    """Puts a power or an item on the sheet, in the place of any of that name."""
    shelf = ITEMS if power.is_item else POWERS
    held = shelf.on(play.now(who))
    if power.name not in held and len(held) >= MOST_ON_A_SHEET:
        raise Refusal(TOO_MANY)
    yield from set_field(play, who, shelf, held | {power.name: power.stored})


def strike_off(play: Play, who: Combatant, power: Power) -> Rule[None]:
    shelf = ITEMS if power.is_item else POWERS
    kept = {name: values for name, values in shelf.on(play.now(who)).items() if name != power.name}
    yield from set_field(play, who, shelf, kept or None)


def why_spent(who: Combatant, power: Power) -> Text | None:
    if power.remaining != 0:
        return None
    if power.is_item and not power.count:
        return _none_left(who, power.name)
    return _("{who} has no use of {power} left.", who=who, power=power.name)


def use_up(play: Play, who: Combatant, power: Power) -> Rule[Words]:
    """Spends one use, or one of an item. Says how many are left, if there is a limit."""
    if power.remaining is None:
        return ""
    left = max(0, power.remaining - 1)
    yield from write_down(play, who, power.but(count=left) if power.uses is None else power.but(left=left))
    return LEFT(left=left) if power.uses is None else USES_LEFT(count=left)


def refill(play: Play, who: Combatant, period: Period) -> Rule[None]:
    """Gives back the uses that last for that long or less. A night's rest is a `day`."""
    if not _has_any(who):
        return
    ended = _PERIODS[: _PERIODS.index(period) + 1]
    for power in (*powers_of(play.now(who)), *items_of(play.now(who))):
        if power.uses_left != power.uses and power.period in ended:
            yield from write_down(play, who, power.but(left=power.uses))


def refill_all(play: Play, period: Period) -> Rule[None]:
    for who in filter(_has_any, play.state.combatants.values()):
        yield from refill(play, who, period)


def recharge(play: Play, who: Combatant) -> Rule[None]:
    """As its turn starts."""
    for power in (*powers_of(who), *items_of(who)) if _has_any(who) else ():
        if power.recharge and power.uses_left == 0:
            prompt = joined(_("Recharge"), told_of(who, f"{power.name}, {power.recharge}+"), by=": ")
            face = (yield from roll(who, 1, RECHARGE_DIE, prompt)).total or 0
            news = RECHARGED if face >= power.recharge else NOT_RECHARGED
            yield Said(news(who=who, power=power.name, face=face), secret=not who.is_hero)
            if news is RECHARGED:
                yield from write_down(play, who, power.but(left=power.uses))


def hand_over(play: Play, giver: Combatant, taker: Combatant, item: Power, count: int) -> Rule[None]:
    """They join the taker's own if those are alike, or else take a number. It says nothing in the log."""
    held = held_by(play.now(taker))
    names = chain([item.name], (f"{item.name} ({number})" for number in counting(2)))
    heaps = ((name, named_exactly(held, name)) for name in names)
    name, own = next((name, own) for name, own in heaps if not own or _stack(own, item))
    total = count + (own.count if own else 0)
    if total > MOST_ITEMS:
        raise Refusal(_("Nobody carries more than {most} of one item.", most=MOST_ITEMS))
    fields = _fields(item) or (_fields(own) if own else {})
    yield from write_down(play, giver, item.but(count=max(0, item.count - count)))
    yield from write_down(play, taker, Power(fields | {"count": total}, own.name if own else name, True))


def _stack(own: Power, other: Power) -> bool:
    """Whether one heap can hold both. Two wands cannot share one, since each has its own uses."""
    if not own.is_item:
        return False
    if not (own.count and _fields(own) and _fields(other)):
        return True
    return own.uses is None and _fields(own) == _fields(other)


def _fields(item: Power) -> Values:
    return item.but(count=None).stored


def why_no_ammo(who: Combatant, ammo: str | None) -> Text | None:
    """Given a weapon's `ammo`, which most do not have."""
    if not ammo or ((item := named_exactly(items_of(who), ammo)) and item.count):
        return None
    reason = _none_left(who, ammo)
    return reason if item else with_suggestion(reason, ammo, (each.name for each in items_of(who)))


def spare_weapon(who: Combatant, ammo: str | None, bare_hands: str = "unarmed") -> str | None:
    """Given its usual weapon's `ammo`: None while that lasts, and then what it falls back on."""
    if not why_no_ammo(who, ammo):
        return None
    weapons = who.sheet.get("weapons", {}).items()
    return next((name for name, each in weapons if not why_no_ammo(who, each.get(AMMO.id))), bare_hands)


def spend_ammo(play: Play, who: Combatant, ammo: str | None) -> Rule[None]:
    """Spends one for an attack, which it forbids when there is none."""
    if reason := why_no_ammo(play.now(who), ammo):
        yield from play.forbid(reason)
    elif ammo and (item := named_exactly(items_of(play.now(who)), ammo)):
        yield from write_down(play, who, item.but(count=item.count - 1))
        if item.count == 1:
            yield Said(LAST_SHOT(who=who, item=item.name), "warning", secret=not who.is_hero)


def _none_left(who: Combatant, item: str) -> Text:
    return _("{who} has no {what} left.", who=who, what=item)


def _has_any(who: Combatant) -> bool:
    return POWERS.id in who.sheet or ITEMS.id in who.sheet

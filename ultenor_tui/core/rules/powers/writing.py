"""A power as it is written and read: what is refused then, the sentence that says what it does, its line."""

from collections.abc import Iterable, Iterator

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.effects import EACH_TURN, FOR_ROUNDS
from ultenor_tui.core.rules.powers.hooks import PowerRules
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import PluralPhrase, Text, Words, _, joined, keyword
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.power import Power

# The sentence goes into the log, which keeps a plural only as a phrase.
_ACTIONS = PluralPhrase("power.actions", "{count} action", "{count} actions")
_USES = PluralPhrase("power.uses-each", "{count} use each {period}", "{count} uses each {period}")
_NEEDS: tuple[tuple[Field, Field], ...] = (
    (Power.area, Power.size),
    (Power.size, Power.area),
    (Power.spares, Power.area),
    (Power.dc, Power.save),
    (Power.saved, Power.save),
    (Power.rounds, Power.effect),
    (Power.harm, Power.effect),
    (Power.per, Power.uses),
    (Power.left, Power.uses),
)


def checked(rules: PowerRules, state: State, power: Power) -> Power:
    """The power as a sheet stores it, with its counters. Raises `Malformed`, with the cause, if unsound."""
    if power.recharge and power.uses is None:
        power = power.but(uses=1)
    if fault := next(_faults(power), None) or rules.fault(state, power):
        raise Malformed(joined(power.name, fault, by=": ") if power.name else fault)
    return power.but(left=power.uses_left, count=power.count if power.is_item else None)


def needs(given: Field, missing: Field) -> Text:
    """A fault, in the usual words."""
    return _("{given}= needs {missing}= too.", given=_typed(given), missing=_typed(missing))


def hangs_on(field_id: str, is_item: bool) -> str | None:
    """The id of the field without which this one means nothing, if there is one."""
    needs = {given.id: missing.id for given, missing in _NEEDS if given is not Power.area}
    return Power.effect.id if field_id == Power.change.id and not is_item else needs.get(field_id)


def described(rules: PowerRules, state: State, power: Power, priced: bool = True) -> Words:
    """What it will do, in one sentence. A list that has a column for the price leaves that out."""
    kinds = {each.id: each.kind for each in rules.fields(state)}
    shown = {key: kinds[key].show(value) for key, value in power.stored.items() if key in kinds}
    if not power.is_usable:
        return _("{change} while it is carried", change=shown["change"]) if power.change else ""
    clauses: tuple[Iterable[Words], ...] = (
        _price(rules, power, shown, priced),
        _aim(rules, power),
        [_("after a test against {what}", what=shown.get("vs", power.vs))] if power.vs is not None else [],
        _deeds(rules, power, shown),
        _save(power, shown),
        rules.remarks(power),
    )
    return joined(*(joined(*parts, by=", ") for parts in map(list, clauses) if parts), by="; ")


def stock_of(rules: PowerRules, power: Power) -> Words:
    """Its price and what is left of it, such as `3 Maná`, `1/2` or `×4`."""
    count = f"×{power.count}" if power.is_item and (power.count != 1 or power.uses is None) else ""
    uses = f"{power.uses_left}/{power.uses}" if power.uses else ""
    return joined(count, rules.price(power), uses, by=" ")


def line_for(rules: PowerRules, state: State, who: Combatant, power: Power) -> str:
    """The command that writes it on that combatant's sheet."""
    command = Command("item" if power.is_item else "power", who).quoting(power.name)
    for each in rules.fields(state):
        if each.id in power.stored and not each.passing:
            command = Command(command.setting(each.id, each.kind.write(power.stored[each.id])))
    return command.plus(count=power.count if power.is_item else None).line


def _faults(power: Power) -> Iterator[Text]:
    for given, missing in _NEEDS:
        if given.id in power.stored and missing.id not in power.stored:
            yield needs(given, missing)
    if power.change and not (power.effect or power.is_item):
        yield needs(Power.change, Power.effect)
    if power.range and power.is_directed:
        yield _("A cone or a line starts at its user, so it has no range. Its size is its length.")
    if power.saved == "half" and power.damage is None:
        yield needs(Power.saved, Power.damage)
    if power.damage is not None and power.heal is not None:
        yield _("It cannot both damage and heal the same targets.")
    if power.recharge and power.per == "round":
        yield _("It refills each round, so it would never roll to recharge.")
    if (power.left or 0) > (power.uses or 0):
        yield _("It cannot have more uses left than it has uses.")


def _typed(field: Field) -> Words:
    return keyword(field.id, field.names)


def _price(rules: PowerRules, power: Power, shown: dict[str, Words], priced: bool) -> Iterator[Words]:
    if priced and (price := rules.price(power)):
        yield price
    if own_words := rules.actions_in_words(power):
        yield own_words
    elif isinstance(power.actions, str):
        yield _("action: {kind}", kind=shown.get("actions", power.actions))
    elif count := len(rules.actions_of(power)):
        yield _ACTIONS(count=count)
    else:
        yield _("no action")
    if power.uses and (power.per or not power.recharge):
        period = Power.per.kind.show(power.period)
        yield _USES(count=power.uses, period=period)
    if power.recharge:
        yield _("recharges on {face}+", face=power.recharge)


def _aim(rules: PowerRules, power: Power) -> Iterator[Words]:
    if rules.surrounds(power):
        yield _("all within {size} {unit}", size=power.size, unit=rules.unit)
    elif power.area:
        area = Power.area.kind.show(power.area)
        yield _("{area} of {size} {unit}", area=area, size=power.size, unit=rules.unit)
    if power.range and not power.is_directed:
        yield _("up to {range} {unit} away", range=power.range, unit=rules.unit)
    elif power.range == 0 and not power.is_directed and not rules.surrounds(power):
        yield _("around its user") if power.area == "circle" else _("by touch")
    if power.spares:
        yield _("sparing {whom}", whom=Power.spares.kind.show(power.spares))


def _save(power: Power, shown: dict[str, Words]) -> Iterator[Words]:
    if power.save:
        save = joined(shown.get("save", power.save), power.dc is not None and str(power.dc), by=" ")
        yield _("{save} halves it", save=save) if power.saved == "half" else _("{save} avoids it", save=save)


def _deeds(rules: PowerRules, power: Power, shown: dict[str, Words]) -> Iterator[Words]:
    if power.damage is not None:
        yield _("deals {amount}", amount=rules.amount(power, Power.damage))
    if power.heal is not None:
        yield _("heals {amount}", amount=rules.amount(power, Power.heal))
    if power.effect:
        yield _("leaves {effect}", effect=_effect(rules, power, shown))
    elif power.change:
        yield _("{change} while it is carried", change=shown["change"])
    if power.summon:
        yield _("summons {creature}", creature=power.summon)


def _effect(rules: PowerRules, power: Power, shown: dict[str, Words]) -> Words:
    condition, rounds = rules.game.condition(power.effect or ""), power.rounds
    acts = [shown.get("change"), power.harm and EACH_TURN(harm=power.harm)]
    lasts: Words = _("for {rounds} rounds", rounds=rounds) if rounds else ""
    if isinstance(rounds, int):
        lasts = FOR_ROUNDS(count=rounds)
    doing = joined("(", joined(*acts, by=", "), ")", by="") if any(acts) else ""
    return joined(condition.label if condition else power.effect, doing, lasts, by=" ")

"""A figure of the sheet in a roll's working, with a named term for each effect or item that changes it."""

from collections.abc import Callable

from msgspec.structs import replace

from ultenor_tui.core.rules.rolls.rolling import term
from ultenor_tui.core.state.state import Combatant, Effect, Term
from ultenor_tui.core.text.words import Text, Words
from ultenor_tui.core.values.fields import changes_on


def terms_of(who: Combatant, figure: Callable[[Combatant], int], label: Words, sign: int = 1) -> list[Term]:
    """The figure as the sheet has it, and then what each effect or item adds, as in `Sheet.luck.on`.

    The figure may be derived from other fields, since each is worth the difference that it makes.
    """
    changes = changes_on(who) if who.effects or "items" in who.sheet else ()
    if not changes:
        return [term(sign * figure(who), label, who)]
    effects = tuple(effect for effect in who.effects if "change" not in effect.data)
    so_far = replace(who, sheet=who.sheet | {"items": {}}, effects=effects)
    value = figure(so_far)
    terms = [term(sign * value, label, who)]
    # Secret ones come last, so that they leave no trace in what the others are worth.
    for source, amounts in sorted(changes, key=lambda each: is_secret(each[0])):
        so_far = replace(so_far, effects=(*so_far.effects, Effect(0, "", data={"change": amounts})))
        was, value = value, figure(so_far)
        if value != was:
            terms.append(Term(sign * (value - was), name_of(source), is_secret(source) or not who.is_hero))
    return terms


def name_of(source: Effect | str) -> Words:
    """That of an item, or of an effect. A condition's was noted as it began, so no game need be asked."""
    if isinstance(source, str):
        return source
    return Text(key) if (key := source.data.get("phrase")) else source.data.get("label", source.what)


def is_secret(source: Effect | str) -> bool:
    return isinstance(source, Effect) and source.secret

"""What can be tested: attributes, skills, and the values that derive from them."""

from collections.abc import Iterable
from typing import NamedTuple

from ultenor_tui.api.effects import terms_of
from ultenor_tui.api.kinds import NAME, Ambiguous, Context, Lookup, Malformed, Suggestion
from ultenor_tui.api.sheets import Field, find_field, summed_changes
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import WhomArgs
from ultenor_tui.api.words import Phrase, Text, _, aliases, fold_key, with_suggestion
from ultenor_tui.systems.jeitinho.rules.conditions import CONDITIONS, Figure
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, percentile
from ultenor_tui.systems.jeitinho.sheet.fields import Attributes, Sheet

TESTS = Phrase("jeitinho.tests", "{who} tests {what}")
_SKILL_FIELDS = (Sheet.briga, Sheet.luta, Sheet.acao)
_ALIASES = {
    fold_key(name): ability
    for ability, english in (("corrida", "running"), ("forca", "strength"))
    for name in aliases("ability", ability, english)
}


class Ability(NamedTuple):
    name: str
    value: int


def attribute(who: Combatant, field: Field[int]) -> Ability:
    return Ability(str(field.label), field.on(who))


def trained(who: Combatant, *among: Field[int | None]) -> list[Ability]:
    return [Ability(str(field.label), value) for field in among if (value := skill_of(who, field))]


def skill_of(who: Combatant, field: Field[int | None]) -> int | None:
    """One that is blank is worth what effects and items add to it, if they add anything."""
    if (value := field.on(who)) is not None:
        return value
    return field.plus(0, summed_changes(who)) or None


def borrowed_skills(who: Combatant) -> dict[str, int]:
    """Those that it has only by an effect or an item."""
    blank = (field for field in _SKILL_FIELDS if field.on(who) is None)
    return {field.id: value for field in blank if (value := skill_of(who, field))}


def skills(who: Combatant) -> list[Ability]:
    return trained(who, *_SKILL_FIELDS) + [Ability(*skill) for skill in (Sheet(who).skills or {}).items()]


def running(who: Combatant) -> Ability:
    return Ability("Corrida", Sheet(who).corrida)


def strength(who: Combatant) -> Ability:
    """Força is out of 10, so it is tested as tens."""
    return Ability("Força", Sheet(who).forca * 10)


def abilities(who: Combatant) -> list[Ability]:
    attributes = (attribute(who, field) for field in Attributes.declared)
    return [*attributes, *skills(who), running(who), strength(who)]


def ability_of(who: Combatant, typed: str) -> Ability:
    """By any of its names, or else by a unique prefix."""
    known = abilities(who)
    field = find_field((*Attributes.declared, *_SKILL_FIELDS), typed)
    for key in (fold_key(typed), field.id if field else _ALIASES.get(fold_key(typed))):
        if exact := [each for each in known if fold_key(each.name) == key]:
            return exact[0]
    starting = [each for each in known if fold_key(each.name).startswith(fold_key(typed))]
    if len(starting) > 1:
        raise Ambiguous(_("“{text}” could be: {names}.", text=typed, names=[each.name for each in starting]))
    if not starting:
        reason = _("{who} has no attribute or skill called “{name}”.", who=who, name=typed)
        raise Malformed(with_suggestion(reason, typed, [each.name for each in known]))
    return starting[0]


def value_for(unchanged: Combatant, who: Combatant, ability: Ability) -> int:
    """What its ability would be with fewer effects on it. One that is a share of another keeps its share."""
    if unchanged is who:
        return ability.value
    now, then = (dict(abilities(each)).get(ability.name) for each in (who, unchanged))
    return ability.value * (then or 0) // now if now else ability.value


def general_test(who: Combatant, ability: Ability, title: Text | None = None) -> Check:
    strained = ability.name == Sheet.con.label and CONDITIONS.holds(who, Figure.WEAK_CON)
    terms = terms_of(who, lambda each: value_for(each, who, ability), ability.name)
    return percentile(title or TESTS(who=who, what=ability.name), terms, -1 if strained else 0)


class AbilityName(Lookup[str]):
    def look_up(self, text: str, context: Context) -> str:
        return NAME.read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        return map(Suggestion, self._known(context))

    def is_whole(self, text: str, context: Context) -> bool:
        return fold_key(text) in map(fold_key, self._known(context))

    def _known(self, context: Context) -> Iterable[str]:
        whom = WhomArgs(context.args).who or filter(None, [context.state.current])
        return dict.fromkeys(each.name for who in whom for each in abilities(who))

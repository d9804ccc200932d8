"""A whole sheet: how it starts, what the house adds to it, and what follows from it."""

from msgspec.structs import asdict

from ultenor_tui.api.sheets import Field, defaults_of
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.words import fold_key
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, EXHAUSTED, INCAPACITATED, Sheet
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.ranks import RANKS, Rank
from ultenor_tui.systems.ultenor.sheet.traits import ATTRIBUTES, SKILLS, Skill, Trait, skill


def own_skills(state: State) -> list[Skill]:
    return [skill(name, ATTRIBUTES[id_], id_=fold_key(name)) for name, id_ in HOUSE.of(state).skills.items()]


def traits(state: State) -> list[Trait]:
    return [*ATTRIBUTES.values(), *SKILLS, *own_skills(state)]


def sheet_fields(state: State) -> tuple[Field, ...]:
    *fields, notes = Sheet.declared
    return (*fields, *own_skills(state), notes)


def new_sheet(state: State, given: Values) -> Values:
    # Counters are stored even at nothing, so that retracting a step can move them by the difference.
    counters = defaults_of((Sheet.wounds, Sheet.fatigue, Sheet.virtue, Sheet.corruption))
    sheet = Sheet(asdict(HOUSE.of(state).sheet) | counters | given)
    raised = {Sheet.mana_max.id: sheet.mana_left} if sheet.mana_left > sheet.stated_mana else {}
    return {Sheet.mana.id: sheet.stated_mana} | sheet.stored | raised


def full_sheet(who: Combatant) -> Values:
    sheet = Sheet(who)
    mana = {Sheet.mana.id: sheet.mana_left, Sheet.mana_max.id: sheet.full_mana}
    return Sheet.defaults | mana | {Sheet.react.id: standing_reaction(who)} | who.sheet


def rank_in(who: Combatant, skill: str) -> Rank:
    """By the skill's id, since a weapon may name one of the house's own."""
    return RANKS.get(who.sheet.get(skill, ""), Rank.NONE)


def standing_reaction(who: Combatant) -> str:
    return Sheet(who).react or ("ask" if who.is_hero else "none")


def exit_for(who: Combatant) -> str:
    sheet = Sheet(who)
    if (wounds := sheet.wounds) >= INCAPACITATED:
        return "dead" if wounds >= DEAD else "incapacitated"
    return "exhausted" if sheet.fatigue >= EXHAUSTED else ""

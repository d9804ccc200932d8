"""The values that follow from a sheet."""

from msgspec.structs import asdict

from ultenor_tui.api.sheets import Field
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.words import fold_key
from ultenor_tui.systems.ultenor.sheet.fields import DEAD, EXHAUSTED, FIELDS, INCAPACITATED, _skill_field
from ultenor_tui.systems.ultenor.sheet.house import HOUSE
from ultenor_tui.systems.ultenor.sheet.ranks import RANKS, Rank
from ultenor_tui.systems.ultenor.sheet.traits import TRAITS, Trait

DEFAULTS: Values = {field.id: field.default for field in FIELDS if field.default is not None}


def own_skills(state: State) -> list[Trait]:
    return [Trait(fold_key(name), name, attribute) for name, attribute in HOUSE.of(state).skills.items()]


def traits(state: State) -> list[Trait]:
    return [*TRAITS.values(), *own_skills(state)]


def sheet_fields(state: State) -> tuple[Field, ...]:
    return (*FIELDS[:-1], *map(_skill_field, own_skills(state)), FIELDS[-1])


def new_sheet(state: State, given: Values) -> Values:
    # Counters are stored even at nothing, so that retracting a step can move them by the difference.
    counters = dict.fromkeys(("wounds", "fatigue", "virtue", "corruption"), 0)
    sheet = asdict(HOUSE.of(state).sheet) | counters | given
    most = sheet.get("mana_max", sheet["intelecto"])
    return {"mana": most} | sheet | ({"mana_max": sheet["mana"]} if sheet.get("mana", 0) > most else {})


def full_sheet(who: Combatant) -> Values:
    return (
        DEFAULTS | {"mana": mana(who), "mana_max": mana_max(who), "react": standing_reaction(who)} | who.sheet
    )


def score(who: Combatant, field: str) -> int:
    return int(who.sheet.get(field, DEFAULTS[field]) or 0)


def rank_in(who: Combatant, skill: str) -> Rank:
    return RANKS.get(str(who.sheet.get(skill)), Rank.NONE)


def mana(who: Combatant) -> int:
    return int(who.sheet.get("mana", stated_mana_max(who)))


def stated_mana_max(who: Combatant) -> int:
    return int(who.sheet.get("mana_max", score(who, "intelecto")))


def mana_max(who: Combatant) -> int:
    """A sheet from an older save may hold more Maná than its Intelecto, and state no maximum."""
    return max(stated_mana_max(who), mana(who))


def standing_reaction(who: Combatant) -> str:
    return str(who.sheet.get("react") or ("ask" if who.is_hero else "none"))


def exit_for(who: Combatant) -> str:
    wounds = score(who, "wounds")
    if wounds >= INCAPACITATED:
        return "dead" if wounds >= DEAD else "incapacitated"
    return "exhausted" if score(who, "fatigue") >= EXHAUSTED else ""

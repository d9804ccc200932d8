"""Keeping a sheet's fields in agreement, as it is made and changed."""

from ultenor_tui.api.sheets import USUAL_WEAPON
from ultenor_tui.api.state import Values
from ultenor_tui.systems.cof.sheet.fields import MODIFIERS, SCORES
from ultenor_tui.systems.cof.sheet.sheet import PV, RESERVES, Sheet

_STARRABLE = {each.id: ability for fields in (SCORES, MODIFIERS) for ability, each in fields.items()}


def overlay(creature: Values, typed: Values) -> Values:
    """What is typed also displaces whatever the creature has that would win over it."""
    displaced, health = {MODIFIERS[each].id for each in SCORES if each in typed}, {PV.now.id, PV.limit.id}
    displaced |= health if health & typed.keys() else set()
    displaced |= {USUAL_WEAPON.id} if Sheet.dm.id in typed else set()
    return {key: value for key, value in creature.items() if key not in displaced} | typed


def new_sheet(given: Values) -> Values:
    sheet = Sheet(given | _parted_reduction(given) | _parted_stars(given))
    pv_max = sheet.pv_max or sheet.pv or PV.usual_limit(sheet)
    stored = {PV.now.id: pv_max} | sheet.stored | {PV.limit.id: pv_max}
    return stored | {each.limit.id: each.left(stored) for each in RESERVES if each.missing(stored) < 0}


def consequences(stored: Values, key: str) -> Values:
    """What else must change, now that this field has."""
    for each in RESERVES:
        if key in (each.now.id, each.limit.id):
            if each.missing(stored) >= 0:
                return {}
            return {each.limit.id: stored[key]} if key == each.now.id else {each.now.id: each.most(stored)}
    if key == Sheet.dm.id and key in stored:
        return {USUAL_WEAPON.id: None}
    if key in SCORES and key in stored:
        return _parted_stars(stored) | {MODIFIERS[key].id: None}
    return _parted_reduction(stored) if key == Sheet.rd.id else _parted_stars(stored)


def _parted_stars(stored: Values) -> Values:
    """Abilities typed as `+4*`, as their numbers and `superior`."""
    starred = {key: int(stored[key][:-1]) for key in _STARRABLE if isinstance(stored.get(key), str)}
    superior = {*(Sheet(stored).superior or ()), *map(_STARRABLE.get, starred)}
    return starred | {Sheet.superior.id: [each for each in SCORES if each in superior]} if starred else {}


def _parted_reduction(stored: Values) -> Values:
    """An RD typed as `5/argent`, as its two fields."""
    amount, slash, bypass = str(Sheet(stored).rd).partition("/")
    return {Sheet.rd.id: int(amount), Sheet.rd_bypass.id: bypass} if slash else {}

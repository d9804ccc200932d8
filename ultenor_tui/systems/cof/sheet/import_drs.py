"""Creatures in the JSON of co-drs.org, where every field is a list of `{value}`."""

from ultenor_tui.api.game import Imported
from ultenor_tui.systems.cof.sheet.fields import MODIFIERS
from ultenor_tui.systems.cof.sheet.figures import ENGLISH_ABILITIES
from ultenor_tui.systems.cof.sheet.import_draft import MOST_ATTACKS, Draft
from ultenor_tui.systems.cof.sheet.import_records import Record, at, plain, read_creatures, rows
from ultenor_tui.systems.cof.sheet.import_stat_blocks import take_attacks
from ultenor_tui.systems.cof.sheet.sheet import Sheet

_NUMBERS = {"defense": Sheet.def_, "health_point": Sheet.pv_max, "init": Sheet.init}
_TEXTS = {"description": "Description", "appearance": "Apparence", "comments": "Commentaires"}
_LABELS = {
    "creature_family": "Famille",
    "category": "Catégorie",
    "environment": "Milieu",
    "profile": "Profil",
}


def read_drs(text: str) -> list[Imported] | None:
    return read_creatures(text, _is_creature, _creature)


def _is_creature(record: Record) -> bool:
    return isinstance(record.get("name"), list) and any(key in record for key in (*_NUMBERS, "attacks"))


def _first(record: Record, key: str, part: str = "value") -> object:
    return at(next(iter(rows(record.get(key))), None), part)


def _creature(record: Record) -> Imported:
    draft = Draft(_first(record, "name"))
    for theirs, field in _NUMBERS.items():
        draft.take(field, _first(record, theirs))
    superior = [plain(row.get("value")) for row in rows(record.get("sup_abilities"))]
    for theirs, ours in ENGLISH_ABILITIES.items():
        draft.take(MODIFIERS[ours], _first(record, f"{theirs}_mod"))
        draft.note_if(ours.upper(), _first(record, f"{theirs}_comment"))
        if theirs in superior:
            draft.superior(ours)
    draft.challenge(_first(record, "level"))
    draft.size(_first(record, "size"))
    draft.reduction(_first(record, "dmg_reduction"))
    attacks = rows(_first(record, "attacks", "data"))
    for row in attacks:
        draft.attack_row(
            *map(row.get, ("name", "test", "dm")), reach=row.get("reach"), special=row.get("special")
        )
    if not attacks:
        draft.note_if("Attaques", take_attacks(draft, plain(_first(record, "attacks"))))
    _keep_notes(draft, record)
    return draft.done()


def _keep_notes(draft: Draft, record: Record) -> None:
    """What matters in a fight comes first, in case the notes must be cut."""
    draft.note(special := _first(record, "special_capabilities"))
    for paragraph in special.split("</p>")[:MOST_ATTACKS] if isinstance(special, str) else ():
        draft.titled_capacity(plain(paragraph))
    draft.note(_first(record, "paths"))
    for capacity in rows(record.get("capabilities")):
        limited = " (L)" if plain(capacity.get("is_limited")) == "1" else ""
        draft.note(plain(capacity.get("label")) + limited, capacity.get("description"))
        draft.capacity(capacity.get("label"), capacity.get("description"), bool(limited))
    for key, label in _LABELS.items():
        draft.note_if(label, _first(record, key, "label"))
    for key, label in _TEXTS.items():
        draft.note_if(label, _first(record, key))

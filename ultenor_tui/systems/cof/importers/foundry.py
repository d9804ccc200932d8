"""Foundry VTT actors, in JSON or YAML. Their ability scores and `attacks` are placeholders."""

import re

from ultenor_tui.core.game import Imported
from ultenor_tui.core.state import Value, Values
from ultenor_tui.systems.cof.importers.documents import (
    ENGLISH_ABILITIES,
    at,
    is_json,
    json_records,
    plain,
    rows,
    unwrapped,
    yaml_records,
)
from ultenor_tui.systems.cof.importers.draft import Draft

_YAML_BODY = re.compile(r"^[ -]{0,4}(system|data):[ \t\r]*$", re.MULTILINE)


def read_foundry(text: str) -> list[Imported] | None:
    text = unwrapped(text)
    records = json_records(text) if is_json(text) else yaml_records(text) if _YAML_BODY.search(text) else []
    return [_creature(record) for record in records if _is_actor(_body(record))] or None


def _body(record: Values) -> Value:
    return record.get("system") or record.get("data")


def _is_actor(body: Value) -> bool:
    return any(at(body, *path) for path in (("stats", "str"), ("attributes", "def"), ("nc",)))


def _creature(record: Values) -> Imported:
    draft, body = Draft(record.get("name")), _body(record)
    attributes = at(body, "attributes")
    draft.take("def", at(attributes, "def", "value"))
    draft.take("pv_max", at(attributes, "hp", "max"))
    draft.take("init", at(attributes, "init", "value"))
    draft.reduction(at(attributes, "dr", "value"), at(attributes, "dr", "base", "ignored"))
    for theirs, ours in ENGLISH_ABILITIES.items():
        draft.take(f"mod_{ours}", at(body, "stats", theirs, "mod"))
        if at(body, "stats", theirs, "superior") is True:
            draft.superior(ours)
    draft.challenge(at(body, "nc", "value"))
    draft.take("level", at(body, "level", "value"))
    draft.size(at(body, "details", "size"))
    for weapon in rows(at(body, "weapons")):
        name, score, dm, reach, critical = map(weapon.get, ("name", "mod", "dmg", "range", "critrange"))
        draft.attack(name, score, dm, reach, critical=critical)
    _keep_notes(draft, record, body)
    return draft.done()


def _keep_notes(draft: Draft, record: Values, body: Value) -> None:
    items = [(item.get("name"), plain(at(_body(item), "description"))) for item in rows(record.get("items"))]
    described = {description for _name, description in items}
    listed = [(each.get("name"), plain(each.get("description"))) for each in rows(at(body, "capacities"))]
    for name, description in (*items, *(each for each in listed if each[1] not in described)):
        draft.note(name, description)
    draft.note(at(body, "description"))

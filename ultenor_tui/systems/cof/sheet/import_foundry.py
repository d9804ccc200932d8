"""Foundry VTT actors, in JSON or YAML. Their ability scores and `attacks` are placeholders."""

import re

from ultenor_tui.api.game import Imported
from ultenor_tui.api.words import _
from ultenor_tui.systems.cof.sheet.fields import MODIFIERS, SCORES
from ultenor_tui.systems.cof.sheet.figures import ENGLISH_ABILITIES
from ultenor_tui.systems.cof.sheet.import_draft import Draft
from ultenor_tui.systems.cof.sheet.import_records import Record, at, plain, read_creatures, rows
from ultenor_tui.systems.cof.sheet.sheet import Sheet, modifier_for

_PLACEHOLDER_SCORE = 10
_YAML_BODY = r"(?m)^[ -]{0,4}(system|data):[ \t\r]*$"


def read_foundry(text: str) -> list[Imported] | None:
    return read_creatures(text, _is_actor, _creature, _YAML_BODY)


def _body(record: Record) -> object:
    return record.get("system") or record.get("data")


def _is_actor(record: Record) -> bool:
    return any(at(_body(record), *path) for path in (("stats", "str"), ("attributes", "def"), ("nc",)))


def _creature(record: Record) -> Imported:
    draft, body = Draft(record.get("name")), _body(record)
    attributes = at(body, "attributes")
    draft.take(Sheet.def_, at(attributes, "def", "value"))
    draft.take(Sheet.pv_max, at(attributes, "hp", "max"))
    draft.take(Sheet.init, at(attributes, "init", "value"))
    draft.reduction(at(attributes, "dr", "value"), at(attributes, "dr", "base", "ignored"))
    for theirs, ours in ENGLISH_ABILITIES.items():
        draft.take(MODIFIERS[ours], at(body, "stats", theirs, "mod"))
        if at(body, "stats", theirs, "superior") is True:
            draft.superior(ours)
    _check_modifiers(draft, at(body, "stats"))
    draft.challenge(at(body, "nc", "value"))
    draft.take(Sheet.level, at(body, "level", "value"))
    draft.size(at(body, "details", "size"))
    for weapon in rows(at(body, "weapons")):
        name, score, dm, reach, critical = map(weapon.get, ("name", "mod", "dmg", "range", "critrange"))
        draft.attack_row(name, score, dm, reach=reach, critical=critical)
    _keep_notes(draft, record, body)
    return draft.done()


def _check_modifiers(draft: Draft, stats: object) -> None:
    """Foundry works modifiers out when it shows a sheet, so those in a file may be older than the scores."""
    scores = {ours: _score(at(stats, theirs)) for theirs, ours in ENGLISH_ABILITIES.items()}
    if set(scores.values()) <= {None, _PLACEHOLDER_SCORE}:
        return
    for ability, score in scores.items():
        kept = draft.sheet.get(MODIFIERS[ability].id)
        if score and kept is None:
            draft.take(SCORES[ability], score)
        elif score and kept != (due := modifier_for(score)):
            draft.remark(
                _(
                    "{ability} {score} would give {due}, but the file's modifier is {kept}, which was kept.",
                    ability=ability.upper(),
                    score=score,
                    due=f"{due:+}",
                    kept=f"{kept:+}" if isinstance(kept, int) else kept,
                )
            )


def _score(stat: object) -> int | None:
    """The sum of what was typed in, or else the total that was saved with it."""
    base, racial, bonus, total = (_whole(at(stat, key)) for key in ("base", "racial", "bonus", "value"))
    typed = base and base + racial + bonus
    return (total or typed if typed in (0, _PLACEHOLDER_SCORE) else typed) or None


def _whole(raw: object) -> int:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,2}", text := plain(raw)) else 0


def _keep_notes(draft: Draft, record: Record, body: object) -> None:
    items = [(item.get("name"), plain(at(_body(item), "description"))) for item in rows(record.get("items"))]
    described = {description for _name, description in items}
    listed = [(each.get("name"), plain(each.get("description"))) for each in rows(at(body, "capacities"))]
    for name, description in (*items, *(each for each in listed if each[1] not in described)):
        draft.note(name, description)
    draft.note(at(body, "description"))

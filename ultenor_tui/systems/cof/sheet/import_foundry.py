"""Foundry VTT actors, in JSON or YAML. Their ability scores and `attacks` are placeholders."""

import re

from ultenor_tui.api.game import Imported
from ultenor_tui.api.powers import Power
from ultenor_tui.api.sheets import Field
from ultenor_tui.api.state import Values
from ultenor_tui.api.words import _
from ultenor_tui.systems.cof.sheet.fields import MODIFIERS, SCORES
from ultenor_tui.systems.cof.sheet.figures import ENGLISH_ABILITIES
from ultenor_tui.systems.cof.sheet.import_draft import DAMAGE, Draft
from ultenor_tui.systems.cof.sheet.import_powers import figure
from ultenor_tui.systems.cof.sheet.import_records import Record, at, plain, read_creatures, rows
from ultenor_tui.systems.cof.sheet.sheet import Sheet, modifier_for

_PLACEHOLDER_SCORE = 10
_CREATURES_WEAPON = "encounterWeapon"
_ABILITY = re.compile(rf"\b({'|'.join(ENGLISH_ABILITIES)})\b")
_MODIFIER = re.compile(rf"@stats\.{_ABILITY.pattern}\.mod")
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
    for item in rows(record.get("items")):
        _take_item(draft, item.get("name"), item.get("type"), _body(item))
    owned = {plain(item.get("name")).partition(" (")[0] for item in rows(record.get("items"))}
    for capacity in rows(at(body, "capacities")):
        if plain(capacity.get("name")) not in owned:
            draft.capacity(capacity.get("name"), capacity.get("description"))
    _keep_notes(draft, record, body)
    return draft.done()


def _take_item(draft: Draft, name: object, type_: object, body: object) -> None:
    if not _is_weapon(type_, body):
        is_limited, description = at(body, "limited") is True, at(body, "description")
        draft.capacity(name, description if type_ != "item" else "", is_limited, **_stated(draft, body))
    elif not draft.has_weapon(name):
        weapon = at(body, "weapon") if type_ == _CREATURES_WEAPON else body
        if type_ == _CREATURES_WEAPON:
            score, dice = _whole(at(weapon, "mod")), plain(at(weapon, "dmg"))
        else:
            score = draft.figures.attack_score(_attack_kind(at(body, "skill")) or "melee")
            dice = str(_damage(draft, body) or plain(at(body, "dmgBase")))
        if (bonus := _whole(at(weapon, "dmgBonus"))) and (rolled := DAMAGE.match(dice)):
            dice = f"{rolled[1]}{bonus:+}{dice[rolled.end() :]}"
        score += _whole(at(weapon, "skillBonus"))
        reach = at(weapon, "range") or at(body, "range")
        draft.attack_row(name, f"{score:+}", dice, reach=reach, critical=at(weapon, "critrange"))


def _is_weapon(type_: object, body: object) -> bool:
    return type_ == _CREATURES_WEAPON or at(body, "properties", "weapon") is True


def _stated(draft: Draft, body: object) -> Values:
    """The fields of a power, from those parts of a capacité's form that are ticked."""
    heal, attack, save, ranged, usage = (
        at(body, "properties", part) if at(body, part) is True else None
        for part in ("heal", "attack", "save", "ranged", "limitedUsage")
    )
    kind, radius = _attack_kind(at(attack, "skill")), _figure(draft, Power.size, at(ranged, "radius"))
    ability = _ABILITY.search(plain(at(save, "stat")))
    return {
        "heal": _figure(draft, Power.heal, at(heal, "formula")),
        "damage": _damage(draft, attack),
        "vs": kind and Sheet.def_.id,
        "kind": kind,
        "save": ability and ENGLISH_ABILITIES[ability[1]],
        "dc": _figure(draft, Power.dc, at(save, "difficulty")),
        "range": _figure(draft, Power.range, at(ranged, "range")),
        "area": radius and "circle",
        "size": radius,
        "uses": _figure(draft, Power.uses, at(usage, "maxUse")),
    }


def _attack_kind(skill: object) -> str | None:
    return found[1] if (found := re.search(r"attacks\.(melee|ranged|magic)", plain(skill))) else None


def _damage(draft: Draft, attack: object) -> object:
    base, stat = plain(at(attack, "dmgBase")), plain(at(attack, "dmgStat"))
    return _figure(draft, Power.damage, f"{base}+{stat}" if stat else base) if base.strip("0") else None


def _figure(draft: Draft, field: Field, raw: object) -> object:
    text = _MODIFIER.sub(lambda found: f"Mod. {ENGLISH_ABILITIES[found[1]].upper()}", plain(raw)[:80])
    return figure(draft.figures, field, text.removesuffix("m")) if text else None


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
    items = [(name, description) for name, description in items if description or not draft.has_weapon(name)]
    described = {description for _name, description in items}
    listed = [(each.get("name"), plain(each.get("description"))) for each in rows(at(body, "capacities"))]
    for name, description in (*items, *(each for each in listed if each[1] not in described)):
        draft.note(name, description)
    draft.note(at(body, "description"))

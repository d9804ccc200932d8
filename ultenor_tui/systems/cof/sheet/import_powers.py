"""The figures of a capacité, read from its French description. One that is in doubt makes no power."""

import re
from contextlib import suppress

from ultenor_tui.api.kinds import Malformed
from ultenor_tui.api.powers import Power
from ultenor_tui.api.sheets import SIZE, Field
from ultenor_tui.api.state import Values
from ultenor_tui.systems.cof.sheet.sheet import Sheet

LONGEST_READ = 2000
_RECHARGE_FOR_A_WAIT = 5
"""On a d6 each turn, which comes near the usual wait of 1d4 turns."""
_ABILITY = "FOR|DEX|CON|INT|SAG|CHA"
_FIGURE = r"\[[^\[\]]{1,40}\]|(?<![\w+])(?<!\+ )\d{1,3}(?:d\d{1,3}(?: ?[+-] ?\d{1,3})?)?"
_METRES = r"(\d{1,3}) ?m(?:ètres?)?\b"
_ON_A_TRIGGER = re.compile(
    r"(?i)^(sur|lorsqu\w*|quand|si|s|tant|au premier|à chaque|chaque fois|après|en cas|à sa mort)\b|quiconque"
)
_RECURS = r"(?:par|à chaque|au début de chaque|à la fin de chaque|tous les) "
_DAMAGE = re.compile(rf"({_FIGURE}) ?(?:DM|dégâts)\b(?! (?:suppl|de plus|{_RECURS}(?:tour|round)))")
_HEALING = re.compile(rf"(?i:récupère|soigne|guérit|rend)\w* [^.]{{0,40}}?({_FIGURE}) ?PV\b(?! {_RECURS})")
_SAVE = re.compile(rf"test de ({_ABILITY}) \(?(?:de )?(?:difficulté (?:de )?)?({_FIGURE})")
_HALVED = re.compile(r"divis\w+ (?:les DM )?par (?:2|deux)|moitié")
_ATTACK = re.compile(r"(?i)(?<!pas de test d.)attaque (magique|à distance|au contact)")
_AGAINST_PV = re.compile(r"contre (?:le score de |les |le )PV")
_KINDS = {"magique": "magic", "à distance": "ranged", "au contact": "melee"}
_CONDITION = re.compile(
    r"(?i)\b(?:être|est|sont) (affaibli|aveuglé|étourdi|immobilisé|paralysé|ralenti|renversé)"
)
_ROUNDS = re.compile(rf"(?:pendant|pour|durant) ({_FIGURE}) (?:tour|round)")
_AREAS = (
    ("cone", re.compile(rf"cône de {_METRES}")),
    ("line", re.compile(rf"ligne de {_METRES}")),
    ("circle", re.compile(rf"rayon de {_METRES}(?! de portée)")),
    ("circle", re.compile(rf"{_METRES} de rayon")),
)
_IF_HUGE = re.compile(r"énorme (\d{1,3}) ?[x×m]")
_RANGES = (
    re.compile(rf"(?i)portée (?:de |: )?{_METRES}"),
    re.compile(rf"{_METRES} de portée"),
    re.compile(rf"(?:à moins de |jusqu.à |distance de |(?:magique|distance) \(){_METRES}"),
)
_BY_TOUCH = re.compile(r"\btouch(?:e|ant)\b|au contact")
_ROUND_A_TARGET = re.compile(r"autour d(?:e la|e sa|.une?|u) (?:cible|point)")
_USES = re.compile(r"(?i)(une|deux|trois|[1-9]) fois par (combat|jour)")
_COUNTS = {"une": 1, "deux": 2, "trois": 3}
_WAIT = re.compile(r"attendre 1d4 (?:tour|round)")


def power_in(sheet: Sheet, description: str, given: Values) -> Values | None:
    """`given` are the fields that the file states outright, which win over the words."""
    text = description[:LONGEST_READ]
    given = {key: value for key, value in given.items() if value is not None}
    is_passive = _ON_A_TRIGGER.search(text)
    power = Power({} if is_passive else _told(sheet, text)).but(**given)
    if Power.heal.id in given or (power.heal is not None and power.damage is None):
        power = power.but(damage=None, save=None, effect=None, vs=None, kind=None)
    else:
        is_aimed = power.save or power.vs or Power.damage.id in given or "automatiquement" in text
        power = power.but(heal=None) if is_aimed else Power({})
    if power.damage is None and power.heal is None and not power.effect:
        return None
    power = power.but(
        dc=power.dc if power.save else None,
        saved=power.saved if power.save and power.damage is not None else None,
        rounds=power.rounds if power.effect else None,
        area=power.area if power.size else None,
    )
    return _within_reach(power, text).stored


def figure(sheet: Sheet, field: Field, text: str) -> object:
    """Such as `[2d6 + Mod. de FOR]` or `[(NC+2) x 1d6]`, for this creature. None if it is anything else."""
    text = re.sub(rf"Mod\.? (?:de |d['’])?({_ABILITY})", lambda at: str(sheet.modifier(at[1].lower())), text)
    text = (
        re.sub(r"\bNC\b|\bniveau\b", str(sheet.level), text).strip("[] ").replace(" ", "").replace("+-", "-")
    )
    if times := re.fullmatch(r"\(?(\d{1,2})(?:\+(\d{1,2}))?\)?[x×]?(?:(?<=[x×])1)?(d\d.*)", text):
        text = f"{int(times[1]) + int(times[2] or 0)}{times[3]}"
    if re.fullmatch(r"\d{1,3}([+-]\d{1,3})+", text):
        text = str(sum(map(int, re.findall(r"[+-]?\d+", text))))
    with suppress(Malformed):
        return field.kind.read(text)
    return None


def _within_reach(power: Power, text: str) -> Power:
    """With no range, a power goes as far as its user sees, which is seldom what the words mean."""
    kind, heals = power.stored.get("kind"), power.heal is not None
    if power.is_directed:
        return power.but(range=None)
    if power.range is not None or kind in ("magic", "ranged") or _ROUND_A_TARGET.search(text):
        return power
    if power.area:
        # Its user stands in the middle, and would be the first to be hurt.
        return power.but(range=0, spares="enemies" if heals else "allies")
    return power.but(range=0) if kind == "melee" or (heals and _BY_TOUCH.search(text)) else power


def _told(sheet: Sheet, text: str) -> Values:
    def read(field: Field, pattern: re.Pattern[str], group: int = 1) -> object:
        return figure(sheet, field, found[group]) if (found := pattern.search(text)) else None

    damage, dc = read(Power.damage, _DAMAGE), read(Power.dc, _SAVE, 2)
    save, condition = _SAVE.search(text), _CONDITION.search(text)
    if (_DAMAGE.search(text) and damage is None) or (save and dc is None):
        return {}
    told: Values = {"damage": damage, "heal": read(Power.heal, _HEALING)}
    told["range"] = next(filter(None, (read(Power.range, each) for each in _RANGES)), None)
    blow, attack = _DAMAGE.search(text), _ATTACK.search(text)
    if attack and blow and save and blow.start() < save.start() and not _HALVED.search(text):
        # The test resists only what follows the blow, and a power's would cancel the DM too.
        save = condition = None
    if save:
        told |= {"save": save[1].lower(), "dc": dc, "saved": "half" if _HALVED.search(text) else None}
    if condition:
        told |= {"effect": condition[1].lower(), "rounds": read(Power.rounds, _ROUNDS)}
    if attack:
        defence = Sheet.pv_max if _AGAINST_PV.search(text) else Sheet.def_
        told |= {"vs": defence.id, "kind": _KINDS[attack[1].lower()]}
    if area := next((each for each in _AREAS if each[1].search(text)), None):
        if_huge = read(Power.size, _IF_HUGE) if sheet.stored.get(SIZE.id) == "huge" else None
        told |= {"area": area[0], "size": if_huge or read(Power.size, area[1])}
    if uses := _USES.search(text):
        count = _COUNTS.get(uses[1].lower()) or int(uses[1])
        told |= {"uses": count, "per": "fight" if uses[2].lower() == "combat" else "day"}
    elif _WAIT.search(text):
        told["recharge"] = _RECHARGE_FOR_A_WAIT
    return told

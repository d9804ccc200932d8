"""A creature being read from another program's JSON or YAML, or from a page.

It takes what it can, keeps the rest as notes, and says what it lacked.
"""

import html
import json
import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from ultenor_tui.api.game import Imported
from ultenor_tui.api.kinds import NAME, Malformed
from ultenor_tui.api.sheets import NOTES, SIZE, Field
from ultenor_tui.api.state import Value, Values
from ultenor_tui.api.words import Text, _, fold, fold_key, printable, shorten
from ultenor_tui.systems.cof.sheet.fields import FIELDS, WEAPON_FIELDS
from ultenor_tui.systems.cof.sheet.figures import ABILITIES
from ultenor_tui.systems.cof.sheet.sheet import full_sheet

DAMAGE = re.compile(
    r"\[?((?:\d{0,3}d\d{1,3}|\d{1,3})(?:\s?[+−–-]\s?(?:\d{0,3}d\d{1,3}|\d{1,3})){0,9})(?![\dd]|\s?[x×*]\s?\d)\]?",
    re.IGNORECASE,
)
LONGEST_NOTES = 4000
MOST_ATTACKS = 30
_SHEET = {field.id: field for field in FIELDS}
_WEAPON = {field.id: field for field in WEAPON_FIELDS}
_RANGE = re.compile(r"\(\s*(?:port[ée]e\s*)?(\d{1,4})\s*m(?:ètres)?\s*\)", re.IGNORECASE)
_MISSILE = re.compile(r"\b(arc|arbal[èe]te|fronde|distance)\b", re.IGNORECASE)
_SIZE_CODES = {"short": "small", "sm": "small", "med": "medium", "lg": "large", "grg": "huge"}
_NEXT_REDUCTION = re.compile(r" ?(?:[,;+]|\bet\b|\bou\b) ?(?=(?:RD ?)?\d)", re.IGNORECASE)
_REDUCTION = re.compile(
    r"(?:RD ?)?(?P<amount>\d+)(?: ?(?:/|\(? ?sauf) ?(?P<bypass>[^()]+)\)?"
    r"| ?\((?!contre|vs)(?P<aside>[^()]+)\))?",
    re.IGNORECASE,
)


def creatures_among(
    records: list[Values], is_creature: Callable[[Values], bool], read: Callable[[Values], Imported]
) -> list[Imported] | None:
    """The last of them tells of the records that are something else."""
    creatures = [read(record) for record in records if is_creature(record)]
    if creatures and (others := len(records) - len(creatures)):
        remark = _(
            "Other entries of the file that are no creatures, and were passed over: {count}", count=others
        )
        creatures[-1] = replace(creatures[-1], remarks=(*creatures[-1].remarks, remark))
    return creatures or None


class Draft:
    def __init__(self, name: Value) -> None:
        self.name = plain(name)
        self.sheet: Values = {}
        self._weapons: dict[str, Values] = {}
        self._notes: dict[str, None] = {}
        self._remarks: list[Text] = []

    def take(self, key: str, raw: Value) -> None:
        if (value := self._read(_SHEET[key], raw)) is not None:
            self.sheet[key] = value

    def note(self, label: Value, raw: Value = "") -> None:
        text = " : ".join(filter(None, (plain(label), plain(raw))))
        if text:
            self._notes[text] = None

    def note_if(self, label: str, raw: Value) -> None:
        if plain(raw):
            self.note(label, raw)

    def remark(self, remark: Text) -> None:
        if remark not in self._remarks[-1:]:
            self._remarks.append(remark)

    def superior(self, ability: str) -> None:
        self.sheet["superior"] = list(dict.fromkeys([*self.sheet.get("superior", ()), ability]))

    def challenge(self, raw: Value) -> None:
        text = plain(raw).removesuffix(".0")
        self.take("nc", "1/2" if text in ("0.5", "0,5", "½") else text)
        if text.isdecimal():
            self.take("level", text)

    def size(self, raw: Value) -> None:
        text = plain(raw)
        self.take(SIZE.id, _SIZE_CODES.get(fold_key(text), text))

    def reduction(self, raw: Value, bypass: Value = "") -> None:
        """From such as `5`, `5 / argent` or `10 (sauf feu)`. A sheet holds one, so the first is taken."""
        text = plain(raw)
        first, *others = _NEXT_REDUCTION.split(text)
        found = _REDUCTION.fullmatch(first)
        if not found:
            self._keep_as_note(_SHEET["rd"], text)
            return
        bypass = found["bypass"] or found["aside"] or plain(bypass)
        if found["amount"] != "0":
            self.take("rd", found["amount"])
            self.take("rd_bypass", bypass)
        if others or found["aside"]:
            self.note("RD", text)
            self.remark(
                _(
                    "Of RD “{text}”, only “{taken}” is played. The whole is kept as a note.",
                    text=shorten(text, 80),
                    taken=" / ".join(filter(None, (found["amount"], bypass))),
                )
            )

    def attack_row(
        self,
        name: Value,
        test: Value,
        dm: Value,
        reach: Value = "",
        special: Value = "",
        critical: Value = "",
    ) -> None:
        """A row of a form, which may have been left blank."""
        if plain(name) or plain(dm).strip("0+-– "):
            self.attack(name, test, dm, reach, special, critical)
        elif rest := " ".join(filter(None, (plain(test).lstrip("0+-– "), plain(special)))):
            self.remark(_("An attack with no name and no DM was passed over: {text}", text=shorten(rest)))

    def attack(
        self,
        name: Value,
        test: Value,
        dm: Value,
        reach: Value = "",
        special: Value = "",
        critical: Value = "",
    ) -> None:
        label, test, dm = plain(name), plain(test), plain(dm)
        dice, score = DAMAGE.match(dm), re.match(r"[+−–-]? ?\d{1,2}\b(?!d)", test)
        rest = [test[score.end() if score else 0 :], dm[dice.end() if dice else 0 :], plain(special)]
        extra = " ".join(filter(None, map(str.strip, rest)))
        if not dice and not score:
            if extra or not re.fullmatch(r"(attaques?|attaque\(s\))?:?", fold(label)):
                self.note(label, extra)
                self.remark(
                    _("“{name}” has neither a score nor DM, so it is kept as a note.", name=shorten(label))
                )
            return
        if len(self._weapons) == MOST_ATTACKS:
            self.note(label, f"{test} {dm}")
            self.remark(_("Attacks beyond the first {most} are kept as notes.", most=MOST_ATTACKS))
            return
        stated = _RANGE.search(label)
        values = {
            "attack": score and self._read(_WEAPON["attack"], score[0].replace(" ", "")),
            "dm": dice and self._read(_WEAPON["dm"], dice[1]),
            "range": self._read(_WEAPON["range"], plain(reach) or (stated and stated[1])) or None,
            "critical": self._read(_WEAPON["critical"], plain(critical).split("-")[0].removeprefix("20")),
            "kind": "magic"
            if "attaquemagique" in fold(label)
            else "ranged"
            if _MISSILE.search(label)
            else None,
            "limited": "(L)" in label or None,
            "auto": not score or None,
            "special": shorten(extra, 300) or None,
        }
        label = self._unused_name(" ".join(_RANGE.sub("", label).replace("(L)", "").split()) or "Attaque")
        self._weapons[label] = {key: value for key, value in values.items() if value is not None}
        if not score:
            self.remark(_("“{name}” has no attack score, so it hits with no roll.", name=label))
        if not dice:
            self.remark(_("“{name}” has no DM to roll.", name=label))

    def done(self) -> Imported:
        if not self.name:
            self.remark(_("It has no name."))
        self._say_what_is_missing()
        notes = " · ".join(self._notes)
        if len(notes) > LONGEST_NOTES:
            self.remark(_("Its notes were cut to {most} characters.", most=LONGEST_NOTES))
        self.take(NOTES.id, shorten(notes, LONGEST_NOTES))
        pv = {"pv": self.sheet["pv_max"]} if "pv_max" in self.sheet else {}
        return Imported(self.name or "Créature", self.sheet | pv | self._armament(), tuple(self._remarks))

    def _armament(self) -> Values:
        """Its weapons, led by one that rolls to hit and does damage, and the scores that they imply."""
        if not self._weapons:
            return {}
        whole = {name: each for name, each in self._weapons.items() if "attack" in each and "dm" in each}
        scores: Values = {}
        for each in reversed(whole.values()):
            kind = each.get("kind") or ("ranged" if "range" in each else "melee")
            scores |= {kind: each["attack"]} | ({"dm": each["dm"]} if kind == "melee" else {})
        return scores | {"weapons": self._weapons, "weapon": next(iter(whole or self._weapons))}

    def _say_what_is_missing(self) -> None:
        derived = full_sheet(self.sheet)
        for key, label in (("def", "DEF"), ("pv_max", "PV"), ("init", "Init")):
            if key not in self.sheet:
                self.remark(
                    _(
                        "{field} is missing: {value} stands in until you set it.",
                        field=label,
                        value=derived[key],
                    )
                )
        if absent := [each.upper() for each in ABILITIES if not {each, f"mod_{each}"} & self.sheet.keys()]:
            self.remark(_("Modifiers missing, and counted as +0: {abilities}.", abilities=absent))
        if not self._weapons:
            self.remark(_("It has no attack: a house value of 1d6 stands in."))

    def _read(self, field: Field, raw: Value) -> Value:
        if not (text := plain(raw)):
            return None
        try:
            return field.kind.read(text)
        except Malformed:
            self._keep_as_note(field, text)
            return None

    def _keep_as_note(self, field: Field, text: str) -> None:
        if text:
            self.note(field.label if isinstance(field.label, str) else field.id, text)
            self.remark(
                _(
                    "{field} “{text}” cannot be read, so it is kept as a note.",
                    field=field.label,
                    text=shorten(text),
                )
            )

    def _unused_name(self, label: str) -> str:
        label = name = shorten(label, NAME.longest - 4)
        taken, copies = set(map(fold_key, self._weapons)), 1
        while fold_key(name) in taken:
            copies += 1
            name = f"{label} {copies}"
        return name


DEEPEST = 60
ENGLISH_ABILITIES = {"str": "for", "dex": "dex", "con": "con", "int": "int", "wis": "sag", "cha": "cha"}
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_WRAPPING = re.compile(r"\x1b\[[0-9;]{0,20}m|\ufeff|^```\w*|\A//.*|\A#.*(?=\n[\[{])", re.MULTILINE)
_SPACE = re.compile(r"\s*")


def unwrapped(text: str) -> str:
    """The text without what copying adds: colour codes, hard spaces, a code fence, a comment on top."""
    return _WRAPPING.sub("", text).replace("\xa0", " ")


def is_json(text: str) -> bool:
    return _JSON_START.match(text) is not None


@lru_cache(maxsize=1)
def json_records(text: str) -> list[Values]:
    """The objects in one document, in a list of them, or one to a line."""
    documents, decoder, text, place = [], json.JSONDecoder(strict=False), text.rstrip(), 0
    try:
        while place < len(text):
            gap = _SPACE.match(text, place)
            document, place = decoder.raw_decode(text, gap.end() if gap else place)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise _broken("JSON", error.lineno) from None
    except (RecursionError, ValueError):
        raise _broken("JSON", 1) from None
    return _records(documents)


def yaml_records(text: str) -> list[Values]:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        # The C loader recurses without a limit, so depth is checked first on the flat stream of events.
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST:
                raise _broken("YAML", event.start_mark.line + 1 if event.start_mark else 1)
        return _records(list(yaml.load_all(text, loader)))
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise _broken("YAML", mark.line + 1 if mark else 1) from None


def at(value: Value, *path: str) -> Value:
    """What lies at that path, or None."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def rows(value: Value) -> list[Values]:
    """The objects in a list, which may have been written as an object with numbered keys."""
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value, key=lambda key: str(key).zfill(9))]
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def plain(value: Value) -> str:
    """A number, or text without its HTML, on one line. Anything else is empty."""
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = re.sub(
        r"\x1b\[[0-9;]{0,20}m|<h1>[^<]{0,40}</h1>|</?(?:p|br|li|div|h\d|t[dr])\b[^<>]{0,500}>",
        " ",
        str(value),
    )
    return " ".join(printable(html.unescape(re.sub(r"</?[a-zA-Z][^<>]{0,500}>", "", text))).split())


def _records(documents: list[Value]) -> list[Values]:
    return [record for each in documents for record in rows(each if isinstance(each, list) else [each])]


def _broken(format_: str, line: int) -> Malformed:
    return Malformed(_("The {format} is broken or cut short at line {line}.", format=format_, line=line))

"""A creature being read from another program's JSON or YAML, or from a page.

It takes what it can, keeps the rest as notes, and says what it lacked.
"""

import re

from ultenor_tui.api.game import Imported
from ultenor_tui.api.kinds import NAME, Malformed
from ultenor_tui.api.powers import POWERS
from ultenor_tui.api.sheets import NOTES, SIZE, USUAL_WEAPON, WEAPONS, Field
from ultenor_tui.api.state import Values
from ultenor_tui.api.words import Text, _, fold, fold_key, shorten
from ultenor_tui.systems.cof.sheet.fields import MODIFIERS, WeaponSheet
from ultenor_tui.systems.cof.sheet.figures import ABILITIES
from ultenor_tui.systems.cof.sheet.import_powers import power_in
from ultenor_tui.systems.cof.sheet.import_records import plain
from ultenor_tui.systems.cof.sheet.sheet import Sheet, full_sheet
from ultenor_tui.systems.cof.sheet.upkeep import new_sheet

DAMAGE = re.compile(
    r"\[?((?:\d{0,3}d\d{1,3}|\d{1,3})(?:\s?[+−–-]\s?(?:\d{0,3}d\d{1,3}|\d{1,3})){0,9})(?![\dd]|\s?[x×*]\s?\d)\]?",
    re.IGNORECASE,
)
LONGEST_NOTES = 4000
MOST_ATTACKS = 30
_RANGE = re.compile(r"\(\s*(?:port[ée]e\s*)?(\d{1,4})\s*m(?:ètres)?\s*\)", re.IGNORECASE)
_TITLED = re.compile(r"([^:.]{1,60}):\s*(\S.*)")
_MISSILE = re.compile(r"\b(arc|arbal[èe]te|fronde|distance)\b", re.IGNORECASE)
_SIZE_CODES = {"short": "small", "sm": "small", "med": "medium", "lg": "large", "grg": "huge"}
_NEXT_REDUCTION = re.compile(r" ?(?:[,;+]|\bet\b|\bou\b) ?(?=(?:RD ?)?\d)", re.IGNORECASE)
_REDUCTION = re.compile(
    r"(?:RD ?)?(?P<amount>\d+)(?: ?(?:/|\(? ?sauf) ?(?P<bypass>[^()]+)\)?"
    r"| ?\((?!contre|vs)(?P<aside>[^()]+)\))?",
    re.IGNORECASE,
)


class Draft:
    def __init__(self, name: object) -> None:
        self.name = plain(name)
        self.sheet: Values = {}
        self._weapons: dict[str, WeaponSheet] = {}
        self._powers: dict[str, Values] = {}
        self._unplayed: dict[str, None] = {}
        self._notes: dict[str, None] = {}
        self._remarks: list[Text] = []

    def take(self, field: Field, raw: object) -> None:
        if (value := self._read(field, raw)) is not None:
            self.sheet[field.id] = value

    def note(self, label: object, raw: object = "") -> None:
        text = " : ".join(filter(None, (plain(label), plain(raw))))
        if text:
            self._notes[text] = None

    def note_if(self, label: str, raw: object) -> None:
        if plain(raw):
            self.note(label, raw)

    def remark(self, remark: Text) -> None:
        if remark not in self._remarks[-1:]:
            self._remarks.append(remark)

    def superior(self, ability: str) -> None:
        self.sheet[Sheet.superior.id] = list(dict.fromkeys([*(Sheet(self.sheet).superior or ()), ability]))

    def challenge(self, raw: object) -> None:
        text = plain(raw).removesuffix(".0")
        self.take(Sheet.nc, "1/2" if text in ("0.5", "0,5", "½") else text)
        if text.isdecimal():
            self.take(Sheet.level, text)

    def size(self, raw: object) -> None:
        text = plain(raw)
        self.take(SIZE, _SIZE_CODES.get(fold_key(text), text))

    def reduction(self, raw: object, bypass: object = "") -> None:
        """From such as `5`, `5 / argent` or `10 (sauf feu)`. A sheet holds one, so the first is taken."""
        text = plain(raw)
        first, *others = _NEXT_REDUCTION.split(text)
        found = _REDUCTION.fullmatch(first)
        if not found:
            self._keep_as_note(Sheet.rd, text)
            return
        bypass = found["bypass"] or found["aside"] or plain(bypass)
        if found["amount"] != "0":
            self.take(Sheet.rd, found["amount"])
            self.take(Sheet.rd_bypass, bypass)
        if others or found["aside"]:
            self.note("RD", text)
            shown, taken = shorten(text, 80), " / ".join(filter(None, (found["amount"], bypass)))
            self.remark(
                _(
                    "Of RD “{text}”, only “{taken}” is played. The whole is kept as a note.",
                    text=shown,
                    taken=taken,
                )
            )

    def attack_row(
        self, name: object, test: object, dm: object, *, special: object = "", **more: object
    ) -> None:
        """A row of a form, which may have been left blank."""
        if plain(name) or plain(dm).strip("0+-– "):
            self.attack(name, test, dm, special=special, **more)
        elif rest := " ".join(filter(None, (plain(test).lstrip("0+-– "), plain(special)))):
            self.remark(_("An attack with no name and no DM was passed over: {text}", text=shorten(rest)))

    def attack(
        self,
        name: object,
        test: object,
        dm: object,
        reach: object = "",
        special: object = "",
        critical: object = "",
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
        missile = "ranged" if _MISSILE.search(label) else None
        weapon = WeaponSheet({}).changed(
            attack=score and self._read(WeaponSheet.attack, score[0].replace(" ", "")),
            dm=dice and self._read(WeaponSheet.dm, dice[1]),
            range=self._read(WeaponSheet.range, plain(reach) or (stated and stated[1])) or None,
            critical=self._read(WeaponSheet.critical, plain(critical).split("-")[0].removeprefix("20")),
            kind="magic" if "attaquemagique" in fold(label) else missile,
            limited="(L)" in label or None,
            auto=not score or None,
            special=shorten(extra, 300) or None,
        )
        label = self._unused_name(" ".join(_RANGE.sub("", label).replace("(L)", "").split()) or "Attaque")
        self._weapons[label] = weapon
        if not score:
            self.remark(_("“{name}” has no attack score, so it hits with no roll.", name=label))
        if not dice:
            self.remark(_("“{name}” has no DM to roll.", name=label))

    @property
    def figures(self) -> Sheet:
        """Its sheet so far, for the formulas that name a modifier or the NC."""
        return Sheet(new_sheet(self.sheet))

    def has_weapon(self, name: object) -> bool:
        return fold_key(plain(name)) in map(fold_key, self._weapons)

    def capacity(self, name: object, description: object, is_limited: bool = False, **given: object) -> None:
        """Makes it a power if its figures can be read. The caller keeps its words as a note either way."""
        label = plain(name)
        if is_limited or "(L)" in label:
            given["actions"] = "L"
        label = shorten(label.replace("(L)", "").strip(" :*"), NAME.longest)
        if not fold(label) or fold_key(label) in map(fold_key, self._powers):
            return
        has_room = len(self._powers) < MOST_ATTACKS
        if has_room and (power := power_in(self.figures, plain(description), given)):
            self._powers[label] = power
        else:
            self._unplayed[label] = None

    def titled_capacity(self, text: str) -> None:
        """From such as `Souffle (L) : …`. Any other text is left alone."""
        if found := _TITLED.match(text):
            self.capacity(found[1], found[2])

    def done(self) -> Imported:
        if self._powers:
            news = _("Read as powers, to be checked against the notes: {names}", names=list(self._powers))
            self.remark(news)
        if unplayed := [name for name in self._unplayed if name not in self._powers]:
            self.remark(_("Kept as notes, and not played: {names}", names=unplayed[:MOST_ATTACKS]))
        if not self.name:
            self.remark(_("It has no name."))
        self._say_what_is_missing()
        notes = " · ".join(self._notes)
        if len(notes) > LONGEST_NOTES:
            self.remark(_("Its notes were cut to {most} characters.", most=LONGEST_NOTES))
        self.take(NOTES, shorten(notes, LONGEST_NOTES))
        pv = {Sheet.pv.id: most} if (most := Sheet(self.sheet).pv_max) else {}
        sheet = self.sheet | pv | self._armament() | ({POWERS.id: self._powers} if self._powers else {})
        return Imported(self.name or "Créature", sheet, tuple(self._remarks))

    def _armament(self) -> Values:
        """Its weapons, led by one that rolls to hit and does damage, and the scores that they imply."""
        if not self._weapons:
            return {}
        whole = {name: each for name, each in self._weapons.items() if each.attack is not None and each.dm}
        scores: Values = {}
        for each in reversed(whole.values()):
            kind = each.kind or ("ranged" if each.range else "melee")
            scores |= {kind: each.attack} | ({Sheet.dm.id: each.dm} if kind == "melee" else {})
        weapons = {name: each.stored for name, each in self._weapons.items()}
        return scores | {WEAPONS.id: weapons, USUAL_WEAPON.id: next(iter(whole or self._weapons))}

    def _say_what_is_missing(self) -> None:
        for key, label in ((Sheet.def_.id, "DEF"), (Sheet.pv_max.id, "PV"), (Sheet.init.id, "Init")):
            if key not in self.sheet:
                value = full_sheet(self.sheet)[key]
                self.remark(
                    _("{field} is missing: {value} stands in until you set it.", field=label, value=value)
                )
        if absent := [
            each.upper() for each in ABILITIES if not {each, MODIFIERS[each].id} & self.sheet.keys()
        ]:
            self.remark(_("Modifiers missing, and counted as +0: {abilities}.", abilities=absent))
        if not self._weapons:
            self.remark(_("It has no attack: a house value of 1d6 stands in."))

    def _read(self, field: Field, raw: object) -> object:
        if not (text := plain(raw)):
            return None
        try:
            return field.kind.read(text)
        except Malformed:
            self._keep_as_note(field, text)
            return None

    def _keep_as_note(self, field: Field, text: str) -> None:
        label = field.label
        if text:
            self.note(label if isinstance(label, str) else field.id, text)
            self.remark(
                _(
                    "{field} “{text}” cannot be read, so it is kept as a note.",
                    field=label,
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

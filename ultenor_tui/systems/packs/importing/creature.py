"""One stat block turned into a sheet, with its weapons and its powers."""

import re
from typing import NamedTuple

from ultenor_tui.api.game import Imported
from ultenor_tui.api.kinds import NAME, Malformed
from ultenor_tui.api.powers import POWERS, Power, checked
from ultenor_tui.api.sheets import NOTES, USUAL_WEAPON, WEAPONS
from ultenor_tui.api.state import Values
from ultenor_tui.api.words import Text, _, fold_key, shorten
from ultenor_tui.systems.packs.importing.patterns import without, words
from ultenor_tui.systems.packs.importing.readings import INLINE_SHAPES, PICKED, Read, Readings
from ultenor_tui.systems.packs.rules.attack import FREE
from ultenor_tui.systems.packs.rules.power_fields import OwnFields

_DEEDS = {"damage", "heal", "effect", "attacks"}
_NEEDS = {
    "saved": "damage",
    "type": "damage",
    "spares": "area",
    "rounds": "effect",
    "harm": "effect",
    "save_ends": "effect",
}
"""Words may give the one without the other, and it then means nothing."""
_LONGEST_NOTE = 1000
_MOST_ATTACKS = 12


class Entry(NamedTuple):
    name: str
    """Empty for the text that follows a heading."""
    aside: str
    """What its title has in brackets."""
    lines: list[str]
    heading: str

    @property
    def text(self) -> str:
        title = f"{self.name} ({self.aside})" if self.aside else self.name
        return (f"{title}. " if title else "") + "\n".join(self.lines)


class Draft:
    """Whatever is not understood is kept as notes, and told in `remarks`."""

    def __init__(self, readings: Readings, name: str, opening: list[str], entries: list[Entry]) -> None:
        self.readings, self.layout, self.name = readings, readings.layout, name
        self.remarks: list[Text] = []
        self.sheet: Values = {}
        self.weapons: dict[str, Values] = {}
        self.powers: dict[str, Values] = {}
        self._picked: dict[str, Values] = {}
        self._notes: list[str] = []
        self._unplayed: list[str] = []
        self._by_hand: list[str] = []
        self._shared: list[Values] = []
        """What each of the next powers takes from the entry that introduced them."""
        self._read_opening(opening)
        texts = [(each, readings.reworded(each.text)) for each in entries]
        for entry, text in [(entry, text) for entry, text in texts if not self._read_weapon(entry, text)]:
            self._read_entry(entry, text)

    def imported(self) -> Imported:
        sheet, remarks = dict(self.sheet), list(self.remarks)
        if self.weapons:
            sheet |= {WEAPONS.id: self.weapons, USUAL_WEAPON.id: next(iter(self.weapons))}
        if powers := self.powers | {
            key: each for key, each in self._picked.items() if key not in self.powers
        }:
            sheet[POWERS.id] = dict(sorted(powers.items(), key=lambda each: self._prominence(each[1])))
        if self._notes:
            sheet[NOTES.id] = " · ".join(self._notes)
        if self._unplayed and self.layout.unplayed:
            sheet[self.layout.unplayed] = ", ".join(self._unplayed)
        if names := [*self._unplayed, *self._by_hand]:
            remarks.append(_("Left for you to play: {names}", names=names))
        return Imported(self.name, sheet, tuple(remarks))

    def _read_opening(self, lines: list[str]) -> None:
        texts = list(map(self.readings.reworded, lines))
        self.sheet, rest, _rules = self.readings.read("sheet", "\n".join(texts), self.remarks)
        book = self.readings.game.book
        if book.health and not self.sheet.keys() & {book.health, book.pack.fields[book.health].full}:
            self.remarks.append(
                _(
                    "{field} was not found: the game's default stands in.",
                    field=book.figure_label(book.health),
                )
            )
        left = rest.split("\n")
        for line, unread in zip(lines, left, strict=False):
            if "\0" in unread and self.layout.inline_weapon:
                unread = self._read_inline_weapons(unread)
            if "\0" not in unread:
                self._notes.append(line)
            elif pieces := [
                each.strip(" ,;.") for each in unread.split("\0") if re.search(r"[^\W\d]{3}", each)
            ]:
                self._notes.append(", ".join(pieces))
        if self._notes:
            self.remarks.append(
                _("Kept as notes: {texts}", texts=[shorten(each, 24) for each in self._notes])
            )

    def _read_inline_weapons(self, line: str) -> str:
        for found in list(self.readings.pattern(self.layout.inline_weapon, INLINE_SHAPES).all_in(line)):
            name, text = found.values.get("name", ""), found.values.get("text", "")
            read = self.readings.read("weapon", f"{text}\n{name}", self.remarks)
            if name and self._is_weapon(read):
                self.weapons[self._unused(name[0].upper() + name[1:], self.weapons)] = read.values
                if not re.search(r"\w", read.rest.partition("\n")[0]):
                    line = without(line, found)
        return line

    def _is_weapon(self, read: Read) -> bool:
        return bool(read.rules) and read.rules[0] is self.readings.rules("weapon")[0]

    def _read_weapon(self, entry: Entry, text: str) -> bool:
        remarks: list[Text] = []
        read = self.readings.read("weapon", text, remarks)
        if not (entry.name and self._is_weapon(read)):
            return False
        self.remarks += remarks
        name = self._unused(entry.name, self.weapons)
        self.weapons[name] = weapon = read.values
        after = read.rest.rpartition("\0")[2]
        values = self.readings.read("power", after, self.remarks).values
        if self.layout.rider and values.keys() & {"save", "effect"}:
            values = {key: each for key, each in values.items() if key not in ("range", "area", "size")}
            weapon[self.layout.rider] = self._add_power(f"{name}+", values | {"actions": FREE}, entry)
        elif re.search(r"\w", after):
            self._unplayed.append(name)
            self._notes.append(" ".join(entry.text.split()))
        if usual := self._usual_values(entry):
            self._add_power(name, usual | {OwnFields.attacks.id: [name]}, entry)
        return True

    def _usual_values(self, entry: Entry) -> Values:
        return self.readings.power.given(self.layout.headings.get(entry.heading, {}))

    def _read_entry(self, entry: Entry, text: str) -> None:
        if self._read_trait(text):
            return
        if not entry.name:
            self._notes.append(note := " ".join(entry.text.split()))
            self.remarks.append(_("Kept as notes: {texts}", texts=[shorten(note)]))
            return
        usual, read = self._usual_values(entry), self.readings.read("power", text, self.remarks)
        if heads := max((each.heads for each in read.rules), default=0):
            self._shared = [read.values | usual] * heads
            return
        values = read.values if "save" in read.values else self._strikes(entry, text) | read.values
        is_action = bool(entry.heading) and usual.get("actions") != FREE
        if not (is_action or values.keys() & {"dc", "uses", "recharge"}):
            self._unplayed.append(entry.name)
            self._notes.append(" ".join(entry.text.split()))
            return
        values = usual | values if is_action else values | {"actions": FREE}
        name = self._add_power(entry.name, values | (self._shared.pop() if self._shared else {}), entry)
        self._shared = [usual | {OwnFields.shares.id: name}] * len(self._shared)
        if not self.powers.get(name, {}).keys() & {*_DEEDS, OwnFields.answers.id}:
            self._by_hand.append(name)

    def _read_trait(self, text: str) -> bool:
        """Line by line, since each line of a list of spells has its own uses."""
        is_read = False
        for line in text.split("\n"):
            values = self.readings.read("traits", line, self.remarks).values
            spent = {key: values.pop(key) for key in (Power.uses.id, Power.cost.id) if key in values}
            is_read = is_read or bool(values)
            for name in values.pop(PICKED, ()):
                self._pick(re.sub(r"\(.*|.*\)", "", name).strip(), spent)
            self.sheet |= {key: each for key, each in values.items() if key not in self.sheet}
        return is_read

    def _pick(self, name: str, spent: Values) -> None:
        """`Zanor's fireball` is `Fireball`."""
        ready = self.readings.game.powers.ready_made()
        keys = (fold_key(name), fold_key(name.partition("'s ")[2]))
        if known := next(
            (self.readings.ready_names[key] for key in keys if key in self.readings.ready_names), None
        ):
            power = Power(ready[known], known).but(**{key: each or None for key, each in spent.items()})
            self._picked[known] = checked(self.readings.game.powers, self.readings.state, power).stored
        elif name:
            self._unplayed.append(name)

    def _strikes(self, entry: Entry, text: str) -> Values:
        """The weapons that it names, each as often as the count before it, or else the power named."""
        layout, pattern = self.layout, self.readings.pattern
        if not (layout.strikes and (found := pattern(layout.strikes).search(text, len(entry.name)))):
            return {}
        clause = text[found.spans[-1][1] :].partition(".")[0].lower()
        if layout.instead and (other := pattern(layout.instead).search(clause)):
            clause = clause[: other.spans[0][0]]
        counts = {word.lower(): count for word, count in layout.counts.items()}
        stems = {name.lower().removesuffix("s"): name for name in self.weapons}
        attacks, numbers, count = list[str](), list[int](), 1
        for word in re.findall(words([*counts, *stems, *(f"{each}s" for each in stems)]), clause):
            if word in counts:
                numbers.append(count := counts[word])
            else:
                attacks += [stems.get(word) or stems[word[:-1]]] * count
                count = 1
        if numbers and numbers[0] > max(1, len(attacks)) and self.weapons:
            filler = next((each for each in self.weapons if each not in attacks), next(iter(self.weapons)))
            attacks = [filler] * (numbers[0] - len(attacks)) + attacks
        if attacks:
            return {OwnFields.attacks.id: attacks[:_MOST_ATTACKS]}
        named = next((each for name, each in self.powers.items() if name.lower() in clause), {})
        return {key: each for key, each in named.items() if key not in ("uses", "left", "recharge", "notes")}

    def _add_power(self, name: str, values: Values, entry: Entry) -> str:
        name = self._unused(name, self.powers)
        is_lasting = values.keys() >= {"save", "rounds"} or "change" in values
        if is_lasting and not values.keys() & _DEEDS:
            values = values | {"effect": entry.name}
        if "range" in values or values.get("area") != "circle":
            values = {key: each for key, each in values.items() if key != OwnFields.around.id}
        if Power(values).is_directed:
            values = Power(values).but(range=None).stored
        values = {key: each for key, each in values.items() if _NEEDS.get(key, key) in values}
        values.setdefault(Power.notes.id, shorten(" ".join(" ".join(entry.lines).split()), _LONGEST_NOTE))
        try:
            self.powers[name] = checked(
                self.readings.game.powers, self.readings.state, Power(values, name)
            ).stored
        except Malformed as fault:
            self.remarks.append(fault.reason)
            self._notes.append(" ".join(entry.text.split()))
        return name

    def _unused(self, name: str, among: Values) -> str:
        name, taken = shorten(name, NAME.longest - 4), set(map(fold_key, among))
        others = (f"{name} {number}" for number in range(2, len(taken) + 2))
        return next(each for each in (name, *others) if fold_key(each) not in taken)

    def _prominence(self, power: Values) -> tuple[bool, ...]:
        """A digit picks one of the first nine, so those that are offered, or roll nothing, go last."""
        kind = self.readings.game.book.pack.actions.get(power.get("actions", ""))
        is_offered = OwnFields.answers.id in power or bool(kind and kind.between_turns)
        rolls = power.keys() & {"damage", "heal", "save", "attacks", "change"}
        return is_offered, power.get("actions") == FREE, not rolls

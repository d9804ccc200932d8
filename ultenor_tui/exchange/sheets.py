"""A game's sheets as sections of keys and values: read with tolerance, and written to read back the same."""

from collections.abc import Callable, Iterable
from functools import cached_property

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.powers.supplies import MOST_ON_A_SHEET, TOO_MANY
from ultenor_tui.core.rules.powers.writing import checked
from ultenor_tui.core.state.state import State, Value, Values
from ultenor_tui.core.text.language import LANGUAGES, Translator, match_language
from ultenor_tui.core.text.spelling import fold_key, shorten
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.fields import GENDER, NOTES, XP, Field
from ultenor_tui.core.values.kinds import NAME, Whole, Wording
from ultenor_tui.core.values.power import ITEMS, MOST_ITEMS, POWERS, Power
from ultenor_tui.exchange.keys_and_values import (
    as_list,
    as_text,
    key_for,
    put_once,
    read_cell,
    require_section,
    split_keys,
    unknown_key,
    within,
)
from ultenor_tui.exchange.powers import named_powers, sets_a_field

WEAPON_KEYS = ("weapon", "weapons")
POWER_KEYS = (POWERS.id, ITEMS.id)
_COUNT = Field("count", _("How many"), Whole(0, MOST_ITEMS))


def means_something_else(field: Field, raw: Value) -> bool:
    """`Genre` also heads kinds of creature, and people describe a gender or XP in their own words."""
    text = _any_text(raw)
    return field in (GENDER, XP) and any(map(str.isalnum, text)) and not field.kind.fits(text)


class FieldsByName:
    """Declared fields by every name: ids, aliases, and labels as any language shows them."""

    def __init__(self, game: Game, fields: Iterable[Field]) -> None:
        self._game = game
        self.by_id = {field.id: field for field in fields}
        self._by_name: dict[str, Field] = {}
        for field in reversed(self.by_id.values()):
            self._by_name |= {fold_key(name): field for name in field.names}
        self._by_name |= {fold_key(field.id): field for field in self.by_id.values()}

    def find(self, name: str) -> Field | None:
        return self._by_name.get(fold_key(name)) or self._by_label.get(fold_key(name))

    def has_in_english(self, name: str) -> bool:
        """Unlike a `find` that fails, it reads no catalogue."""
        return fold_key(name) in self._by_name or fold_key(name) in self._english_labels

    def abbreviated(self, name: str) -> Field | None:
        """The only one that starts so."""
        key = fold_key(name).rstrip(".")
        starting = {field.id for spelling, field in self._by_name.items() if spelling.startswith(key)}
        return self.by_id[starting.pop()] if len(key) >= 3 and len(starting) == 1 else None

    def read(self, section: Value, strays: Values | None = None, language: str = "en") -> Values:
        """Unknown keys go into `strays`, or are refused if there is none."""
        values: Values = {}
        for key, raw in self._flattened(section):
            field = self.find(key)
            if field and (strays is None or not means_something_else(field, raw)):
                with within(key):
                    put_once(values, field.id, read_cell(field.kind, raw, language))
            elif strays is None:
                raise unknown_key(key, self.by_id)
            else:
                strays[key] = raw
        return {key: value for key, value in values.items() if value is not None}

    def write(self, values: Values) -> Values:
        """In the order declared. What is not declared stays as it is."""
        known = {id_: _plain(field, values[id_]) for id_, field in self.by_id.items() if id_ in values}
        written = known | {key: value for key, value in values.items() if key not in known}
        return {key: value for key, value in written.items() if value not in (None, "")}

    def _flattened(self, section: Value) -> Iterable[tuple[str, Value]]:
        """Fields may be sorted under headings of the writer's own, such as `[skills]`."""
        for key, raw in require_section(section).items():
            is_heading = isinstance(raw, dict) and not all(map(match_language, raw)) and not self.find(key)
            yield from raw.items() if is_heading else [(key, raw)]

    @cached_property
    def _english_labels(self) -> set[str]:
        english = Translator()
        return {fold_key(english(field.label)) for field in self.by_id.values()}

    @cached_property
    def _by_label(self) -> dict[str, Field]:
        folders = [self._game.locales] if self._game.locales else []
        translators = [Translator(language, folders) for language in LANGUAGES]
        fields = list(reversed(self.by_id.values()))
        return {fold_key(translate(field.label)): field for translate in translators for field in fields}


class Sheets:
    def __init__(self, game: Game, state: State, language: str = "en") -> None:
        self.game, self.state, self._language = game, state, language
        declared = (field for field in game.sheet_fields(state) if field.id not in WEAPON_KEYS)
        self.fields = FieldsByName(game, declared)
        self.weapon_fields = FieldsByName(game, game.weapon_fields)
        self._known_weapons = {fold_key(name): values for name, values in game.known_weapons(state).items()}

    @cached_property
    def power_fields(self) -> dict[str, FieldsByName]:
        """Those of `powers` and those of `items`, unless a plug-in has a field of its own by that name."""
        fields = self.game.powers.fields(self.state)
        shelves = {POWERS.id: fields, ITEMS.id: (_COUNT, *fields)}
        return {key: FieldsByName(self.game, shelves[key]) for key in shelves if key not in self.fields.by_id}

    def shelf_for(self, key: str) -> str | None:
        """`powers` or `items`, if that is what the key means."""
        shelf = key_for(key)
        if shelf not in POWER_KEYS or shelf not in self.power_fields:
            return None
        is_a_field = self.fields.has_in_english(key) if key == shelf else self.fields.find(key)
        return None if is_a_field else shelf

    def is_prose(self, shelf: str, raw: Value) -> bool:
        """Whether what stands under `powers` or `items` only tells of them."""
        find = self.power_fields[shelf].find
        return all(
            not isinstance(each, dict) and not sets_a_field(as_text(each), find) for each in as_list(raw)
        )

    def read(self, section: Value, strays: Values | None = None) -> Values:
        """The sheet. A weapon that the game knows needs only its name."""
        sheet = self.read_as_given(section, strays)
        sheet |= self.with_powers({}, sheet)
        return self.with_weapons({}, sheet) | {k: v for k, v in sheet.items() if k not in WEAPON_KEYS}

    def read_as_given(self, section: Value, strays: Values | None = None) -> Values:
        arms, rest = split_keys(section, *WEAPON_KEYS)
        shelves: Values = {}
        for key, raw in list(rest.items()):
            if (shelf := self.shelf_for(key)) and (strays is None or not self.is_prose(shelf, raw)):
                with within(key):
                    self.read_powers(shelf, rest.pop(key), shelves)
        sheet = self.fields.read(rest, strays, self._language) | shelves
        weapons: Values = {}
        sections = [arms.get("weapons")]
        if isinstance(arms.get("weapon"), (dict, list)):
            sections.append(arms.pop("weapon"))
        for name, values in (weapon for section in sections for weapon in _named_weapons(section)):
            with within("weapons", shorten(name)):
                unknown: Values = {}
                given = self.weapon_fields.read(values, None if strays is None else unknown, self._language)
                put_once(weapons, NAME.read(name), given)
            if strays is not None:
                strays |= {f"{name} {key}": raw for key, raw in unknown.items()}
        with within("weapon"):
            usual = read_cell(NAME, arms.get("weapon"))
        return sheet | ({"weapons": weapons} if weapons else {}) | ({"weapon": usual} if usual else {})

    def read_powers(self, shelf: str, raw: Value, sheet: Values) -> None:
        """Adds them to the sheet as they are given. `with_powers` checks each as a whole."""
        # Lines start from a ready-made power, as `power` does. Tables are what the app writes, and are whole.
        are_lines = isinstance(raw, list) and all(isinstance(each, str) for each in raw)
        known = self.game.powers.ready_made() if are_lines and shelf != ITEMS.id else {}
        models = {fold_key(name): values for name, values in known.items()}
        for name, values in named_powers(raw, self._language):
            if not name:
                raise Malformed(_("The name is missing."))
            with within(shorten(name)):
                given = self.power_fields[shelf].read(_counted(values), None, self._language)
                put_once(sheet.setdefault(shelf, {}), NAME.read(name), models.get(fold_key(name), {}) | given)
            if len(sheet[shelf]) > MOST_ON_A_SHEET:
                raise Malformed(TOO_MANY)

    def with_powers(self, base: Values, given: Values) -> Values:
        """The powers and items of `base`, once those given are added to its own or change them."""
        if not any(key in given for key in POWER_KEYS):
            return {}
        shelves = {shelf: dict(base.get(shelf, {})) for shelf in self.power_fields}
        for shelf, held in shelves.items():
            for name, values in given.get(shelf, {}).items():
                name = next((own for own in base.get(shelf, ()) if fold_key(own) == fold_key(name)), name)
                power = Power(held.get(name, {}), name, shelf == ITEMS.id).but(left=None).but(**values)
                held[name] = checked(self.game.powers, self.state, power).stored
            if len(held) > MOST_ON_A_SHEET:
                raise Malformed(TOO_MANY)
        names: set[str] = set()
        for name in (name for held in shelves.values() for name in held):
            if fold_key(name) in names:
                raise Malformed(_("“{name}” is given twice.", name=name))
            names.add(fold_key(name))
        return {shelf: held for shelf, held in shelves.items() if held}

    def with_weapons(self, base: Values, given: Values) -> Values:
        """The weapon fields of `base`, once the weapons given are added to its own or change them."""
        weapons: Values = dict(base.get("weapons", {}))
        usual = given.get("weapon") or next(iter(given.get("weapons", ())), None)
        if usual is None:
            return {}
        for name, values in (*given.get("weapons", {}).items(), (usual, {})):
            name = next((own for own in weapons if fold_key(own) == fold_key(name)), name)
            weapons[name] = weapons.get(name, self._known_weapons.get(fold_key(name), {})) | values
        return {"weapons": weapons, "weapon": name}

    def write(self, sheet: Values) -> Values:
        """The usual weapon comes first, which is all that marks it."""
        section = self.fields.write({key: value for key, value in sheet.items() if key not in WEAPON_KEYS})
        powers = self._each_power(sheet, self._written_power)
        section = {key: value for key, value in section.items() if key not in powers}
        own = sheet.get("weapons") or {}
        names = dict.fromkeys(filter(None, (sheet.get("weapon"), *own)))
        weapons = {name: self.weapon_fields.write(own.get(name, {})) for name in names}
        return section | ({"weapons": weapons} if weapons else {}) | powers

    def with_notes(self, sheet: Values, strays: Values) -> Values:
        """The sheet with these added to its notes, as far as there is room."""
        field = self.fields.by_id.get(NOTES.id)
        added = [f"{key}: {text}" for key, raw in strays.items() if (text := _any_text(raw))]
        if not added or field is None:
            return sheet
        room = field.kind.longest if isinstance(field.kind, Wording) else 4000
        notes = shorten(" · ".join(filter(None, (sheet.get(field.id), *added))), room)
        return sheet | {field.id: read_cell(field.kind, notes)}

    def rested(self, sheet: Values) -> Values:
        """Without its wounds and all else that play has done to it."""
        passing = {id_ for id_, field in self.fields.by_id.items() if field.passing}
        refilled = self._each_power(sheet, lambda shelf, power: power.but(left=power.uses).stored)
        return {key: value for key, value in sheet.items() if key not in passing} | refilled

    def _written_power(self, shelf: str, power: Power) -> Values:
        return self.power_fields[shelf].write(
            power.but(left=None).stored if power.left == power.uses else power.stored
        )

    def _each_power(self, sheet: Values, change: Callable[[str, Power], Values]) -> Values:
        return {
            shelf: {name: change(shelf, Power(values, name)) for name, values in sheet[shelf].items()}
            for shelf in POWER_KEYS
            if sheet.get(shelf) and shelf in self.power_fields
        }


def _counted(values: Value) -> Values:
    """`count` may be spelled as it is for a combatant."""
    own, rest = split_keys(values, "count")
    return own | rest


def _named_weapons(weapons: Value) -> Iterable[tuple[str, Value]]:
    """From `[weapons.NAME]` tables, or from a list of names or of tables that each have a name."""
    if isinstance(weapons, dict) and all(isinstance(values, dict) for values in weapons.values()):
        yield from weapons.items()
        return
    for weapon in as_list(weapons):
        own, values = split_keys(weapon, "name") if isinstance(weapon, dict) else ({"name": weapon}, {})
        if "name" not in own:
            raise Malformed(_("A weapon has no name."))
        yield as_text(own["name"]), values


def _plain(field: Field, value: Value) -> Value:
    """A number or a truth value where it reads back as itself, and otherwise the text that does."""
    if value is None:
        return None
    text = field.kind.write(value)
    return value if isinstance(value, bool) or (isinstance(value, int) and text == str(value)) else text


def _any_text(raw: Value) -> str:
    if isinstance(raw, dict):
        return ", ".join(f"{key} {_any_text(value)}" for key, value in raw.items())
    return ", ".join(map(_any_text, raw)) if isinstance(raw, list) else as_text(raw)

"""Where a roster's headings are, and what each column holds, going by its heading."""

import re
from itertools import takewhile
from typing import Literal, NamedTuple

from ultenor_tui.core.text.aliases import aliases
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import NAME, OneOf, Wording
from ultenor_tui.exchange.keys_and_values import key_for
from ultenor_tui.exchange.rosters.grids import Row, first_rows, separators_of
from ultenor_tui.exchange.sheets import Sheets, means_something_else

_NAME_HEADINGS = aliases("heading", "creature", "creature", "monster", "character", "npc")
_UNITS = ("cm", "m", "mm", "ft", "in", "kg", "g", "lb", "lbs")
_ASIDE = re.compile(r"(.+?)\s*[(\[]([^()\[\]]*)[)\]]")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_LINKS = ("de", "da", "do", "l", "of")


class Column(NamedTuple):
    heading: str
    holds: Literal["name", "side", "field", "weapon", "weapon field", "powers", "unknown"]
    field: Field | None = None
    weapon: int = 0
    unit: str = ""
    guessed: bool = False
    shelf: str = ""
    """Whether a column of powers holds `powers` or `items`."""
    weapon_name: str = ""
    """That which a heading such as `Attack 1 damage` gives to a weapon, where no column names it."""

    @property
    def identity(self) -> object:
        return self.holds, self.field and self.field.id, self.weapon


def columns_of(sheets: Sheets, headings: list[str]) -> list[Column]:
    columns = [_column(sheets, heading) for heading in headings]
    if not any(column.holds == "name" for column in columns):
        for place, column in enumerate(columns):
            if _stands_for_name(column.heading):
                columns[place] = Column(column.heading, "name")
                break
    arms = [each for each in columns if each.weapon == 1]
    if arms and all(each.heading != weapon_heading(1, each.field) for each in arms):
        taken = {each.identity for each in arms}
        columns = [_beside_a_weapon(sheets, each, taken) for each in columns]
    columns = [
        each if _has_its_weapon(columns, n) else unarmed(sheets, each) for n, each in enumerate(columns)
    ]
    # A guess gives way to a column that says outright what it is.
    sure = {column.identity for column in columns if not column.guessed}
    return [Column(c.heading, "unknown") if c.guessed and c.identity in sure else c for c in columns]


def as_meant(sheets: Sheets, columns: list[Column], rows: list[list[str]]) -> list[Column]:
    """A column's cells may show that it holds something else than its heading names."""
    columns = [
        unarmed(sheets, each) if _is_no_choice(each, [row[n] for row in rows if n < len(row)]) else each
        for n, each in enumerate(columns)
    ]
    columns = [
        Column(each.heading, "unknown")
        if each.field and any(means_something_else(each.field, row[n]) for row in rows if n < len(row))
        else each
        for n, each in enumerate(columns)
    ]
    columns = [
        Column(each.heading, "unknown")
        if each.shelf and sheets.is_prose(each.shelf, [row[n] for row in rows if n < len(row)])
        else each
        for n, each in enumerate(columns)
    ]
    places = {each.field.id: n for n, each in enumerate(columns) if each.field and not each.weapon}
    cells = {id_: [row[place] for row in rows if place < len(row)] for id_, place in places.items()}
    meant = {places[id_]: sheets.fields.by_id[to] for id_, to in sheets.game.meant_fields(cells).items()}
    return [
        each._replace(field=meant[n], guessed=True) if n in meant else each for n, each in enumerate(columns)
    ]


def unarmed(sheets: Sheets, column: Column) -> Column:
    """What a weapon's column holds where there is no weapon: the sheet's field of that name, or a note."""
    own = _column(sheets, column.heading)
    return own if own.holds == "field" else Column(column.heading, "unknown")


def weapon_heading(number: int, field: Field | None = None) -> str:
    return f"weapon {number} {field.id}" if field else f"weapon {number}"


def _beside_a_weapon(sheets: Sheets, column: Column, taken: set[object]) -> Column:
    """A heading such as `DM` that sheets and weapons share is the weapon's, unless that has its own."""
    armed = _weapon_column(sheets, column.heading, column.heading) if column.holds == "field" else None
    return armed if armed and armed.identity not in taken else column


def _has_its_weapon(columns: list[Column], place: int) -> bool:
    """Words such as `Traits` could be about the creature, so they must follow their weapon closely."""
    column = columns[place]
    if column.holds != "weapon field" or column.weapon_name:
        return True
    if column.field and isinstance(column.field.kind, Wording) and not _names_a_weapon(column.heading):
        columns = list(takewhile(lambda each: each.weapon, reversed(columns[:place])))
    return any(each.holds == "weapon" and each.weapon == column.weapon for each in columns)


def _is_no_choice(column: Column, cells: list[str]) -> bool:
    """As when `Type` holds kinds of creature, and not one kind of attack."""
    kind = column.field.kind if column.field and column.weapon else None
    if not isinstance(kind, OneOf) or _names_a_weapon(column.heading):
        return False
    words = [cell for cell in cells if any(map(str.isalpha, cell))]
    return 2 * sum(map(kind.fits, words)) < len(words)


def _names_a_weapon(heading: str) -> bool:
    return any(word.isdecimal() or key_for(word) in ("weapon", "weapons") for word in _WORD.findall(heading))


def _stands_for_name(heading: str) -> bool:
    words = [fold_key(word) for word in _WORD.findall(heading)]
    others = [word for word in words if key_for(word) != "name" and word not in (*_LINKS, "du", "la")]
    return len(others) == 1 and others[0].removesuffix("s") in _NAME_HEADINGS


def _column(sheets: Sheets, heading: str) -> Column:
    bare, unit = heading.strip(" :*.#"), ""
    if not bare or len(bare) > 80:
        return Column(heading, "unknown")
    if not sheets.fields.find(bare) and (found := _ASIDE.fullmatch(bare)):
        bare, unit = found[1], found[2].strip().lower() if found[2].strip().lower() in _UNITS else ""
    if key_for(bare) == "name":
        return Column(heading, "name")
    if key_for(bare) == "side":
        return Column(heading, "side")
    if field := sheets.fields.find(bare):
        return Column(heading, "field", field, unit=unit)
    if shelf := sheets.shelf_for(bare.rstrip("0123456789 ")):
        return Column(heading, "powers", shelf=shelf)
    if column := _weapon_column(sheets, heading, bare):
        return column._replace(unit=unit)
    if field := sheets.fields.abbreviated(bare):
        return Column(heading, "field", field, unit=unit, guessed=True)
    return Column(heading, "unknown")


def _weapon_column(sheets: Sheets, heading: str, bare: str) -> Column | None:
    """Such as `Arma`, `Dano`, `weapon 2`, `Dano 2` or `dano da arma 2`."""
    words = _WORD.findall(bare)
    numbers = [int(word) for word in words if word.isdecimal()]
    rest = [word for word in words if not word.isdecimal() and key_for(word) not in ("weapon", "weapons")]
    if len(numbers) > 1 or len(numbers) == len(words):
        return None
    number = numbers[0] if numbers else 1
    named = [word for word in rest if fold_key(word) not in _LINKS]
    if not rest or (
        len(named) == 1 and key_for(named[0]) == "name" and len(rest) + len(numbers) < len(words)
    ):
        return Column(heading, "weapon", weapon=number)
    field = sheets.weapon_fields.find("".join(rest)) or sheets.weapon_fields.find("".join(named))
    if field:
        return Column(heading, "weapon field", field, number)
    if len(words) == 3 and words[1].isdecimal() and (field := sheets.weapon_fields.find(words[2])):
        return Column(heading, "weapon field", field, number, weapon_name=f"{words[0]} {number}")
    return None


HEADER_WITHIN = 30
"""Rows that are not blank."""
_ROWS_JUDGED = 1000
_NO_NAME = re.compile(r"[;\t|]|[.!?:]$|[+−-][0-9]|[0-9]d[0-9]|[0-9] .*[0-9]")


class Layout(NamedTuple):
    understood: int
    """How many of the headings are."""
    rows_agree: bool
    width: int
    place: int
    separator: str = ""

    @property
    def fit(self) -> tuple[int, bool, int]:
        return self.understood, self.rows_agree, self.width


def text_layout(sheets: Sheets, text: str) -> Layout | None:
    """With the separator that fits best. None if no row looks like headings."""
    layouts = [
        layout._replace(separator=separator)
        for separator in separators_of(text)
        if (layout := layout_of(sheets, first_rows(text, separator, _ROWS_JUDGED)))
    ]
    return max(layouts, key=lambda each: each.fit, default=None)


def layout_of(sheets: Sheets, rows: list[Row]) -> Layout | None:
    layouts = []
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        holds = [column.holds for column in columns_of(sheets, row.cells)]
        if "name" in holds:
            understood, under = len(holds) - holds.count("unknown"), rows[place + 1 : _ROWS_JUDGED]
            # A lone heading such as “creature” turns up in prose too, so the names must look like names.
            names = holds.index("name") if understood == 1 else None
            agreeing = sum(_agrees(each.cells, len(holds), names) for each in under)
            layouts.append(Layout(understood, 0 < len(under) <= 2 * agreeing, len(holds), place))
    return max(layouts, key=lambda each: each.fit, default=None)


def _agrees(cells: list[str], width: int, names: int | None) -> bool:
    if not min(2, width) <= len(cells) <= width:
        return False
    return names is None or (
        names < len(cells) and len(cells[names]) <= NAME.longest and not _NO_NAME.search(cells[names])
    )

"""What the library shows of the item that is lit: a stat block, or who and what is in an encounter."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.powers.writing import described
from ultenor_tui.core.state.state import State, Value, Values
from ultenor_tui.core.table.terrain import Table
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.values.fields import NOTES, Field
from ultenor_tui.core.values.power import ITEMS, Power
from ultenor_tui.exchange.library.catalogue import Catalogue, Item
from ultenor_tui.exchange.library.creature import Creature
from ultenor_tui.exchange.library.creatures import Library
from ultenor_tui.exchange.prepared import Prepared, read_prepared
from ultenor_tui.ui.table.camera import Camera
from ultenor_tui.ui.table.picture import Picture
from ultenor_tui.ui.text.lines import Line, flowed, wrapped
from ultenor_tui.ui.text.voice import Voice

_LEAST_MAP_ROWS = 5
_INDENT = 2
_MOST_DEFAULTS = 10
"""In one section. A longer list of them would push the weapons out of sight."""


def details(
    voice: Voice, catalogue: Catalogue, item: Item, width: int, height: int
) -> tuple[Words, Words, list[Line]]:
    """A title, a note beside it, and the lines beneath."""
    try:
        if item.is_creature:
            return (
                item.name,
                item.description,
                stat_block(voice, catalogue.library, catalogue.creature(item), width),
            )
        prepared = read_prepared(catalogue.path_of(item), voice.language)
    except Refusal as refusal:
        return item.name, "", wrapped(voice.line(refusal.reason, "warning"), width)
    return prepared.title or item.name, "", _setup_lines(voice, prepared, width, height)


def head_count(state: State) -> Words:
    return _counted(Counter(who.kind for who in state.combatants.values()))


def stat_block(
    voice: Voice, library: Library, creature: Creature, width: int, in_full: bool = True
) -> list[Line]:
    """Its own values and, in full, the numbers that it has by default, dimmed."""
    sheet = library.full_sheet(creature) if in_full else creature.sheet
    sections: dict[str, list[Field]] = {}
    for field in library.sheets.fields.by_id.values():
        if field.id != NOTES.id and _tells(field, sheet.get(field.id), field.id in creature.sheet):
            sections.setdefault(voice(field.section), []).append(field)
    lines: list[Line] = []
    for title, fields in sections.items():
        own = [field for field in fields if field.id in creature.sheet]
        shown = own if len(fields) - len(own) > _MOST_DEFAULTS else fields
        facts = (_fact(voice, field, sheet[field.id], field.id in creature.sheet) for field in shown)
        lines += _section(title, facts, width) if shown else ()
    for name, values in creature.sheet.get("weapons", {}).items():
        lines += _section(voice(name), _weapon_facts(voice, library, values), width)
    for shelf in library.sheets.power_fields:
        for name, values in creature.sheet.get(shelf, {}).items():
            power = Power(values, name, shelf == ITEMS.id)
            count = f" ×{power.count}" if power.is_item else ""
            about = voice.line(described(library.game.powers, library.sheets.state, power))
            lines += wrapped([(voice(name) + count, "title"), ("  ", ""), *about], width, _INDENT)
    if notes := creature.sheet.get(NOTES.id):
        lines += [[], *wrapped(voice.line(notes), width)]
    return lines


def _section(title: str, facts: Iterable[Line], width: int) -> list[Line]:
    first, *rest = flowed([[(title, "title")], *facts], width - _INDENT)
    return [first, *([(" " * _INDENT, ""), *line] for line in rest)]


def _tells(field: Field, value: Value, is_own: bool) -> bool:
    if value in (None, "", []):
        return False
    if type(value) is int:
        return is_own or (value != 0 and not field.passing)
    return is_own and value != field.default


def _fact(voice: Voice, field: Field, value: Value, is_own: bool = True) -> Line:
    if value is True:
        return voice.line(field.label, "strong")
    return [
        (voice(field.label) + " ", "dim"),
        *voice.line(field.kind.show(value), "strong" if is_own else "dim"),
    ]


def _weapon_facts(voice: Voice, library: Library, values: Values) -> Iterator[Line]:
    for field in library.game.weapon_fields:
        if _tells(field, value := values.get(field.id, field.default), field.id in values):
            yield _fact(voice, field, value, field.id in values)


def _setup_lines(voice: Voice, prepared: Prepared, width: int, height: int) -> list[Line]:
    about = voice(joined(prepared.intro, prepared.note, by=" "))
    lines = wrapped([(about, "")], width) if about else []
    for side, label in (("heroes", _("heroes")), ("foes", _("foes")), ("neutral", _("neutral"))):
        counts: Counter[str] = Counter()
        for entry in prepared.entries:
            counts[entry.name] += entry.copies * ((entry.side or "foes") == side)
        if +counts:
            lines += wrapped([(voice(label) + "  ", "dim"), *voice.line(_counted(+counts), side)], width, 2)
    if prepared.table and height - len(lines) >= _LEAST_MAP_ROWS:
        lines += _map_lines(prepared.table, prepared, width, height - len(lines))
    return lines


def _map_lines(table: Table, prepared: Prepared, width: int, height: int) -> list[Line]:
    """At the finest scale at which all of it fits."""
    camera = Camera(columns=width, rows=height)
    picture = Picture(table, camera._replace(scale=max(2, camera.fitting(table.width, table.height))))
    for entry in prepared.entries:
        letter = entry.name[0].upper() if entry.side == "heroes" else entry.name[0].lower()
        for place in entry.places:
            picture.write(*picture.camera.spot(place), letter, entry.side or "foes")
    return [picture.line(y) for y in range(height)]


def _counted(counts: Counter[str]) -> Words:
    return joined(*(name if count == 1 else f"{count} {name}" for name, count in counts.items()), by=", ")

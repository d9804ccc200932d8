"""Finding the creatures in a file or a paste, in whichever format it is."""

import re
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.game import Imported, Importer
from ultenor_tui.core.state.state import Value, Values
from ultenor_tui.core.text.spelling import fold, printable, shorten
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.values.kinds import NAME, Wording
from ultenor_tui.exchange.games.finding import game_with_id
from ultenor_tui.exchange.keys_and_values import as_list, as_text, split_keys, within
from ultenor_tui.exchange.library.creature import Creature, Found, creature_from
from ultenor_tui.exchange.library.creatures import Library
from ultenor_tui.exchange.rosters.columns import text_layout
from ultenor_tui.exchange.rosters.reading import read_text_roster, read_workbook
from ultenor_tui.exchange.sheets import Sheets
from ultenor_tui.exchange.textfile import doubts_on_encoding, parse_toml, read_bytes, read_text, read_toml

LARGEST_FILE = 10_000_000
ROSTER_SUFFIXES = (".csv", ".tsv", ".tab")
_YAML_KEY = re.compile(r"(?:- )?\w+:(?:\s|$)")
_TOML_NAME = re.compile(r"^[^\S\n]*(?:name|nome|nom)[^\S\n]*=", re.IGNORECASE | re.MULTILINE)
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def creatures_in_file(library: Library, path: Path) -> Found:
    """It never raises: what is wrong is among the faults, each of which names the file."""
    try:
        found = _in_file(library, path)
    except Refusal as refusal:
        return Found(faults=[refusal.reason])
    found.remarks = [joined(str(path), remark, by=": ") for remark in found.remarks]
    found.faults = [joined(str(path), fault, by=": ") for fault in found.faults]
    return found


def creatures_in_text(library: Library, text: str, is_roster: bool = False) -> Found:
    if len(text) > LARGEST_FILE:
        raise Malformed(_("The text is longer than {most} characters.", most=LARGEST_FILE))
    if not text.strip():
        raise Malformed(_("The text is empty."))
    return _not_empty(_best_reading(library, text, is_roster))


def creatures_in_paste(library: Library, text: str) -> Found:
    """With no file's name to go by, it is TOML if it gives a name as TOML does."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if _TOML_NAME.search(text):
        return _not_empty(_from_toml(library.sheets, parse_toml(text, _("The character"))))
    return creatures_in_text(library, text)


def _best_reading(library: Library, text: str, is_roster: bool) -> Found | None:
    """A line of prose can pass for headings, and a roster's notes for a stat block: the rows decide."""
    by_the_game = cache(lambda: _imported(library, text))
    if _is_structured(text) and (by_the_game() or not is_roster):
        return by_the_game()
    layout = text_layout(library.sheets, text)
    if layout is None:
        return by_the_game()
    is_sure = layout.rows_agree and (is_roster or layout.understood > 1)
    is_possible = layout.rows_agree or is_roster or layout.understood > 1
    if not is_sure and (by_the_game() or not is_possible):
        return by_the_game()
    roster = read_text_roster(library.sheets, text, layout.separator)
    if roster and (is_roster or len(roster.creatures) >= max(1, len(roster.faults))):
        return roster
    return by_the_game() or roster


def _is_structured(text: str) -> bool:
    """JSON, or YAML, where most lines that are not indented start with a key."""
    outermost = [line for line in text[:100_000].split("\n") if line[:1].strip()]
    keyed = sum(_YAML_KEY.match(line) is not None for line in outermost)
    return text.lstrip()[0] in "{[" or 2 * keyed > len(outermost)


def _imported(library: Library, text: str) -> Found | None:
    for importer in library.game.importers:
        if (imported := _try(importer, text)) is not None:
            return _from_importer(library, imported)
    return None


def _in_file(library: Library, path: Path) -> Found:
    data = read_bytes(path, LARGEST_FILE)
    if data.startswith((_ZIP, _OLD_OFFICE)):
        with within(str(path)):
            return _not_empty(read_workbook(library.sheets, data))
    if path.suffix.lower() == ".toml":
        section = read_toml(path, LARGEST_FILE)
        with within(str(path)):
            found = _not_empty(_from_toml(library.sheets, section))
    else:
        text = read_text(path, LARGEST_FILE)
        with within(str(path)):
            found = creatures_in_text(library, text, path.suffix.lower() in ROSTER_SUFFIXES)
    found.remarks += doubts_on_encoding(data)
    return found


def _not_empty(found: Found | None) -> Found:
    if found is None:
        raise Malformed(
            _("No creature was found. A roster needs a row of headings with “name”, “nome” or “nom” in it.")
        )
    if not found.creatures and not found.faults:
        found.faults.append(_("No creature was found."))
    return found


def _try(importer: Importer, text: str) -> list[Imported] | None:
    try:
        return importer.read(text)
    except Refusal:
        raise
    except Exception as error:  # A plug-in that trips over one file must not stop the others.
        raise Malformed(
            _("It cannot be read as {format}: {cause}", format=importer.id, cause=repr(error))
        ) from error


def _from_importer(library: Library, imported: list[Imported]) -> Found:
    found = Found()
    for each in imported:
        name = shorten(" ".join(printable(each.name).split()), NAME.longest)
        try:
            with within(name):
                found.creatures.append(library.tidied(Creature(name, _cut_short(library.sheets, each.sheet))))
            found.remarks += [joined(name, remark, by=": ") for remark in each.remarks]
        except Refusal as refusal:
            found.faults.append(refusal.reason)
    return found


def _cut_short(sheets: Sheets, sheet: Values) -> Values:
    """A long description is no reason to lose the creature."""
    kinds = {id_: field.kind for id_, field in sheets.fields.by_id.items()}
    return {
        key: shorten(value, kind.longest) if isinstance(kind := kinds.get(key), Wording) and value else value
        for key, value in sheet.items()
    }


def _from_toml(sheets: Sheets, section: Values) -> Found:
    top, rest = split_keys(section, "system", "creature", "combatant")
    if "system" in top and fold(system := as_text(top["system"])) != sheets.game.id:
        raise Malformed(
            _("It is for {actual}, not {wanted}.", actual=game_with_id(system).id, wanted=sheets.game.id)
        )
    found = Found()
    tables = [*as_list(top.get("creature")), *as_list(top.get("combatant"))]
    if "creature" in top and rest:
        found.remarks.append(_("Passed over: {names}", names=[shorten(key) for key in rest]))
    for number, each in enumerate(tables or [rest], 1):
        try:
            with within(_label(each, number)):
                found.creatures.append(_from_section(sheets, each, found))
        except Refusal as refusal:
            found.faults.append(refusal.reason)
    return found


def _from_section(sheets: Sheets, section: Value, found: Found) -> Creature:
    strays: Values = {}
    creature = creature_from(sheets, split_keys(section, "count", "at", "group", "stand_in")[1], strays)
    if strays:
        unknown = _("Unknown, and kept as notes: {names}", names=[shorten(key) for key in strays])
        found.remarks.append(joined(creature.name, unknown, by=": "))
    return replace(creature, sheet=sheets.with_notes(creature.sheet, strays), imported="")


def _label(section: Value, number: int) -> str:
    name = split_keys(section, "name")[0].get("name") if isinstance(section, dict) else None
    return shorten(name) if isinstance(name, str) and name.strip() else f"creature {number}"

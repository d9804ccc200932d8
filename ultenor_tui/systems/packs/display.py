"""What the queue, the party board and the sheet in focus show."""

from ultenor_tui.api.panels import Cell, Ink, meter
from ultenor_tui.api.sheets import WEAPONS
from ultenor_tui.api.state import Combatant, State, Values
from ultenor_tui.api.words import Words, _, joined, signed
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.rulebook import Rulebook
from ultenor_tui.systems.packs.rules.actions import left
from ultenor_tui.systems.packs.rules.attack import spare_attacks
from ultenor_tui.systems.packs.rules.damage import gauge

_MOST_WEAPONS = 4


def action_pips(book: Rulebook, state: State, who: Combatant, able: bool) -> Cell:
    """The letter of each kind of action that it may still take."""
    if not book.pack.actions:
        return Cell(str(who.actions.get(book.usual_action, 0)))
    figures, pips = Figures(book, who), []
    for kind, action in book.pack.actions.items():
        if action.letter and (count := figures.number(action.count)) > 0:
            unspent = min(left(figures, kind), 3) if able else 0
            pips.append((action.letter * unspent).ljust(min(count, 3), "·"))
    text = " ".join(pips)
    text = text if len(text) <= 6 else text.replace(" ", "")[:6]
    return Cell(text, "plain" if text.strip("· ") else "dim")


def actions_left(book: Rulebook, state: State, who: Combatant) -> Words:
    if not book.pack.actions:
        return ""
    figures, movement, usual = Figures(book, who), book.pack.movement, book.usual_action
    count = left(figures, usual) or spare_attacks(state, who)
    return joined(
        joined(count, book.action_label(usual), by=" ") if count else _("no action left"),
        f"{left(figures, movement.costs)} {movement.unit}" if movement.by_distance and who.is_hero else "",
        by=", ",
    )


def status(book: Rulebook, who: Combatant) -> tuple[Cell, ...]:
    """Figures that play leaves alone, such as a defence, give their place to any effect that was given."""
    names = book.pack.display.queue or book.tracks
    if any(each.what not in book.automatic for each in who.effects):
        names = tuple(each for each in names if each in book.tracks or _is_passing(book, each))
    return tuple(_labelled(Figures(book, who), names, briefly=True))


def vitals(book: Rulebook, who: Combatant) -> tuple[tuple[Words, Cell], ...]:
    figures, display = Figures(book, who), book.pack.display
    names = display.board or display.queue or book.tracks
    return tuple(
        (_short_label(book, name), _cell(figures, name)) for name in names if _is_telling(figures, name)
    )


def details(book: Rulebook, who: Combatant) -> tuple[tuple[Cell | Words, ...], ...]:
    figures, display = Figures(book, who), book.pack.display
    first = _labelled(figures, display.queue or book.tracks)
    if book.health and (full := book.pack.fields[book.health].full):
        first.insert(1, Cell(meter(figures[book.health], figures[full], 6), _cell(figures, book.health).ink))
    weapons = [(_weapon(book, name, values),) for name, values in WEAPONS.on(who).items()][:_MOST_WEAPONS]
    above, below = (
        [tuple(_labelled(figures, line)) for line in each] for each in (display.above, display.details)
    )
    lines = [tuple(first), *above, *weapons, *below]
    return tuple(line for line in lines if line)


def _labelled(figures: Figures, names: tuple[str, ...], briefly: bool = False) -> list[Cell]:
    cells = ((name, _cell(figures, name, briefly, True)) for name in names if _is_telling(figures, name))
    return [
        Cell(joined(_short_label(figures.book, name), cell.words, by=" "), cell.ink) for name, cell in cells
    ]


def _short_label(book: Rulebook, name: str) -> Words:
    field = book.pack.fields.get(name)
    return book.words(field.short) if field and field.short else book.figure_label(name)


def _is_passing(book: Rulebook, name: str) -> bool:
    return name in book.fields and book.fields[name].passing


def _is_telling(figures: Figures, name: str) -> bool:
    """A zero is worth its place only where there could be more."""
    field = figures.book.pack.fields.get(name)
    return bool(figures[name] or not field or (figures[field.full] if field.full else field.default))


def _cell(figures: Figures, name: str, briefly: bool = False, labelled: bool = False) -> Cell:
    """A brief one leaves out a maximum that says nothing new. A flag's label says it all."""
    book, value = figures.book, figures[name]
    field = book.pack.fields.get(name)
    if field and field.kind != "number":
        return Cell("" if value is True and labelled else book.fields[name].kind.show(value))
    if briefly and field and field.full and value == figures[field.full]:
        return Cell(str(value))
    ink: Ink = "plain"
    if field and field.full and name in book.tracks:
        full = figures[field.full]
        ink = "bad" if value * 4 <= full else "warning" if value * 2 <= full else "plain"
    return Cell(gauge(figures, name, value), ink)


def _weapon(book: Rulebook, name: str, values: Values) -> Words:
    parts: list[Words] = [name]
    for id_ in book.pack.display.weapon or book.pack.weapon:
        field, kind = book.weapon_fields[id_], book.pack.weapon[id_].kind
        value = values.get(id_, field.default)
        if book.pack.weapon[id_].signed and isinstance(value, int):
            parts.append(signed(value))
        elif book.pack.weapon[id_].signed and value:
            parts.append(f"+{value}")
        elif value:
            has_label = kind in ("number", "flag")
            parts += [field.label if has_label else "", "" if kind == "flag" else field.kind.show(value)]
    return joined(*parts, by=" ")

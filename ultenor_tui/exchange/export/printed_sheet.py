"""Character sheets as an HTML page to print, one to a leaf. It has no script, and loads nothing."""

import html
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.powers.writing import described
from ultenor_tui.core.rules.timing.calendar import date_of
from ultenor_tui.core.state.state import Combatant, Values
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.values.fields import XP, Field
from ultenor_tui.core.values.power import Power, items_of, powers_of
from ultenor_tui.core.views.descriptions import effect_words, effects_of, points_of, vitals_of
from ultenor_tui.core.views.view import View

_STYLE = Path(__file__).parent.parent / "page" / "static" / "sheet.css"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_RULED_LINES = 30
"""Enough for a whole leaf. Only those that fit are shown."""


def printed_sheets(view: View, whom: Sequence[Combatant], translate: Translator) -> str:
    """A hero's is for their player's hands, so it holds no secret."""
    translate.include(view.game.locales)
    public = View(view.game, view.state, "players") if view.audience == "narrator" else view
    heroes = {who.id: who for who in public.state.combatants.values() if who.is_hero}
    seen = [(public, heroes[who.id]) if who.id in heroes else (view, who) for who in whom]
    sheets = "\n".join(part for each, who in seen for part in _Sheet(each, who, translate).parts())
    title = html.escape(translate(tuple(who.name for who in whom)))
    return (
        f'<!doctype html>\n<html lang="{translate.language}">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{_STYLE.read_text(encoding='utf-8')}</style>\n{sheets}\n</html>\n"
    )


class _Sheet:
    def __init__(self, view: View, who: Combatant, translate: Translator) -> None:
        self._view, self._who, self._translate = view, who, translate

    def parts(self) -> Iterator[str]:
        view, who, game = self._view, self._who, self._view.game
        about = joined(points_of(who), game.title, view.state.campaign, date_of(view.state))
        yield f"<article><header>{self._tag('h1', who.name)}{self._tag('p', about)}</header>"
        vitals = [(heading, cell.words) for heading, cell in vitals_of(view, who) if heading]
        yield f'<dl class="vitals">{self._pairs(vitals)}</dl>'
        yield '<div class="fields">'
        for title, pairs in self._fields().items():
            yield f"<section>{self._tag('h2', title)}<dl>{self._pairs(pairs)}</dl></section>"
        yield "</div>"
        weapons = who.sheet.get("weapons", {}).items()
        yield from self._table(
            _("Weapons"), [(name, "", _facts(game.weapon_fields, of)) for name, of in weapons]
        )
        yield from self._table(_("Powers"), map(self._power, powers_of(who)))
        yield from self._table(_("Items"), map(self._power, items_of(who)))
        yield from self._table(_("Effects"), [(effect_words(view, each), "", "") for each in effects_of(who)])
        notes = self._tag("h2", _("Notes")) + "<hr>" * _RULED_LINES
        yield f'<section class="notes">{notes}</section></article>'

    def _fields(self) -> dict[str, list[tuple[Words, Words]]]:
        """By section. An effect's or an item's change follows the figure, and what is unset is left out."""
        game, state = self._view.game, self._view.state
        sheet, changed = game.full_sheet(state, self._who), game.changed_sheet(state, self._who)
        sections: dict[str, list[tuple[Words, Words]]] = {}
        for field in game.sheet_fields(state):
            value = sheet.get(field.id, field.default)
            if field.id != XP.id and value is not False and value not in (None, "", [], {}):
                shown = joined(field.kind.show(value), changed.get(field.id), by=" → ")
                sections.setdefault(self._translate(field.section or _("Other")), []).append(
                    (field.label, shown)
                )
        return sections

    def _power(self, power: Power) -> tuple[Words, Words, Words]:
        left = f"{power.uses_left}/{power.uses}" if power.uses else ""
        deed = described(whole_game(self._view.game).powers, self._view.state, power)
        facts = joined(deed, power.notes, by=". ")
        return power.name, joined(power.is_item and f"× {power.count}", left), facts

    def _table(self, title: Words, rows: Iterable[tuple[Words, Words, Words]]) -> Iterator[str]:
        lines = [
            f"<tr>{self._tag('th', name)}{self._tag('td', count)}{self._tag('td', facts)}</tr>"
            for name, count, facts in rows
        ]
        if lines:
            yield from (f"<section>{self._tag('h2', title)}<table>", *lines, "</table></section>")

    def _pairs(self, pairs: Iterable[tuple[Words, Words]]) -> str:
        return "".join(
            f"<div>{self._tag('dt', label)}{self._tag('dd', value)}</div>" for label, value in pairs
        )

    def _tag(self, name: str, words: Words) -> str:
        return f"<{name}>{html.escape(self._translate(words))}</{name}>"


def _facts(fields: Iterable[Field], values: Values) -> Words:
    given = [(field, values[field.id]) for field in fields if values.get(field.id) not in (None, False, "")]
    return joined(
        *(joined(f.label, "" if value is True else f.kind.show(value), by=" ") for f, value in given)
    )

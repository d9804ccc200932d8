"""The Markdown report: the fight round by round, how it left everyone, and their luck."""

import html
import re
from collections.abc import Iterable, Iterator

from ultenor_tui.core.rules.timing.turns import FIGHT_ENDS, ROUND
from ultenor_tui.core.state.state import Combatant, Values
from ultenor_tui.core.text.language import Translator
from ultenor_tui.core.text.words import Words, _, joined
from ultenor_tui.core.views.descriptions import effect_words, effects_of, headline, owed_words, standing_of
from ultenor_tui.core.views.log import Entry
from ultenor_tui.core.views.view import View
from ultenor_tui.exchange.export import luck
from ultenor_tui.exchange.export.recording import AUDIENCES, Recording

_SIDES = {"heroes": _("heroes"), "foes": _("foes"), "neutral": _("neutral")}
_EMPHASIS = {"round": "**", "turn": "**", "death": "**", "rout": "**", "speech": "*", "note": "*"}
# Inline markup, then what would become a link, then what would open a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]{}|~#$@]|:(?=//)|(?<=www)\.|^[-+](?!\d)", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?!\d)")


def as_markdown(text: str) -> str:
    """One line of text, written so that it reads as itself anywhere in a document."""
    escaped = _MARKUP.sub(r"\\\g<0>", html.escape(text.strip(), quote=False))
    return _NUMBERED.sub(r"\1\\\2", escaped)


def markdown_table(cells: list[list[str]]) -> Iterator[str]:
    """The first row holds the headings."""
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        yield f"| {' | '.join(map(str.ljust, row, widths))} |"


def report(recording: Recording, translate: Translator) -> str:
    return "\n".join(_Report(recording, translate).lines()) + "\n"


class _Report:
    def __init__(self, recording: Recording, translate: Translator) -> None:
        self._recording, self._translate = recording, translate

    def lines(self) -> Iterator[str]:
        recording, final = self._recording, self._recording.final
        yield f"# {self._text(recording.title)}"
        yield ""
        yield self._text(joined(final.game.title, headline(final), AUDIENCES[recording.audience]))
        yield from self._story()
        yield from self._final_state(final)
        if tallies := luck.luck_of(recording):
            yield from self._heading(luck.TITLE)
            yield from self._table(luck.HEADINGS, [each.row for each in tallies])
            yield from ("", self._text(luck.METHOD))

    def _story(self) -> Iterator[str]:
        """Each round has a heading, and a turn holds what was done in it."""
        begun, indent = False, ""
        for position in range(1, self._recording.last + 1):
            for entry in self._recording.lines(position):
                if entry.words.key in (ROUND.key, FIGHT_ENDS.key):
                    yield from self._heading(entry.words)
                    begun, indent = True, ""
                    continue
                if not begun:
                    yield from self._heading(_("Setting up"))
                    begun = True
                line = self._entry(entry, self._recording.is_retracted(position))
                yield f"- {line}" if entry.tone == "turn" else f"{indent}- {line}"
                indent = "  " if entry.tone == "turn" else indent

    def _entry(self, entry: Entry, retracted: bool) -> str:
        mark = "~~" if retracted else _EMPHASIS.get(entry.tone, "")
        remarks = joined(_("taken back") if retracted else "", _("secret") if entry.secret else "", by=", ")
        line, remarked = f"{mark}{self._text(entry.words)}{mark}", self._text(remarks)
        return f"{line} ({remarked})" if remarked else line

    def _final_state(self, view: View) -> Iterator[str]:
        if view.lineup:
            yield from self._heading(_("Final state"))
            headings = _("Who"), _("Side"), _("State"), _("Changes"), _("Effects")
            began = _sheets_at_the_start(self._recording)
            yield from self._table(headings, [_standing(view, who, began.get(who.id)) for who in view.lineup])
        if view.owed_rolls:
            yield ""
        for owed in view.owed_rolls:
            yield "- " + self._text(_("Due: {test}", test=joined(owed.who, *owed_words(view, owed))))

    def _heading(self, words: object) -> tuple[str, ...]:
        return "", f"## {self._text(words)}", ""

    def _table(self, headings: tuple[object, ...], rows: Iterable[tuple[object, ...]]) -> Iterator[str]:
        return markdown_table([[self._text(cell) for cell in row] for row in (headings, *rows)])

    def _text(self, words: object) -> str:
        return as_markdown(self._translate(words))


def _sheets_at_the_start(recording: Recording) -> dict[int, Values]:
    """Each as the setting up left it, or as this audience first knew it."""
    sheets: dict[int, Values] = {}
    for view in recording.views():
        for who in view.state.combatants.values():
            if view.knows(who) and (view.state.phase == "setup" or who.id not in sheets):
                sheets[who.id] = view.game.full_sheet(view.state, who)
    return sheets


def _standing(view: View, who: Combatant, began: Values | None) -> tuple[object, ...]:
    return (
        who.name,
        _SIDES[who.side],
        tuple(cell.words for cell in standing_of(view, who)),
        tuple(_changes(view, who, began)) if began is not None and view.knows(who) else "",
        tuple(effect_words(view, each) for each in effects_of(who)),
    )


def _changes(view: View, who: Combatant, began: Values) -> Iterator[Words]:
    """What play wore down or built up."""
    sheet = view.game.full_sheet(view.state, who)
    for field in view.game.fields:
        before, after = began.get(field.id), sheet.get(field.id)
        if field.passing and before != after:
            shown = ("—" if value is None else field.kind.show(value) for value in (before, after))
            yield joined(field.label, joined(*shown, by=" → "), by=" ")

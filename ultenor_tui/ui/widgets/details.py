"""The combatant in focus: its action counters, what the next action costs, and its state."""

from collections.abc import Sequence

from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.powers.using import why_not
from ultenor_tui.core.rules.powers.writing import stock_of
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell
from ultenor_tui.core.values.power import held_by
from ultenor_tui.core.views.descriptions import effect_words
from ultenor_tui.core.views.view import View
from ultenor_tui.ui.table.readout import fitted
from ultenor_tui.ui.text.lines import Line, flowed, strung, width_of, wrapped
from ultenor_tui.ui.text.voice import Voice
from ultenor_tui.ui.widgets.lines import Lines

_USUAL_WIDTH = 34
_LEAST_NAME = 8
_TITLE_MARGINS = 6
_MOST_POWERS = 9
LINES_OF_POWERS = 2
_HEIGHT_FOR_A_LINE = 8
"""A taller screen has more lines of powers."""


class DetailsPane(Lines):
    _shown_for: object = None
    _heading: tuple[Line, Line] = ([], [])

    def show_details(self, voice: Voice, view: View, who: Combatant | None) -> int:
        """Gives back the height that it would like, with its title."""
        width = self.size.width or _USUAL_WIDTH
        for_powers = max(LINES_OF_POWERS, self.app.size.height // _HEIGHT_FOR_A_LINE - 1)
        if (inputs := (voice, view, who and who.id, width, for_powers)) != self._shown_for:
            self._shown_for = inputs
            self._heading = (_title(voice, view, who, width), [(who.label, "key")]) if who else ([], [])
            self._given = _lines(voice, view, who, width, for_powers) if who else []
            self.redraw((self._heading, self._given))
        return 1 + len(self._given) if self._given else 0

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self.entitle(*self._heading)
        return self._given


def _title(voice: Voice, view: View, who: Combatant, width: int) -> Line:
    """Its name, which gives way to what it has left to spend in a fight."""
    is_counting = view.state.fighting and view.game.can_act(who)
    left = voice.line(view.game.actions_left(view.state, who) if is_counting else "")
    room = max(_LEAST_NAME, width - width_of(left) - _TITLE_MARGINS)
    return strung([fitted(voice.line(who.name, f"title {who.side}"), room), left], (" ─ ", "border"))


def _lines(voice: Voice, view: View, who: Combatant, width: int, for_powers: int) -> list[Line]:
    details = view.game.details(view.state, who) if view.knows(who) else ()
    lines = [voice.cells(cells) for cells in details]
    if who.effects:
        effects = voice.cells((Cell(effect_words(view, each), "warning") for each in who.effects), ", ")
        lines[2:2] = wrapped(effects, width)[:3]
    lines[2:2] = _powers(voice, view, who, width, for_powers) if view.knows(who) else []
    return lines


def _powers(voice: Voice, view: View, who: Combatant, width: int, most: int) -> list[Line]:
    """Numbered as in the list that picks them. One that cannot be used now has a dash for its number."""
    parts, held, rules = [], held_by(who), whole_game(view.game).powers
    for number, power in enumerate(held[:_MOST_POWERS], 1):
        is_ready = power.is_usable and not why_not(rules, view.state, who, power)
        stock = voice.line(stock_of(rules, rules.as_held(who, power)), "dim")
        name = fitted(voice.line(power.name, "" if is_ready else "dim"), width - width_of(stock) - 5)
        mark = [(str(number), "key")] if is_ready else [("-", "dim")] * power.is_usable
        parts.append(strung([mark, name, stock], (" ", "")))
    lines = flowed(parts, width) if parts else []
    if lines[most:] or held[_MOST_POWERS:]:
        lines = lines[:most]
        lines[-1] = [*lines[-1], (" …", "dim")]
    return lines

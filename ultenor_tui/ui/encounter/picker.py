"""Choosing combatants by their labels."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ultenor_tui.commands.names import SIDE, crowds, find_many
from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.placement import distance
from ultenor_tui.core.state import Combatant, Odds
from ultenor_tui.core.text import Words, _, joined
from ultenor_tui.core.working import describe_odds, number_needed
from ultenor_tui.ui.drawing.lines import Line, flowed, inked, width_of
from ultenor_tui.ui.drawing.voice import Hint
from ultenor_tui.ui.modes.menu import STEPS
from ultenor_tui.ui.screen import CANCEL_KEYS, Mode

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_MOST_CROWDS = 5


class Picker(Mode["EncounterScreen"]):
    """A label picks at once. Where several may be picked, a capital adds one and a digit takes a crowd."""

    def __init__(
        self,
        screen: EncounterScreen,
        title: Words,
        pick: Callable[[list[Combatant]], object],
        many: bool = False,
        candidates: list[Combatant] | None = None,
        line_for: Callable[[list[Combatant]], str] | None = None,
    ) -> None:
        """With `line_for`, each candidate shows its odds, and space goes on to type more of that line."""
        super().__init__(screen)
        self._title, self._pick, self._many, self._line_for = title, pick, many, line_for
        self._candidates = candidates or screen.view.lineup
        self._chosen: list[Combatant] = []
        self._previews: dict[int, Odds | Refusal | None] = {}
        self._lit, self._typed, self._focus_before = 0, "", screen.board.focus
        if not self._candidates:
            raise Refusal(_("Nobody is here yet."))
        self._show()

    def press(self, key: str) -> None:
        crowds_ = self._crowds()
        if key in CANCEL_KEYS:
            self.close()
        elif key in STEPS:
            self._lit = (self._lit + STEPS[key]) % len(self._candidates)
            self._show()
        elif key == "enter" and self._typed:
            self._take(self._typed)
        elif key == "enter":
            self._finish(self._chosen or [self._candidates[self._lit]])
        elif key in (" ", ":") and self._line_for:
            self.close()
            self.screen.edit(self._line_for(self._chosen or [self._candidates[self._lit]]) + " ")
        elif key in crowds_:
            self._finish([*self._chosen, *find_many(self.screen.view.state, crowds_[key], standing=True)])
        elif len(key) == 1:
            self._type(key)

    def close(self) -> None:
        super().close()
        self.screen.board.focus, self.screen.board.marked = self._focus_before, frozenset()

    def footer(self, width: int) -> list[Line]:
        voice, lit = self.voice, self._candidates[self._lit]
        preview = self._preview(lit)
        about = preview.reason if isinstance(preview, Refusal) else describe_odds(preview) if preview else ""
        picked = " ".join([*(who.label for who in self._chosen), self._typed]).strip()
        prompt: Line = [(voice(self._title) + " › ", "title"), (picked + " " * bool(picked), "key")]
        prompt += voice.line(joined(lit.name, about, by=": "), "dim" if isinstance(preview, Refusal) else "")
        hints: list[Hint] = [
            *((key, SIDE.show(crowd)) for key, crowd in self._crowds().items()),
            *[("A-Z", _("several"))] * self._many,
        ]
        hints += [(" ", _("more"))] * bool(self._line_for)
        return [prompt, *self._listing(width), *voice.hints(hints, width)[: bool(hints)]]

    def _listing(self, width: int) -> list[Line]:
        """As many candidates as fit on a line, among them the one that is lit."""
        parts: list[Line] = []
        for who in self._candidates[max(0, self._lit - 2) :]:
            parts.append(self._part(who))
            if sum(width_of(part) + 2 for part in parts) > width:
                break
        return flowed(parts, width)[:1]

    def _part(self, who: Combatant) -> Line:
        preview = self._preview(who)
        needed = self.voice(number_needed(preview)) if isinstance(preview, Odds) else ""
        ink = "dim" if who.out or isinstance(preview, Refusal) else who.side
        part = [
            (who.label, "key"),
            (" " + self.voice(who.name), ink),
            (f" {needed}" if needed else "", "warning"),
        ]
        return inked(part, "selected") if who is self._candidates[self._lit] else part

    def _preview(self, who: Combatant) -> Odds | Refusal | None:
        if self._line_for and who.id not in self._previews:
            try:
                self._previews[who.id] = self.screen.sitting.odds_of(self._line_for([who]))
            except Refusal as refusal:
                self._previews[who.id] = refusal
        return self._previews.get(who.id)

    def _crowds(self) -> dict[str, str]:
        found = crowds(self.screen.view.state)[-_MOST_CROWDS:] if self._many else []
        return {str(number): crowd.text for number, crowd in enumerate(found, 1)}

    def _type(self, key: str) -> None:
        typed, self._typed = self._typed + key, ""
        labels = [who.label for who in self.screen.view.lineup if who.label.startswith(typed.lower())]
        if labels == [typed.lower()] or not labels:
            self._take(typed)
        else:
            self._typed = typed

    def _take(self, typed: str) -> None:
        self._typed = ""
        who = next((who for who in self.screen.view.lineup if who.label == typed.lower()), None)
        if who is None:
            raise Malformed(_("Nobody has the label “{label}”.", label=typed))
        if typed.islower() or not self._many:
            self._finish([*self._chosen, who])
            return
        self._chosen = [each for each in self._chosen if each.id != who.id] + [who] * (
            who not in self._chosen
        )
        self._show()

    def _finish(self, whom: list[Combatant]) -> None:
        self.close()
        self._pick(list({who.id: who for who in whom}.values()))

    def _show(self) -> None:
        board = self.screen.board
        board.marked = frozenset(who.id for who in self._chosen or [self._candidates[self._lit]])
        board.table.look_at(self._candidates[self._lit])


def targets_for(actor: Combatant, everyone: list[Combatant]) -> list[Combatant]:
    """Standing enemies first, the nearest of them first."""

    def rank(who: Combatant) -> tuple[bool, bool, float]:
        apart = distance(actor, who)
        return bool(who.out), not who.opposes(actor), float("inf") if apart is None else apart

    return sorted((who for who in everyone if who.id != actor.id), key=rank)

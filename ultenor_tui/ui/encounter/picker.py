"""Choosing combatants by their labels."""

from collections.abc import Callable

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.state.state import Combatant, Odds
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.views.descriptions import standing_of
from ultenor_tui.core.views.odds import describe_odds, number_needed
from ultenor_tui.ui.controller import CANCEL_KEYS, Gesture, Prompting
from ultenor_tui.ui.dialogs.menu import STEPS
from ultenor_tui.ui.encounter.crowds import Crowd, numbered_crowds
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.text.lines import Line, flowed, inked, strung, tagged, width_of, wrapped
from ultenor_tui.ui.text.voice import Hint


class Picker(Gesture[Encounter]):
    """A label picks at once. Where several may be picked, a capital adds one and a digit takes a crowd."""

    def __init__(
        self,
        encounter: Encounter,
        title: Words,
        pick: Callable[[list[Combatant]], object],
        many: bool = False,
        candidates: list[Combatant] | None = None,
        line_for: Callable[[list[Combatant]], str] | None = None,
        crowds: dict[str, Crowd] | None = None,
    ) -> None:
        """With `line_for`, each candidate shows its odds, and space goes on to that line's form."""
        super().__init__(encounter)
        self.title, self._pick, self._many, self._line_for = title, pick, many, line_for
        self._candidates = candidates or encounter.view.lineup
        self._crowds = numbered_crowds(encounter.view.state) if many and crowds is None else crowds or {}
        self._chosen: list[Combatant] = []
        self._previews: dict[int, Odds | Refusal | None] = {}
        self._lit, self._typed = 0, ""
        if not self._candidates:
            raise Refusal(_("Nobody is here yet."))
        self._show()

    def press(self, key: str) -> None:
        if key in CANCEL_KEYS:
            self.close()
        elif key in STEPS:
            self._lit = (self._lit + STEPS[key]) % len(self._candidates)
            self._show()
        elif key == "enter" and self._typed:
            self._take(self._typed)
        elif key == "enter":
            self._finish(self._meant())
        elif key in (" ", ":") and self._line_for:
            self.close()
            (self.owner.ask if key == " " else self.owner.edit)(self._line_for(self._meant()) + " ")
        elif key in self._crowds:
            self._finish([*self._chosen, *self._crowds[key].members])
        elif len(key) == 1:
            self._type(key)

    def keeps(self, key: str) -> bool:
        return any(who.label.startswith((self._typed + key).lower()) for who in self.owner.view.lineup)

    def click(self, who: Combatant) -> None:
        self._take(who.label)

    def close(self) -> None:
        super().close()
        self.owner.board.marked = frozenset()

    def prompting(self, width: int) -> Prompting:
        hints = [*self.own_hints(), *((key, crowd.label) for key, crowd in self._crowds.items())]
        if self._many:
            hints.append(("A-Z", _("several")))
        if self._line_for:
            hints.append((" ", _("more")))
        hints.append(("escape", _("cancel")))
        prompt = wrapped(self._prompt(), width, 2)[:2]
        return Prompting([*prompt, *self._listing(width), *self.voice.hints(hints, width)])

    def own_hints(self) -> list[Hint]:
        return []

    def in_brief(self, who: Combatant, odds: Odds | None) -> Words:
        """What follows a candidate's name in the list."""
        return number_needed(odds) if odds else ""

    def in_full(self, who: Combatant, odds: Odds | None) -> Words:
        """What is said of the one that is lit."""
        return describe_odds(odds) if odds else ""

    def _meant(self) -> list[Combatant]:
        return self._chosen or [self._candidates[self._lit]]

    def _prompt(self) -> Line:
        """The one that is lit, how it is faring, and its odds or why it cannot be the target."""
        voice, lit = self.voice, self._candidates[self._lit]
        picked = " ".join([*(who.label for who in self._chosen), self._typed]).strip()
        who = voice.cells([lit.name, *standing_of(self.owner.view, lit)], ", ")
        preview = self._preview(lit)
        if isinstance(preview, Refusal):
            about = voice.line(preview.reason, "dim")
        else:
            about = voice.line(words) if (words := self.in_full(lit, preview)) else []
        title = [(voice(self.title) + " ›", "title")]
        return strung([title, [(picked, "key")], strung([who, about], (voice.colon, ""))], (" ", ""))

    def _listing(self, width: int) -> list[Line]:
        """As many candidates as fit on a line, among them the one that is lit."""
        parts: list[Line] = []
        for who in self._candidates[max(0, self._lit - 2) :]:
            parts.append(tagged(self._part(who), "who", who.id))
            if sum(width_of(part) + 2 for part in parts) > width:
                break
        return flowed(parts, width)[:1]

    def _part(self, who: Combatant) -> Line:
        preview = self._preview(who)
        needed = "" if isinstance(preview, Refusal) else self.voice(self.in_brief(who, preview))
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
                self._previews[who.id] = self.owner.seat_view.odds_of(self._line_for([who]))
            except Refusal as refusal:
                self._previews[who.id] = refusal
        return self._previews.get(who.id)

    def _type(self, key: str) -> None:
        typed, self._typed = self._typed + key, ""
        labels = [who.label for who in self.owner.view.lineup if who.label.startswith(typed.lower())]
        if labels == [typed.lower()] or not labels:
            self._take(typed)
        else:
            self._typed = typed

    def _take(self, typed: str) -> None:
        self._typed = ""
        who = next((who for who in self.owner.view.lineup if who.label == typed.lower()), None)
        if who is None:
            raise Malformed(_("Nobody has the label “{label}”.", label=typed))
        if typed.islower() or not self._many:
            self._finish([*self._chosen, who])
            return
        others = [each for each in self._chosen if each.id != who.id]
        self._chosen = others if len(others) < len(self._chosen) else [*others, who]
        self._show()

    def _finish(self, whom: list[Combatant]) -> None:
        self.close()
        self._pick(list({who.id: who for who in whom}.values()))

    def _show(self) -> None:
        board = self.owner.board
        board.marked = frozenset(who.id for who in self._meant())
        board.table.look_at(self._candidates[self._lit])

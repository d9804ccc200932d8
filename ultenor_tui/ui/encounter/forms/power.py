"""The form that writes a power or an item, over a sentence that says what it will do."""

from contextlib import suppress

from ultenor_tui.commands.names import WhomArgs
from ultenor_tui.commands.verbs.powers import ITEM, POWER
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.powers.writing import described, hangs_on
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.power import Power, held_by, named_exactly
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.encounter.command_line import Commanded
from ultenor_tui.ui.encounter.forms.blanks import Blank
from ultenor_tui.ui.encounter.forms.form import Form
from ultenor_tui.ui.text.voice import Hint

WRITING_VERBS = (POWER.name, ITEM.name)
_FIRST = (
    *("count", "cost", "damage", "heal", "effect", "rounds", "change", "harm"),
    *("range", "area", "size", "spares", "save", "dc", "saved", "vs"),
)
_LEFT_OUT = ("drop", "keep")
"""Each has a key of its own in the list of powers."""


class PowerForm(Form):
    """A power that exists fills it in, and a blank that is then emptied clears its field."""

    def __init__(self, owner: Controller, encounter: Commanded, verb: Verb, line: str) -> None:
        self._stored: dict[Blank, str] = {}
        super().__init__(owner, encounter, verb, line)
        if not self._only and (power := self._as_it_is()):
            self._fill_from(power)
            self._go_to(self.rows[2])

    def make_blanks(self) -> list[Blank]:
        def place(blank: Blank) -> int:
            name = blank.param.name
            return -1 if blank.is_word else _FIRST.index(name) if name in _FIRST else len(_FIRST)

        return sorted((each for each in super().make_blanks() if each.param.name not in _LEFT_OUT), key=place)

    def is_asked(self, blank: Blank) -> bool:
        """A size waits for an area, and so on, which keeps the form short."""
        needed = hangs_on(blank.param.name, self.verb.name == ITEM.name)
        return bool(blank.text) or not needed or any(b.text for b in self.blanks if b.param.name == needed)

    def placeholder(self, blank: Blank) -> Words:
        return blank.usual or (blank.source.summary if blank.source else "")

    def accept(self) -> None:
        """Enter after a new power's name goes on to its fields, since it would do nothing as it is."""
        if self._is_bare():
            self.press("down")
        else:
            super().accept()

    def hints(self) -> list[Hint]:
        enter, *others = super().hints()
        return [("enter", _("go on")) if self._is_bare() else enter, *others]

    def _is_bare(self) -> bool:
        name = self.blank.text.strip() if self.blank.param.name == POWER.name else ""
        is_new = bool(name) and not self.blank.choice and not self._missing() and "=" not in name
        return is_new and not any(each.text for each in self.blanks if not each.is_word)

    def given_blanks(self) -> list[Blank]:
        """What has not changed is left out, so that to open a power and accept it refills nothing."""
        return [each for each in self.blanks if self._stored.get(each) != each.text]

    def outcome(self) -> list[Cell]:
        encounter = self.encounter
        try:
            decision = encounter.runner.preview(self.line, encounter.seat)
        except Refusal as refusal:
            return [Cell(refusal.reason, "warning")]
        assert decision is not None
        rules, before = whole_game(encounter.runner.game).powers, encounter.runner.state
        changed = (
            power
            for who in decision.state.combatants.values()
            if who is not (was := before.combatants[who.id])
            for power in held_by(who)
            if (old := named_exactly(held_by(was), power.name)) is None or old.stored != power.stored
        )
        power = next(changed, None) or self._as_it_is()
        sentence = described(rules, decision.state, power) if power else ""
        return [Cell(sentence or _("It is only carried."), "strong")]

    def _as_it_is(self) -> Power | None:
        with suppress(Refusal):
            args = self.encounter.vocabulary.parse(self.line, self.encounter.context()).args
            who, *others = WhomArgs(args).who
            return None if others else named_exactly(held_by(who), args[self.verb.name])
        return None

    def _fill_from(self, power: Power) -> None:
        for blank in self.blanks:
            if (
                not (blank.text or blank.is_word)
                and (value := power.stored.get(blank.param.name)) is not None
            ):
                written = blank.kind.write(value)
                blank.text = next((each.label for each in blank.choices if each.value == written), written)
                self._stored[blank], blank.may_clear = blank.text, blank.source is not None

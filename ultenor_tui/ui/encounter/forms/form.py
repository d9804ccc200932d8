"""One form for any verb: a blank for each value, its choices, and what Enter would do."""

from contextlib import suppress

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.params import TOTAL
from ultenor_tui.commands.parse import read_value
from ultenor_tui.commands.verbs.weapons import WeaponName
from ultenor_tui.core.errors import Illegal, Malformed, Refusal
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import Cell, Words, _
from ultenor_tui.core.values.kinds import OneOf, Wording
from ultenor_tui.ui.controller import Controller, Gesture, Prompting, Typing
from ultenor_tui.ui.encounter.command_line import Commanded
from ultenor_tui.ui.encounter.forms.blanks import Blank, blank_for, field_blank, fill_in, line_of
from ultenor_tui.ui.encounter.forms.choices import Choice, choices_of
from ultenor_tui.ui.encounter.forms.outcome import outcome_of
from ultenor_tui.ui.encounter.forms.present_values import present_values
from ultenor_tui.ui.text.lines import Line, clipped, flowed, strung, text_width, wrapped
from ultenor_tui.ui.text.voice import Hint

_ROW_STEPS = {"down": 1, "up": -1}
_CHOICE_STEPS = {"tab": 1, "right": 1, " ": 1, "shift+tab": -1, "left": -1}
_LEAST_ROWS, _MOST_ROWS = 5, 12
_LEFT_TO_THE_REST = 24
"""Lines of a tall screen that a long form does not take."""


class Form(Gesture[Controller]):
    typing: Typing

    def __init__(self, owner: Controller, encounter: Commanded, verb: Verb, line: str) -> None:
        """`line` holds what is known already. If it stops at a field, the form asks for that alone."""
        super().__init__(owner)
        self.encounter, self.verb, self._title = encounter, verb, self.voice(verb.summary)
        context = encounter.context()
        self._fields = tuple(verb.fields(context)) if verb.fields else ()
        self.blanks = self.make_blanks()
        stopped_in = fill_in(self.blanks, verb, line, context, self.voice)
        self._outcome: tuple[object, list[Cell]] = (None, [])
        self._bring_up_to_date()
        for blank in self.blanks:
            if blank.given and blank is not stopped_in and (choice := blank.choice):
                blank.text, blank.given = choice.label, blank.given._replace(label=choice.label)
        self._only: Blank | None = None
        self.blank = stopped_in or self.blanks[0]
        is_begun = bool(stopped_in and stopped_in.text)
        if stopped_in and self._fields and not stopped_in.is_word:
            self._ask_only(stopped_in)
        elif stopped_in and stopped_in.param is TOTAL and not self._missing():
            self._only, self._title = stopped_in, self.voice(_("The total that the dice show"))
        empty = (each for each in self.rows if not each.text)
        self._go_to(stopped_in or self._missing() or next(empty, self.rows[-1]))
        self._replaces &= not is_begun
        self._opened_with = self.line

    def make_blanks(self) -> list[Blank]:
        """Words first, since they are what a verb cannot do without."""
        params = [each for each in self.verb.params if self.encounter.seat.narrates or not each.narrator_only]
        own = [blank_for(each, self.voice) for each in params]
        fields = [field_blank(each, self.voice) for each in self._fields]
        return [*(each for each in own if each.is_word), *fields, *(each for each in own if not each.is_word)]

    @property
    def title(self) -> str:
        return self._title

    @property
    def line(self) -> str:
        return line_of(self.verb, self.given_blanks(), self._fields)

    @property
    def rows(self) -> list[Blank]:
        if self._only:
            return [self._only]
        return [each for each in self.blanks if self.is_asked(each) or each is self.blank]

    def is_asked(self, blank: Blank) -> bool:
        return True

    def placeholder(self, blank: Blank) -> Words:
        return blank.usual

    def given_blanks(self) -> list[Blank]:
        return self.blanks

    def outcome(self) -> list[Cell]:
        return outcome_of(self.encounter, self.line)

    def choices_for(self, blank: Blank, offered: list[Choice]) -> list[Choice]:
        return offered

    def narrowed(self, typed: str) -> list[Choice]:
        """The present blank's choices that hold the text, those that start with it first."""
        key = fold(typed)
        holding = (each for each in self.blank.choices if key in fold(each.label) or key in fold(each.value))
        return sorted(holding, key=lambda each: not fold(each.label).startswith(key))

    def edits(self, key: str) -> bool:
        return super().edits(key) and not self._chooses(key) and not (self._replaces and len(key) == 1)

    def edited(self) -> None:
        self.blank.text = self._typed = self.typing.text
        self._replaces = False
        self._follow_the_blank()

    def press(self, key: str) -> None:
        if key == "escape" or (key == "backspace" and self.line == self._opened_with):
            self.close()
        elif key == "enter":
            self.accept()
        elif key in _ROW_STEPS or (key in ("tab", "shift+tab") and not self.blank.choices):
            step = (_ROW_STEPS | _CHOICE_STEPS)[key]
            self._go_to(self.rows[(self.rows.index(self.blank) + step) % len(self.rows)])
        elif self._chooses(key):
            self._choose(_CHOICE_STEPS[key])
        elif len(key) == 1:
            self._type_over(key)

    def paste(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1 and not isinstance(self.blank.kind, Wording):
            self.close()
            self.owner.paste(text)
            return
        if self._replaces:
            self.typing.set("")
        super().paste(text)

    def click(self, who: Combatant) -> None:
        if any(each.value == who.name for each in self.blank.choices):
            self.typing.set(who.name)
            self.edited()

    def accept(self) -> None:
        """Goes to the first blank that must be filled, or else carries the command out."""
        missing = self._missing()
        if missing is self.blank:
            raise Malformed(_("{what} is missing.", what=self.blank.label))
        if missing:
            self._go_to(missing)
            return
        line, history = self.line, self.encounter.history
        self.close()
        try:
            self.encounter.run(line)
        except Refusal as refusal:
            if not isinstance(refusal, Illegal):
                self.owner.enter(self)
            raise
        history[:] = [*(earlier for earlier in history if earlier != line), line]

    def hints(self) -> list[Hint]:
        goes_on = self._missing() is not None
        rows: list[Hint] = [("↑↓", _("other values"))] if len(self.rows) > 1 else []
        return [("enter", _("go on") if goes_on else _("do it")), *rows, ("escape", _("cancel"))]

    def prompting(self, width: int) -> Prompting:
        voice, place = self.voice, self.rows.index(self.blank)
        in_sight = max(_LEAST_ROWS, min(_MOST_ROWS, self.owner.host.size[1] - _LEFT_TO_THE_REST))
        first = max(0, min(place - in_sight // 2, len(self.rows) - in_sight))
        last = first + in_sight
        count = [(f"{place + 1}/{len(self.rows)}", "dim")] if len(self.rows) > in_sight else []
        title = strung([clipped([(self.title, "title")], width - 7), count])
        # The form keeps its height as it is filled in, so that its rows stay where they are.
        outcome = [*wrapped(voice.cells(self._foreseen(), " · "), width), [], []][:2]
        choices = [self._choices_line(width)] if any(each.choices for each in self.rows) else []
        return Prompting(
            [title, *(self._row(each, width) for each in self.rows[first:place])],
            self.typing,
            [
                *(self._row(each, width) for each in self.rows[place + 1 : last]),
                *choices,
                *outcome,
                *voice.hints(self.hints(), width),
            ],
        )

    def _type_over(self, key: str) -> None:
        """After a choice, a space or a digit goes on to the next word, as in `blessed 3`."""
        later = self.rows[self.rows.index(self.blank) + 1 :]
        if self.blank.choice and self.blank.is_word and later and (key == " " or key.isdigit()):
            if later[0].is_word:
                self._go_to(later[0])
            elif key == " ":
                key = self.typing.text + key
        self.typing.set(key.lstrip())
        self.edited()

    def _ask_only(self, blank: Blank) -> None:
        self._only = blank
        named = [each.text for each in self.blanks if each.text and each is not blank]
        summary = self.voice(blank.source.summary or blank.source.section) if blank.source else ""
        self._title = " · ".join(filter(None, [*named, summary])) or self._title
        if not blank.text and (value := self._present.get(blank.param.name)) is not None:
            blank.text = blank.kind.write(value)
        blank.usual, blank.may_clear = "", blank.source is not None

    def _bring_up_to_date(self) -> None:
        """What a blank offers may depend on who and what those before it name."""
        context = self.encounter.context()
        context.args, context.verbs = {}, self.encounter.vocabulary.verbs
        for blank in self.blanks:
            blank.choices = self.choices_for(blank, choices_of(blank.kind, context, self.voice))
            if blank.text and isinstance(blank.kind, (Who, WeaponName)):
                with suppress(Refusal):
                    context.args[blank.param.name] = read_value(blank.param, blank.text, context)
        self._present = present_values(self.verb, context) if self.encounter.seat.narrates else {}
        for blank in self.blanks:
            if blank.source and not blank.may_clear:
                value = self._present.get(blank.source.id)
                blank.usual = "" if value is None else self.voice(blank.kind.show(value))

    def _go_to(self, blank: Blank) -> None:
        self._bring_up_to_date()
        self.blank, self._typed = blank, ""
        self.typing = Typing(self._label(blank), blank.text, self.placeholder(blank))
        self._replaces = bool(blank.text) and not isinstance(blank.kind, Wording)
        """The next letter takes the place of the text, as it would of a selection."""

    def _missing(self) -> Blank | None:
        """The first that must still be filled, unless an earlier one holds its value too."""
        missing = next((each for each in self.blanks if each.is_missing), None)
        if missing and missing is not self.blanks[0] and self._has_spilled_into(missing):
            with suppress(Refusal):
                self.encounter.vocabulary.parse(self.line, self.encounter.context())
                return None
        return missing

    def _has_spilled_into(self, missing: Blank) -> bool:
        place = self.blanks.index(missing)
        before, later = self.blanks[place - 1], self.blanks[place:]
        is_typed = " " in before.text.strip() and not before.choice and not before.given
        return is_typed and not any(each.text for each in later if each.is_word)

    def _chooses(self, key: str) -> bool:
        """The side arrows and the space bar choose too, wherever they have no text to work on."""
        if key not in _CHOICE_STEPS or not self.blank.choices:
            return False
        is_idle = not self.typing.text or self._replaces
        return key.endswith("tab") or (is_idle and (key != " " or isinstance(self.blank.kind, OneOf)))

    def _choose(self, step: int) -> None:
        if labels := [each.label for each in self.narrowed(self._typed)]:
            now = self.blank.text or self.blank.usual
            place = labels.index(now) + step if now in labels else min(0, step)
            self.blank.text, self._replaces = labels[place % len(labels)], True
            self.typing.set(self.blank.text)
            self._follow_the_blank()

    def _follow_the_blank(self) -> None:
        """The other blanks show the values of whoever, or whichever weapon, this one names."""
        if isinstance(self.blank.kind, (Who, WeaponName)):
            self._bring_up_to_date()

    def _foreseen(self) -> list[Cell]:
        # The rest of a line may name a file, which is not to be read at every key.
        if self._missing() or not self.verb.rule or self.blank.param.form == "rest":
            return []
        if (wanted := (self.line, self.owner.revision)) != self._outcome[0]:
            self._outcome = (wanted, self.outcome())
        return [] if self.owner.notice else self._outcome[1]

    def _label(self, blank: Blank) -> str:
        widest = max(text_width(each.label) for each in self.rows)
        return blank.label + " " * (widest - text_width(blank.label))

    def _row(self, blank: Blank, width: int) -> Line:
        value = (blank.text, "strong") if blank.text else (blank.usual, "dim")
        return clipped([(self._label(blank) + "   ", ""), value], width)

    def _choices_line(self, width: int) -> Line:
        choices = self.narrowed(self._typed)
        lit = next((place for place, each in enumerate(choices) if each.label == self.blank.text), -1)
        parts = [[(each.label, "lit" if place == lit else "")] for place, each in enumerate(choices)]
        # A note that spells out pairs is meant for the command line.
        if lit >= 0 and choices[lit].note and "=" not in self.voice(choices[lit].note):
            parts[lit] += [(" ", ""), *self.voice.line(choices[lit].note, "dim")]
        lines = flowed(parts[max(0, lit - 1) :][:width], width - 6)
        if lit > 0 and lines[0] == parts[lit - 1]:
            lines = lines[1:]
        more = [(" …", "dim")] if lines[1:] else []
        return [("Tab ", "key"), *clipped(lines[0], width - 6), *more] if choices else []

"""The powers and items of whoever acts, in a list where a digit picks one."""

from functools import partial

from ultenor_tui.commands.names import Who
from ultenor_tui.commands.verbs.powers import USE
from ultenor_tui.core.errors import Illegal, Refusal
from ultenor_tui.core.game import whole_game
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.powers.using import why_not
from ultenor_tui.core.rules.powers.writing import described, stock_of
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import Cell, Text, Words, _, joined
from ultenor_tui.core.values.arguments import Arguments, pair, word
from ultenor_tui.core.values.kinds import NAME
from ultenor_tui.core.values.power import Power, held_by, named_exactly, usable_by
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section, text_rows
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.keymap import POWERS, local_name
from ultenor_tui.ui.encounter.parameters import begin
from ultenor_tui.ui.encounter.picker import Picker
from ultenor_tui.ui.encounter.powers.aiming import start_aiming
from ultenor_tui.ui.encounter.powers.improvised import keeping_line

DIGITS = "123456789"
_USE, _GIVE, _COPY, _THE_GAMES = "use", "give", "copy", "game"
"""A button's line starts with one of these, and ends in the power's name, when a gesture follows it."""


def holders(encounter: Encounter) -> list[Combatant]:
    """Those whose list it might be. Of a group, it is whoever has done the least."""
    seat_view = encounter.seat_view
    if not encounter.seat.narrates:
        return seat_view.in_turn() or seat_view.own()
    group = encounter.actors(as_group=True)
    first = min(group, key=lambda who: (not held_by(who), who.actions_used), default=None)
    return [first] if first else encounter.view.lineup


def has_any(encounter: Encounter) -> bool:
    return any(map(held_by, holders(encounter)))


class PowersArgs(Arguments):
    who = word(Who(), _("NAME"), default=None)
    actions = pair(NAME, _("KIND"), label=_("Only those that take"))


def show_powers(encounter: Encounter, args: PowersArgs | None = None) -> None:
    def show(whom: list[Combatant]) -> None:
        if not encounter.view.knows(whom[0]):
            raise Refusal(_("Only the narrator sees that sheet."))
        encounter.enter(PowerList(encounter, whom[0], (args and args.actions) or ""))

    candidates = [args.who] if args and args.who else holders(encounter)
    candidates = sorted(candidates, key=lambda who: not held_by(who))
    if not (candidates or encounter.seat.narrates):
        raise Refusal(_("You play nobody here."))
    if len(candidates) == 1:
        show(candidates)
    else:
        encounter.enter(Picker(encounter, _("Whose powers"), show, candidates=candidates))


def editing_buttons(who: Combatant, power: Power, key: str) -> tuple[Button, ...]:
    """The narrator's, here and on the sheet."""
    start = Command("item" if power.is_item else "power", who).quoting(power.name)
    return (
        Button(key, _("change"), start.unfinished, edits=True),
        Button("x", _("drop"), start.plus(drop=True).line),
    )


class PowerList(PanelDialog):
    def __init__(self, encounter: Encounter, who: Combatant, kind: str = "") -> None:
        """With a kind of action, it lists only the powers that take it."""
        self._encounter, self._who, self._kind = encounter, who, kind
        title = joined(who.name, _("Powers and items"))
        key = encounter.keymap.key_of(POWERS)
        super().__init__(encounter, title, self._page_of_powers, self._take, closing_key=key)

    def _page_of_powers(self, inputs: Inputs) -> Page:
        view = self._encounter.view
        if (who := view.state.combatants.get(self._who.id)) is None:
            return Page(())
        self._who = who
        rules = whole_game(view.game).powers
        held = [each for each in held_by(who) if not self._kind or self._kind in rules.actions_of(each)]
        digits = dict(zip((each.name for each in held if each.is_usable), DIGITS, strict=False))
        reasons = {each.name: self._why_not(each) for each in held if each.is_usable}
        common = _common_to(list(reasons.values()))
        rows = tuple(
            self._row(rules.as_held(who, each), digits.get(each.name, ""), reasons.get(each.name), common)
            for each in held
        )
        nothing = text_rows([Cell(_("{who} has no power or item.", who=who), "dim")])
        picks = (Button(digit, _("use"), f"{_USE} {name}") for name, digit in digits.items())
        # The game's own first lines say what the next action costs, and how many points are left.
        headline = (joined(*map(_words, cells), by=" ") for cells in view.game.details(view.state, who)[:2])
        warning = [Cell(common, "warning")] if common else []
        return Page((Section("", rows or nothing),), (*picks, *self._others()), (*warning, *headline))

    def _row(self, power: Power, digit: str, reason: Text | None, common: Text | None) -> Row:
        """One that cannot be used still says what it does, since people plan while they wait."""
        view, who = self._encounter.view, self._who
        rules = whole_game(view.game).powers
        about = joined(described(rules, view.state, power, priced=False), power.notes)
        buttons = [Button("enter", _("use"), f"{_USE} {power.name}")] if power.is_usable else []
        if power.is_item and power.count:
            buttons.append(Button("g", _("give"), f"{_GIVE} {power.name}"))
        if self._encounter.seat.narrates:
            buttons += [*editing_buttons(who, power, "e"), Button("c", _("copy"), f"{_COPY} {power.name}")]
        cells = (
            Cell(digit, "dim" if reason else "strong"),
            Cell(power.name, "dim" if reason else "strong"),
            stock_of(rules, power),
            Cell(joined(reason, about, by=" "), "warning") if reason and not common else about,
        )
        return Row(cells, buttons=tuple(buttons))

    def _others(self) -> list[Button]:
        encounter, who, buttons = self._encounter, self._who, []
        key = encounter.keymap.key_of(POWERS)
        if (own := encounter.keymap.by_key.get(key)) and own.name != POWERS:
            label = own.label or (local_name(own.verb, self.voice.language) if own.verb else own.summary)
            buttons.append(Button(key, label, _THE_GAMES, closes=True))
        if keep := keeping_line(encounter, who):
            buttons.append(Button("k", _("keep the last spell"), keep))
        if encounter.seat.narrates:
            buttons.append(Button("p", _("new power"), Command("power", who).unfinished, edits=True))
            buttons.append(Button("i", _("new item"), Command("item", who).unfinished, edits=True))
        return buttons

    def _why_not(self, power: Power) -> Text | None:
        encounter, view = self._encounter, self._encounter.view
        if view.state.fighting and not (encounter.seat.narrates or view.state.has_turn(self._who)):
            return _("It is not your turn.")
        return why_not(whole_game(view.game).powers, view.state, self._who, power)

    def _take(self, button: Button) -> None:
        encounter, (deed, _space, name) = self._encounter, button.line.partition(" ")
        power = named_exactly(held_by(self._who), name)
        if deed == _THE_GAMES:
            begin(encounter, encounter.keymap.by_key[button.key])
        elif power and deed == _USE:
            self._use(power, is_insisted=self.inputs.pop("refused", "") == name)
        elif power and deed in (_GIVE, _COPY):
            others = sorted(
                (each for each in encounter.view.lineup if each.id != self._who.id),
                key=lambda each: each.side != self._who.side,
            )
            if not others:
                raise Refusal(_("Nobody else is here."))
            title = _("Give {item} to", item=name) if deed == _GIVE else _("Copy {power} to", power=name)
            pass_on = partial(self._give if deed == _GIVE else self._copy, power)
            encounter.enter(Picker(encounter, title, pass_on, deed == _COPY, others))
        else:
            (encounter.ask if button.edits else encounter.run)(button.line)

    def _use(self, power: Power, is_insisted: bool) -> None:
        """The narrator has the last word, so one who picks it again may go on to aim it, and to force it."""
        if (reason := self._why_not(power)) and not is_insisted:
            if not self._encounter.seat.narrates:
                raise Illegal(reason)
            self.inputs["refused"] = power.name
            raise Illegal(joined(reason, _("Pick it again to aim it all the same."), by=" "))
        self.close()
        start_aiming(self._encounter, self._who, power)

    def _give(self, item: Power, whom: list[Combatant]) -> None:
        self._encounter.run(Command("give", to=whom, by=self._who).quoting(item.name).line)

    def _copy(self, power: Power, whom: list[Combatant]) -> None:
        verb = "item" if power.is_item else "power"
        self._encounter.run(Command(verb, whom, from_=self._who).quoting(power.name).line)


def _common_to(reasons: list[Text | None]) -> Text | None:
    """What keeps them all from being used, which is then said only once."""
    return reasons[0] if reasons and all(each == reasons[0] for each in reasons) else None


def _words(cell: Cell | Words) -> Words:
    return cell.words if isinstance(cell, Cell) else cell


def digit_advice(encounter: Encounter, digit: str) -> Words:
    """For one who presses the number that the main screen shows. A stray digit must spend nothing."""
    whom = holders(encounter)
    by_digit = dict(zip(DIGITS, usable_by(whom[0]) if len(whom) == 1 else (), strict=False))
    if digit not in by_digit:
        return ""
    key = encounter.voice.key(encounter.keymap.key_of(POWERS))
    return _("For {power}, press {key} and then {digit}.", power=by_digit[digit].name, key=key, digit=digit)


ACTIONS = (
    Action(
        Verb(
            POWERS,
            _("The powers and items of whoever acts: use, give, write or copy one"),
            params=PowersArgs.declared,
            key="C",
            label=_("powers"),
            for_players=True,
        ),
        show_powers,
        show_powers,
    ),
    Action(USE, pressed=show_powers),
)

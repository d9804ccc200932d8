"""Who must test courage, why, with which modifiers, and what a failure does."""

from collections import Counter
from typing import NamedTuple

from ultenor_tui.api.dice import Odds, brief_odds, describe_odds
from ultenor_tui.api.effects import OwedRoll
from ultenor_tui.api.panels import (
    NOBODY,
    Button,
    Cell,
    Inputs,
    Page,
    Panel,
    Pick,
    Row,
    Section,
    Switch,
    View,
    name_cell,
    switched,
    text_rows,
    total_buttons,
)
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Words, _, joined, signed
from ultenor_tui.systems.ultenor.panels.parts import edit_button, verdict_buttons, waive_button
from ultenor_tui.systems.ultenor.rules.courage import (
    MODIFIERS,
    SPARED,
    VERDICTS,
    CourageArgs,
    band_of,
    courage_check,
    times,
    triggers_of,
)
from ultenor_tui.systems.ultenor.rules.courage_triggers import TRIGGERS, is_after_fight
from ultenor_tui.systems.ultenor.rules.cowardice import SHAKEN, WAYS
from ultenor_tui.systems.ultenor.sheet.fields import Sheet

_D6_ROWS = (("1–2", _("flees a full move")), ("3–4", _("runs and hides")), ("5–6", _("down 1d6+1 rounds")))
# Words for these would leave no room at 80 columns for the number and the chance.
_NOW, _LATER = "!", "…"
_LEGEND = joined(_("Who"), joined(_NOW, _("now"), _LATER, _("later"), by=" "))
_SHAKEN = Section(_("On a failure"), (Row((SHAKEN(),)),))


class Subject(NamedTuple):
    who: Combatant
    owed: OwedRoll | None = None

    @property
    def key(self) -> str:
        return f"due{self.owed.id}" if self.owed else f"who{self.who.id}"

    @property
    def triggers(self) -> list[str]:
        return triggers_of(self.owed) if self.owed else []

    def new_frights(self, triggers: list[str]) -> list[str]:
        """Those that call for a test of their own now, which leaves the later one still owed."""
        is_later = self.owed and not self.owed.ripe
        return [id_ for id_ in triggers if is_later and TRIGGERS[id_].at_once and id_ not in self.triggers]


class Prospect(NamedTuple):
    """A subject's test, as its switches now stand."""

    triggers: list[str]
    modifiers: Section
    switches: CourageArgs
    band: list[Combatant]
    odds: Odds | None
    """None for those who know no fear."""


def build(view: View, inputs: Inputs) -> Page:
    subjects = _subjects(view)
    if not subjects:
        return NOBODY
    subject = next((each for each in subjects if each.key == inputs.get("who")), None) or _likeliest(
        view, subjects
    )
    prospects = {each.key: _prospect(view, inputs, each) for each in subjects}
    triggers, modifiers, switches, band, odds = prospects[subject.key]
    rows = (_subject_row(view, each, prospects[each.key].odds, each is subject) for each in subjects)
    sections = (
        Section(_LEGEND if subjects[0].owed else _("Who"), tuple(rows)),
        _SHAKEN if is_after_fight(view.state, triggers) else _d6_table(view, subject.who),
        Section(
            _("Causes"), tuple(_trigger_row(subject, id_, id_ in triggers) for id_ in TRIGGERS), column=1
        ),
        modifiers,
    )
    needs = joined(band[0], describe_odds(odds), by=": ") if odds else SPARED(who=subject.who)
    why = [] if set(triggers) == set(subject.triggers) else triggers
    return Page(sections, _buttons(subject, why, switches), (Cell(needs, "strong"),))


def _prospect(view: View, inputs: Inputs, subject: Subject) -> Prospect:
    owed = subject.triggers
    # Switches are kept for each subject, since the pick moves on by itself once a test is rolled.
    triggers = [id_ for id_ in TRIGGERS if switched(inputs, f"{subject.key}:why:{id_}", id_ in owed)] or owed
    triggers = subject.new_frights(triggers) or triggers
    band = band_of(view.state, subject.who, triggers)
    modifiers, switches = _modifiers(view, inputs, subject, band or [subject.who], "esconjuro" in triggers)
    odds = courage_check(view.state, band, triggers, [], switches).odds if band else None
    return Prospect(triggers, modifiers, switches, band, odds)


def _subjects(view: View) -> list[Subject]:
    """Those who owe a test, each with the soonest, and then the rest. A group is listed as one."""
    owing: dict[object, Subject] = {}
    for owed in view.owed_rolls:
        if owed.test == "courage":
            owing.setdefault(_band_key(owed.who), Subject(owed.who, owed))
    others = {_band_key(who): who for who in reversed(view.lineup) if not who.out}
    return [*owing.values(), *(Subject(who) for key, who in reversed(others.items()) if key not in owing)]


def _likeliest(view: View, subjects: list[Subject]) -> Subject:
    """Whoever owes a test now, has just made one, or is of the foes who have suffered most."""
    tested, hurt = _last_tested(view), Counter[object]()
    for who in view.state.combatants.values():
        hurt[_band_key(who)] += Sheet(who).wounds * (who.side == "foes")
    due = next((each for each in subjects if each.owed and each.owed.ripe), None)
    return due or max(subjects, key=lambda each: (each.who.id == tested, hurt[_band_key(each.who)]))


def _band_key(who: Combatant) -> object:
    return who.id if who.group is None else ("group", who.group)


def _last_tested(view: View) -> int | None:
    rolled = (entry.outcome for entry in reversed(view.latest) if entry.outcome)
    return next((each.who.id for each in rolled if each.verdict in VERDICTS), None)


def _subject_row(view: View, subject: Subject, odds: Odds | None, is_picked: bool) -> Row:
    when: Cell | Words = ""
    if subject.owed:
        when = Cell(_NOW, "warning") if subject.owed.ripe else Cell(_LATER, "dim")
    who, name = subject.who, name_cell(subject.who)
    if (standing := sum(not member.out for member in view.state.group_of(who))) > 1:
        name = Cell(f"{who.kind} ×{standing}", name.ink)
    return Row((name, brief_odds(odds) if odds else "–", when), Pick("who", subject.key, is_picked))


def _trigger_row(subject: Subject, id_: str, is_on: bool) -> Row:
    return Row((TRIGGERS[id_].label,), Switch(f"{subject.key}:why:{id_}", is_on))


def _modifiers(
    view: View, inputs: Inputs, subject: Subject, band: list[Combatant], are_void: bool
) -> tuple[Section, CourageArgs]:
    if are_void:
        return Section(
            _("Modifiers"), text_rows([Cell(_("None, against Esconjuro."), "dim")]), column=2
        ), CourageArgs()
    rows, on, off = [], list[str](), list[str]()
    for modifier in MODIFIERS:
        name, found = f"{subject.key}:{modifier.id}", times(view.state, band, modifier, CourageArgs())
        is_on = switched(inputs, name, bool(found))
        if is_on != bool(found):
            (on if is_on else off).append(modifier.id)
        value = Cell(signed(modifier.value * max(1, found)), "good" if modifier.value > 0 else "bad")
        rows.append(Row((value, modifier.label), Switch(name, is_on)))
    return Section(_("Modifiers"), tuple(rows), column=2), CourageArgs(on=on, off=off)


def _d6_table(view: View, picked: Combatant) -> Section:
    who = view.state.combatants.get(_last_tested(view) or 0, picked)
    rows = (
        Row((faces, joined(words, "◀" if who.has(effect) else "", by=" ")), lit=who.has(effect))
        for (faces, words), effect in zip(_D6_ROWS, WAYS.values(), strict=True)
    )
    return Section(_("On a failure, d6"), tuple(rows))


def _buttons(subject: Subject, why: list[str], switches: CourageArgs) -> tuple[Button, ...]:
    courage = Command("courage", subject.who, why)
    owed = None if subject.new_frights(why) else subject.owed
    test = courage.plus(on=switches.on, off=switches.off, only=owed.id if owed else None)
    buttons = [*verdict_buttons(test), *total_buttons(test, [subject.who])]
    if owed:
        buttons.append(waive_button(owed))
    elif why:
        buttons.append(Button("l", _("list as due"), courage.plus(owe=True).line))
    return (*buttons, edit_button(test))


PANEL = Panel("cowardice", _("Courage and cowardice"), build, "c", _("courage"), ("courage",))

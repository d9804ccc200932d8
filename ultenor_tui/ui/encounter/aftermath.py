"""The end of a fight as one screen: the tests that are owed, what it cost, the loot, and where to go next."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ultenor_tui.commands.verbs.rewards import LOOT, lootable
from ultenor_tui.commands.verbs.travel import CAMP, usual_camp
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.changes import is_dead
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import Joined
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Cell, Text, Words, _, joined
from ultenor_tui.core.values.arguments import Arguments
from ultenor_tui.core.values.fields import XP
from ultenor_tui.core.values.power import items_of
from ultenor_tui.core.views.descriptions import points_of, state_of
from ultenor_tui.core.views.panels import Button, Inputs, Page, Row, Section
from ultenor_tui.core.views.tolls import spent_by, toll_on
from ultenor_tui.store.timeline import Timeline
from ultenor_tui.ui.dialogs.panel import PanelDialog
from ultenor_tui.ui.dialogs.panel_layout import Block
from ultenor_tui.ui.encounter.encounter import Action, Encounter
from ultenor_tui.ui.encounter.offers import open_offers
from ultenor_tui.ui.encounter.panels.owed_form import owed_form
from ultenor_tui.ui.encounter.parameters import begin
from ultenor_tui.ui.text.voice import Hint

_SAME_AS = {" ": "down", "tab": "down", "shift+tab": "up"}
_HEROES_WITH_A_DIGIT = 9
_NEXT_FIGHT = Button("n", _("next fight"), "encounter", closes=True)
_TAKE_OFFER = Button("y", _("apply the offer"), "yes")
_ANSWER = Button("y", _("answer"), "yes")
_STAY = Button("enter", _("stay"), "", closes=True)
_KEYS_OF_WAYS_ON = ("j", "c", _NEXT_FIGHT.key)
_ROWS_AROUND = 8
"""Those of the top bar, the title, the headline, the shortest log and the keys."""
_RECORDS = (
    Button("a", _("award XP"), Command("award", "heroes").unfinished, edits=True),
    Button("m", _("memos"), "memos"),
    Button("r", _("recap"), "recap"),
    Button("h", _("hour"), Command("hour").unfinished, edits=True),
    Button("k", _("campaign"), Command("campaign").unfinished, edits=True),
)


class Aftermath(PanelDialog):
    def __init__(self, encounter: Encounter, tests_only: bool = False) -> None:
        """With `tests_only` it is just the form of tests, and closes once they are settled."""
        self._encounter, self._tests_only = encounter, tests_only
        has_fought = encounter.view.state.phase == "ended"
        title = _("After the fight") if has_fought else _("Between fights")
        super().__init__(encounter, _("Tests that are owed") if tests_only else title, self._sheet, self._use)

    def press(self, key: str) -> None:
        """Among the tests, the keys that go from one blank to the next are those of any form."""
        self._refresh()
        tests = self._tests_under_cursor()
        if tests and key == "end":
            self.cursor.to_row(tests, len(tests.rows) - 1)
        else:
            super().press(_SAME_AS.get(key, key) if tests else key)

    def click(self, block: Block, row: int) -> None:
        """A second click must not settle every test."""
        if block in self.cursor.blocks and block is self.cursor.blocks[0] and self._has_tests():
            self.cursor.to_row(block, row)
        else:
            super().click(block, row)

    def _hints(self) -> list[Hint]:
        """To keep to two lines, the tests list only their own keys, and the ways on are rows of the page."""
        left_out = list(_KEYS_OF_WAYS_ON)
        if self._tests_under_cursor():
            left_out += (each.key for each in _RECORDS)
        elif self._has_tests():
            left_out = []
        return [hint for hint in super()._hints() if hint[0] not in left_out]

    def _has_tests(self) -> bool:
        return any(owed.ripe for owed in self._encounter.view.owed_rolls)

    def _tests_under_cursor(self) -> Block | None:
        first = self.cursor.blocks[0]
        return first if self._has_tests() and self.cursor.row_in(first) is not None else None

    def _sheet(self, inputs: Inputs) -> Page:
        encounter, state = self._encounter, self._encounter.view.state
        tests = [owed_form(encounter, inputs)] if self._has_tests() else []
        advice = Cell(_("Type the totals that are called out, in any order. The app rolls the rest."), "dim")
        # An undo from within may bring the fight back.
        if self._tests_only or state.fighting:
            nothing = Section("", (Row((Cell(_("Nothing is owed."), "dim"),)),))
            return Page(tuple(tests) or (nothing,), (), (advice,) if tests else ())
        # A march that waits for a player's roll must not be overtaken by the camp.
        awaited = self._awaited()
        ways = [(replace(button, disabled=awaited), words) for button, words in _ways_on(state)]
        # Staying comes first, so that one Enter too many starts nothing.
        stay = Row((Cell(self.voice.key("escape"), "strong"), _("Stay here")), buttons=(_STAY,))
        onward = Section(_("Where to now"), (stay, *(_way_on(*each) for each in ways)))
        sections = self._fitted([*tests, self._party(), self._loot(), *([] if tests else [onward])])
        yes = [_ANSWER] if awaited else [_TAKE_OFFER] if open_offers(encounter) else []
        headline = (Cell(awaited, "warning"),) if awaited else (advice,) if tests else ()
        return Page(sections, (*yes, *(button for button, _words in ways), *_RECORDS), headline)

    def _fitted(self, sections: list[Section]) -> tuple[Section, ...]:
        """Enter rolls every test, so whatever would hide some of them waits until that is done."""
        height = self._encounter.host.size[1]
        room = height - _ROWS_AROUND
        while self._has_tests() and sections[1:] and _rows_of(sections) > room:
            sections = sections[:-1]
        self.is_tall = _rows_of(sections) > room - height // 5
        return tuple(sections)

    def _awaited(self) -> Words:
        seat_view = self._encounter.seat_view
        is_waiting = any(map(seat_view.awaited_player, seat_view.waiting()))
        return _("Waiting for {name}", name=seat_view.awaited_names()) if is_waiting else ""

    def _heroes(self) -> list[Combatant]:
        return [who for who in self._encounter.view.state.combatants.values() if who.is_hero]

    def _party(self) -> Section:
        """What the fight cost each hero; or how each stands, once a march or a night has come between."""
        view, heroes = self._encounter.view, self._heroes()
        before, after = _around_the_fight(self._encounter.runner.save.timeline)
        is_fresh = view.state.phase == "ended" and view.state.clock == after.clock
        shows_points = any(map(XP.on, heroes))
        rows = []
        for number, who in enumerate(heroes, 1):
            words = self._cost_to(who, before, after) if is_fresh else state_of(view, who)
            digit = Cell(str(number) if number <= _HEROES_WITH_A_DIGIT else "", "dim")
            points = [points_of(who)] if shows_points else []
            news = Cell(words, "warning" if is_fresh else "plain") if self.voice(words) else Cell("—", "dim")
            rows.append(Row((digit, Cell(who.name, who.side), *points, news)))
        return Section(_("What it cost") if is_fresh else _("The party"), tuple(rows))

    def _cost_to(self, who: Combatant, before: State, after: State) -> Words:
        runner = self._encounter.runner
        if who.id not in before.combatants or who.id not in after.combatants:
            return ""
        toll = toll_on(runner.game, who.id, before, runner.state, in_full=True)
        return joined(*toll, *spent_by(before.combatants[who.id], after.combatants[who.id]), by=", ")

    def _loot(self) -> Section:
        fallen = [who for who in lootable(self._encounter.view.lineup) if not who.is_hero]
        counts = Counter[str]()
        for item in (item for who in fallen for item in items_of(who)):
            counts[item.name] += item.count
        rows, sharers = [], self._sharers()
        for name, count in (+counts).items():
            holders = [
                who for who in fallen if any(each.name == name and each.count for each in items_of(who))
            ]
            kinds = joined(*dict.fromkeys(who.kind for who in holders), by=", ")
            buttons = tuple(
                self._takers(Command("loot", holders, item=name), Command("loot", fallen), sharers)
            )
            rows.append(Row((Cell(f"{count} ×", "strong"), name, Cell(kinds, "dim")), buttons=buttons))
        return Section(_("Loot"), tuple(rows))

    def _sharers(self) -> list[Combatant]:
        """What does not divide goes to the first, so those who have had least since the fight come first."""
        runner = self._encounter.runner
        _before, after = _around_the_fight(runner.save.timeline)
        living = [who for who in self._heroes() if not is_dead(runner.game, who)]
        had = {who.id: _carried(who) for who in after.combatants.values()}
        return sorted(living, key=lambda who: _carried(who) - had.get(who.id, 0))

    def _takers(self, this: Command, everything: Command, sharers: list[Combatant]) -> Iterator[Button]:
        if sharers:
            yield Button("enter", _("share"), this.plus(to=sharers).line)
            yield Button("s", _("share all"), everything.plus(to=sharers).line)
        for number, who in enumerate(self._heroes()[:_HEROES_WITH_A_DIGIT], 1):
            yield Button(str(number), _("to that hero"), this.plus(to=who).line)

    def _use(self, button: Button) -> None:
        """A refused line leaves the screen open, with all that was typed."""
        encounter = self._encounter
        if button.line == _NEXT_FIGHT.line:
            begin(encounter, next(each for each in encounter.keymap.bindings if each.name == button.line))
        elif button.edits:
            encounter.ask(button.line)
        elif button.line:
            were_tests = self._tests_under_cursor() and button.key == "enter"
            encounter.run(button.line)
            if were_tests:
                self._settled()

    def _settled(self) -> None:
        if self._tests_only:
            self.close()
        else:
            self._refresh()
            self.cursor.to_first_control()


def _rows_of(sections: list[Section]) -> int:
    return sum(len(each.rows) + 1 for each in sections if each.rows)


def _carried(who: Combatant) -> int:
    return sum(item.count for item in items_of(who))


def _ways_on(state: State) -> tuple[tuple[Button, Words], ...]:
    return (
        (Button("j", _("journey"), Command("journey", "heroes").unfinished, edits=True), _("March on")),
        (Button("c", _("make camp"), usual_camp(state).unfinished, edits=True), _("Camp for the night")),
        (_NEXT_FIGHT, _("Go to the next fight, prepared or on an empty table")),
    )


def _way_on(button: Button, words: Words) -> Row:
    return Row((Cell(button.key, "strong"), words), buttons=(replace(button, key="enter", label=_("go on")),))


def _around_the_fight(timeline: Timeline) -> tuple[State, State]:
    """The states before the last fight and after it. One who came late counts as they were on arrival."""
    if not (bounds := timeline.last_fight()):
        return timeline.at(min(1, len(timeline.steps))), timeline.state
    first, last = bounds
    before = timeline.at(first - 1)
    events = (event for step in timeline.steps[first - 1 : last] for event in step.events)
    late = {event.combatant.id: event.combatant for event in events if isinstance(event, Joined)}
    return replace(before, combatants=late | before.combatants), timeline.at(last)


def why_no_aftermath(encounter: Encounter) -> Text | None:
    if encounter.view.audience != "narrator":
        return _("Only the narrator may use “{verb}”.", verb=AFTERMATH.name)
    return _("A fight is running. End it first.") if encounter.view.state.fighting else None


def show_aftermath(encounter: Encounter, args: Arguments) -> None:
    if reason := why_no_aftermath(encounter):
        raise Refusal(reason)
    encounter.enter(Aftermath(encounter))


AFTERMATH = Verb("aftermath", _("Show what the fight cost, the loot, and where to go next"))
ACTIONS = (
    Action(AFTERMATH, show_aftermath, obstacle=why_no_aftermath),
    # A key asks only for words, and so would pass over `watch=` and `to=`.
    Action(CAMP, pressed=lambda encounter: encounter.ask(usual_camp(encounter.view.state).unfinished)),
    Action(LOOT, pressed=lambda encounter: encounter.ask(Command("loot", "foes").setting("to"))),
)

"""Setting up what a prepared file describes, as one step that is taken whole or not at all."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from ultenor_tui.commands.params import named
from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.commands.points import OnTable, spelled
from ultenor_tui.commands.verbs.adding import AddArgs
from ultenor_tui.commands.verbs.table.maps import warnings_of
from ultenor_tui.commands.verbs.table.moving import free_spot
from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.dice import SeededDice
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.rules.changes import set_own
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.decide import decide
from ultenor_tui.core.rules.questions import Answers
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Call, Context, Verb
from ultenor_tui.core.state.events import Event, Moved, TableLaid
from ultenor_tui.core.state.state import Combatant, Side, State, Values
from ultenor_tui.core.table.terrain import Point
from ultenor_tui.core.text.spelling import fold, shorten
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.fields import REAL_DICE
from ultenor_tui.exchange.keys_and_values import as_text, within
from ultenor_tui.exchange.prepared import Entry, Prepared
from ultenor_tui.exchange.sheets import FieldsByName, Sheets
from ultenor_tui.runner.sources import Sources

MOST_SECONDS = 10
"""Of processor time for one file. A file may come from anyone, and its commands may be slow on purpose."""


class StepBuilder:
    """A state being built up, and the events that built it."""

    def __init__(self, sources: Sources, state: State, dice: SeededDice, whole: bool = True) -> None:
        """One that is not `whole` is part of a command, which sees to the queue once all have arrived."""
        self.game, self.state = sources.game, state
        self.events: list[Event] = []
        self._sources, self._dice, self._whole = sources, dice, whole
        self._vocabulary: Vocabulary = vocabulary_of(self.game)
        self._deadline = time.process_time() + MOST_SECONDS
        self._groups: dict[str, int | None] = {}

    def happen(self, *events: Event) -> None:
        self._follow(event for event in events)

    def command(self, line: str) -> None:
        self._run(self._parse(line))

    def set_up(self, prepared: Prepared, language: str = "en") -> None:
        """Heroes who are already here take the places of their namesakes, and of any stand-ins."""
        self._sources = self._sources.for_file(prepared.uses_library, prepared.is_shipped)
        with within(str(prepared.file)):
            with within("options"):
                self._set_options(self._options_of(prepared))
            if prepared.table:
                self.happen(TableLaid(prepared.table), *warnings_of(prepared.dropped))
            self._bring_in(prepared.entries, language)
            for line in prepared.commands:
                with within("commands", f"“{shorten(line)}”"):
                    self.command(line)
            for verb, text in (("say", prepared.intro), ("note", prepared.note)):
                if text:
                    self._run(self._with(self._parse(Command(verb, "…").line), text=text))

    def add_party(self, party: Prepared, language: str = "en") -> list[Combatant]:
        """Its heroes, off the table, apart from those who are already here, whose groups they join."""
        self._sources = self._sources.for_file(party.uses_library)
        added: list[Combatant] = []
        heroes = [(each, self._playing(each)) for each in party.entries if each.side in (None, "heroes")]
        for entry, here in heroes:
            if here and isinstance(entry.group, str) and here[0].group is not None:
                self._groups.setdefault(entry.group, here[0].group)
        for entry in (entry for entry, here in heroes if not here):
            with within(str(party.file), entry.name):
                added += self._add(entry._replace(places=[]), "heroes", language)
        return added

    def _options_of(self, prepared: Prepared) -> Values:
        """An example rolls for its own cast, but a party that walks into one keeps its real dice."""
        if prepared.is_shipped and any(who.is_hero for who in self.state.combatants.values()):
            return {key: value for key, value in prepared.options.items() if key != REAL_DICE.id}
        return prepared.options

    def _set_options(self, values: Values) -> None:
        if options := FieldsByName(self.game, self.game.options).read(values):
            self._run(self._with(self._parse("option"), fields=options))

    def _bring_in(self, entries: tuple[Entry, ...], language: str) -> None:
        party = [who for who in self.state.combatants.values() if who.is_hero]
        roles = {n: self._playing(entry) for n, entry in enumerate(entries) if entry.side == "heroes"}
        cast = {who.id for whom in roles.values() for who in whom}
        spare = iter([who for who in party if who.id not in cast])
        last_place: list[Point] = []
        for number, entry in enumerate(entries):
            with within(entry.name):
                if roles.get(number) or (party and entry.stand_in):
                    copies = zip(range(entry.copies), spare, strict=False)
                    self._place(roles.get(number) or [who for _copy, who in copies], entry.places)
                    last_place = entry.places[:1] or last_place
                else:
                    self._add(entry, entry.side or "foes", language)
        self._place(list(spare), last_place, exactly=False)

    def _playing(self, entry: Entry) -> list[Combatant]:
        heroes = (who for who in self.state.combatants.values() if who.is_hero)
        return [who for who in heroes if fold(entry.name) in (fold(who.name), fold(who.kind))]

    def _add(self, entry: Entry, side: Side, language: str) -> list[Combatant]:
        verb = self._vocabulary.verb_of("add")
        command = Command("add", entry.copies).quoting(entry.name).plus(side=side, group=bool(entry.group))
        values = {}
        for key, raw in entry.rest.items():
            param = named(verb, "pair", key) or named(verb, "flag", key)
            if param and param.name != "weapon":
                with within(key):
                    command = command.plus(**{param.name: as_text(raw)})
            else:
                values[key] = raw
        call = self._parse((command.plus(at=entry.places[0]) if len(entry.places) == 1 else command).line)
        args = AddArgs(call.args)
        sheets = Sheets(self.game, self.state, language)
        given = sheets.read_as_given(values)
        given |= sheets.with_weapons((args.like or args.name).sheet, given)
        given |= sheets.with_powers((args.like or args.name).sheet, given)
        before = self.state
        self._run(self._with(call, fields=given))
        added = [who for who in self.state.combatants.values() if who.id not in before.combatants]
        if len(entry.places) > 1:
            self._place(added, entry.places)
        if isinstance(entry.group, str):
            self._regroup(added, self._groups.setdefault(entry.group, added[0].group))
        return added

    def _regroup(self, whom: list[Combatant], group: int | None) -> None:
        for who in whom:
            self._follow(set_own(Play(self.game, self.state, {}), who, "group", group))

    def _place(self, whom: list[Combatant], places: list[Point], exactly: bool = True) -> None:
        """Each at its own place, and any more round the last."""
        for number, who in enumerate(whom if places else []):
            with within("at"):
                at = OnTable().look_up(spelled(places[min(number, len(places) - 1)]), self._context())
            is_own = exactly and number < len(places)
            self.happen(Moved(who.id, (at if is_own else free_spot(self.state, who, at),)))

    def _follow(self, rule: Rule[None] | Iterator[Event]) -> None:
        def follow(play: Play) -> Rule[None]:
            yield from rule

        self._run(Call(Verb("encounter", _("encounter"), follow), {}, ""))

    def _context(self) -> Context:
        return Context(self.game, self.state, self._sources)

    def _parse(self, line: str) -> Call:
        return self._vocabulary.parse(line, self._context())

    def _with(self, call: Call, **args: object) -> Call:
        return replace(call, args=call.args | args)

    def _run(self, call: Call) -> None:
        if call.verb.rule is None:
            raise Refusal(_("“{verb}” cannot be used here.", verb=call.verb.name))
        timed = replace(call.verb, rule=partial(self._timed, call.verb.rule))
        answers = Answers(call.args, self._dice)
        decision = decide(self.game, self.state, replace(call, verb=timed), answers, self._whole)
        self.state = decision.state
        self.events += decision.events

    def _timed(self, rule: Callable[[Play], Rule[None]], play: Play) -> Rule[None]:
        """The rule, given up between two of its events once the file has had its time."""
        steps, answer = rule(play), None
        while time.process_time() <= self._deadline:
            try:
                item = steps.send(answer)
            except StopIteration:
                return
            answer = yield item
        raise Refusal(_("The file takes more than {most} seconds to set up.", most=MOST_SECONDS))

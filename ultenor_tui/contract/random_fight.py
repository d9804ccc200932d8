"""A fight of random commands and answers, made from the verbs' declarations and checked after each."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from random import Random

from ultenor_tui.commands.params import all_params
from ultenor_tui.commands.parse import read_value
from ultenor_tui.contract.display import button_lines, check_display, shown_text
from ultenor_tui.core.errors import FaultyRules, Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.powers.aiming import chance_on
from ultenor_tui.core.rules.powers.hooks import Use
from ultenor_tui.core.rules.powers.using import why_not
from ultenor_tui.core.rules.powers.writing import described
from ultenor_tui.core.rules.questions import Answer, Choose, Overtaken, Question, Throw
from ultenor_tui.core.rules.verbs import Context, Lookup, Verb
from ultenor_tui.core.state.events import Owed, Rolled, Said, Step
from ultenor_tui.core.state.state import State
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import ScreenText, Text
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.kinds import Kind, Whole
from ultenor_tui.core.values.power import usable_by
from ultenor_tui.exchange.export.show_json import snapshot
from ultenor_tui.runner.opening import origin_of
from ultenor_tui.runner.pending import Pending
from ultenor_tui.runner.runner import NARRATOR, Runner
from ultenor_tui.store.save import Save

LURKERS = ("Quillfang", "Zyxgor")
OPENING = (
    "option real_dice=all",
    "add Ana side=heroes at=12,12",
    "add Bia side=heroes",
    "add 2 Orc group at=16,12",
    Command("add", LURKERS[0], hidden=True, at=(12, 16)).line,
    Command("add", LURKERS[1], hidden=True, size="large").line,
    "power Ana,Bia,Orc* Blast range=30 area=circle size=6 damage=1d4 uses=2 per=fight",
    "power Ana,Orc* Hex effect=hexed rounds=2 harm=1 recharge=5",
    "power Bia,Orc* Call summon=Imp uses=1",
    "item Ana,Bia,Orc* Potion count=2 heal=1",
    "start",
)
_SURE_USES = ("use Hex Bia by=Ana force", "use Potion by=Bia force", "give Potion to=Bia by=Ana force")
"""Chance alone would leave a short fight without any."""
_USUAL_LINES = ("next", "next", "due", "due all")
_DISPLAY_EVERY = 10


class RandomFight:
    def __init__(self, game: Game, random: Random, folder: Path) -> None:
        self.random, self.lines = random, list[str]()
        self.runner = Runner(Save.create(folder / "fight", origin_of(game), random.randrange(1000)))
        self.reader = Save.read(folder / "fight")
        self.unseen = set(LURKERS)
        self._verbs = [
            verb
            for verb in (*self.runner.vocabulary.verbs, *game.verbs)
            if verb.rule and all(param.name != "file" for param in verb.params)
        ]

    def play(self, length: int) -> None:
        try:
            with self.runner.save:
                for line in OPENING:
                    self._give(line)
                for line in self._own_powers():
                    self._give(line)
                for line in _SURE_USES:
                    self._give(line)
                    assert self.lines[-1] == line, "a plain use of a power or an item was refused"
                for number in range(length):
                    self._give(self._next_line())
                    if number % _DISPLAY_EVERY == 0:
                        check_display(self.runner)
        except Exception as error:
            error.add_note("after the lines:\n" + "\n".join(self.lines))
            raise

    def _next_line(self) -> str:
        runner, luck = self.runner, self.random.random()
        if luck < 0.2:
            return self.random.choice(_USUAL_LINES) if runner.state.fighting else "start"
        if luck < 0.3 and (lines := button_lines(runner.view())):
            return self.random.choice(lines)
        if (
            luck < 0.4
            and runner.state.current
            and (line := runner.game.tactic(runner.state, runner.state.current))
        ):
            return line
        if luck < 0.5 and (line := self._use_of_power()):
            return line
        return random_line(self.random.choice(self._verbs), runner.context(NARRATOR), self.random)

    def _own_powers(self) -> Iterator[str]:
        """Gives the opening's powers the game's own cost, tests and saves, where it has them."""
        rules, state, pick = self.runner.game.powers, self.runner.state, self.random.choice
        saves, defences = ([each.id for each in hook(state)] for hook in (rules.saves, rules.defences))
        if rules.points:
            yield "power Ana,Orc* Hex cost=0"
        if saves:
            yield Command("power", ["Ana", "Orc*"], "Blast", save=pick(saves), saved="half").line
        if defences:
            yield Command("power", ["Ana", "Orc*"], "Hex", vs=pick([*defences, *["5"] * len(defences)])).line

    def _use_of_power(self) -> str | None:
        """What a screen would show before it is checked too."""
        state, rules = self.runner.state, self.runner.game.powers
        holders = [who for who in state.standing() if usable_by(who)]
        if not holders:
            return None
        who, other = self.random.choice(holders), self.random.choice(list(state.combatants.values()))
        power = self.random.choice(usable_by(who))
        assert described(rules, state, power), f"nothing says what {power.name} does"
        chance = chance_on(rules, state, Use(who, power, [other]), other)
        assert chance is None or 0 <= chance <= 1, f"{power.name} has a chance of {chance}"
        at, is_forced = other.at if power.area else None, why_not(rules, state, who, power) is not None
        return Command("use", power.name, None if at else other, at=at, by=who, force=is_forced).line

    def _give(self, line: str) -> None:
        before = self.runner.state
        self.lines.append(line)
        try:
            result = self.runner.submit(line, asking=True)
            while isinstance(result, Pending):
                assert result.question is not None
                result = self.runner.answer(result, self._answer(result.question))
        except FaultyRules:
            raise
        except Refusal as refusal:
            _check_refusal(refusal)
            assert self.runner.state == before, "a refusal changed the state"
            self.lines[-1] = f"# refused: {line}"
        else:
            if result.step:
                self._check_step(before, result.step)

    def _answer(self, question: Question) -> Answer | None:
        """In any of the ways that a person may answer."""
        if isinstance(question, Choose):
            return self.random.choice(question.choices).id
        faces = tuple(self.random.randint(1, question.sides) for _die in range(question.count))
        answers: list[Throw | None] = [None, Throw(faces, sum(faces))]
        if question.totals:
            answers.append(Throw(total=self.random.randint(*question.totals)))
        if question.odds:
            answers.append(Throw(success=self.random.random() < 0.5))
        return self.random.choice(answers)

    def _check_step(self, before: State, step: Step) -> None:
        save, after = self.runner.save, self.runner.state
        check_state(after)
        assert not (loose := _loose_keys(step)), f"saved, but not a Phrase: {loose}"
        self.reader.refresh()
        assert self.reader.timeline.state == after, "the save reads back as another state"
        assert self.reader.timeline.at(before.step) == before, "the step changed an earlier state in place"
        save.undo()
        assert self.runner.state == before, "undo gives another state"
        save.redo()
        assert self.runner.state == after, "redo gives another state"
        self._check_secrecy()

    def _check_secrecy(self) -> None:
        self.unseen -= {who.kind for who in self.runner.state.combatants.values() if not who.provisional}
        view = self.runner.view("players")
        known = f"{shown_text(view)}\n{snapshot(view)}"
        assert not any(name in known for name in self.unseen), f"players are told of the hidden:\n{known}"


def _check_refusal(refusal: Refusal) -> None:
    reason = str(refusal)
    assert not isinstance(refusal, Overtaken), "the rule asked other questions when it was decided again"
    assert "cannot be saved" not in reason and "{" not in reason, reason


def _loose_keys(step: Step) -> set[str]:
    """A save may hold only the keys of phrases, which outlive any rewording."""
    saved: list[object] = []
    for event in step.events:
        if isinstance(event, Said):
            saved.append(event.text)
        elif isinstance(event, Owed):
            saved.append(event.due.cause)
        elif isinstance(event, Rolled):
            odds = event.outcome.odds
            saved += [odds.title, odds.remark, event.outcome.verdict, *(term.label for term in odds.terms)]
    return _loose_in(tuple(saved))


def _loose_in(words: object) -> set[str]:
    if isinstance(words, ScreenText):
        return {words.key}
    if isinstance(words, Text):
        return _loose_in(tuple(words.args.values()))
    return set().union(*map(_loose_in, words)) if isinstance(words, tuple) else set()


_GUESSES = ("1", "2", "3", "6", "9", "14", "1d6", "2d4+1", "12,12", "15,12", "20,16", "60,40", "thing")
_DICE_PARAMS = ("dice", "total", "result")


def random_line(verb: Verb, context: Context, random: Random) -> str:
    """One that is likely, though not sure, to be understood."""
    context.args = {param.name: param.default for param in all_params(verb)}
    command = Command(verb.name)
    for param in sorted(all_params(verb), key=lambda param: param.form in ("pair", "flag")):
        if random.random() < _chance_of(param):
            command = _with_param(command, param, context, random)
    fields = list(verb.fields(context)) if verb.fields else []
    for field in random.sample(fields, min(len(fields), random.randint(1, 3))):
        value = random.choice([*_candidates(field.kind, context, random), ""])
        command = Command(command.setting(field.id, value))
    return command.line


def _chance_of(param: Param) -> float:
    if param.form in ("word", "rest"):
        return 0.6 if param.optional else 1
    return 0.05 if param.name in _DICE_PARAMS else 0.2


def _with_param(command: Command, param: Param, context: Context, random: Random) -> Command:
    if param.form == "flag":
        return command.plus(**{param.name: True})
    value = _readable_value(param, context, random)
    if param.form == "pair":
        return command.plus(**{param.name: value})
    return command.then(param.after[0], value) if param.after else command.plus(value)


def _readable_value(param: Param, context: Context, random: Random) -> str:
    candidates = _candidates(param.kind, context, random)
    for text in random.sample(candidates, len(candidates)):
        with suppress(Refusal):
            context.args[param.name] = read_value(param, text, context)
            return text
    return candidates[0]


def _candidates(kind: Kind, context: Context, random: Random) -> list[str]:
    if isinstance(kind, Whole):
        small = [min(max(number, kind.least), kind.most) for number in (0, 1, 1, 2, 3, 5)]
        return [str(number) for number in (*small, kind.least, min(kind.most, 12))]
    offered = [
        each.text for each in (kind.offer(context) if isinstance(kind, Lookup) else kind.suggestions())
    ]
    recent_step = str(context.state.step - random.randrange(6))
    return (
        offered + random.sample([*_GUESSES, recent_step], 3) if offered else [*_GUESSES, *[recent_step] * 9]
    )


def check_state(state: State) -> None:
    everyone = list(state.combatants.values())
    effects = [effect for who in everyone for effect in who.effects]
    _require_distinct(
        "ids", [*state.combatants, *(entry.id for entry in state.due), *(each.id for each in effects)]
    )
    _require_distinct("names", [fold(who.name) for who in everyone])
    _require_distinct("labels", [who.label for who in everyone])
    for who in everyone:
        _require_distinct(f"the effects on {who.name}", [(each.what, each.secret) for each in who.effects])
        assert who.at is None or state.table.holds(who.at), f"{who.name} is off the table"
        assert not (who.provisional and who.visible), f"{who.name} is seen under a provisional name"
        assert all(count > 0 for count in who.actions.values()), f"{who.name} has spent {who.actions}"
    _check_queue(state)


def _check_queue(state: State) -> None:
    _require_distinct("places in the order", list(state.order))
    assert state.active is None or state.active in state.order, "the one who has the turn is not in the order"
    assert state.fighting or not state.order, "there is an order with no fight"
    runs = groupby(state.combatants[id_].group for id_ in state.order)
    _require_distinct("groups in the order", [group for group, _members in runs if group is not None])


def _require_distinct(what: str, values: Sequence[Hashable]) -> None:
    assert len(set(values)) == len(values), f"{what} repeat: {values}"

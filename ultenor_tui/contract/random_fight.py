"""A fight of random commands and answers, checked after each."""

from pathlib import Path
from random import Random

from ultenor_tui.contract.display import button_lines, check_display, shown_text
from ultenor_tui.contract.invariants import check_state
from ultenor_tui.contract.lines import random_line
from ultenor_tui.core.answers import Overtaken
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.events import Owed, Rolled, Said, Step
from ultenor_tui.core.game import Game
from ultenor_tui.core.questions import Answer, Choose, Question, Throw
from ultenor_tui.core.state import State
from ultenor_tui.core.text import ScreenText, Text
from ultenor_tui.exchange.snapshot import snapshot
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
    f"add {LURKERS[0]} hidden at=12,16",
    f"add {LURKERS[1]} hidden size=large",
    "start",
)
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
        return random_line(self.random.choice(self._verbs), runner.context(NARRATOR), self.random)

    def _give(self, line: str) -> None:
        before = self.runner.state
        self.lines.append(line)
        try:
            result = self.runner.submit(line, asking=True)
            while isinstance(result, Pending):
                assert result.question is not None
                result = self.runner.answer(result, self._answer(result.question))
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

"""The command line, with its completion, hint line and history."""

from contextlib import suppress
from itertools import islice, takewhile
from typing import Protocol

from msgspec.structs import replace

from ultenor_tui.commands.completion import MOST_OFFERED, Completion, complete
from ultenor_tui.commands.own_words import own_example, own_line
from ultenor_tui.commands.params import all_params, own_name, placeholder
from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.commands.tokens import is_blank
from ultenor_tui.commands.verbs.effects import EffectName, conditions_of
from ultenor_tui.core.errors import Illegal, Refusal
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import _, joined, keyword
from ultenor_tui.core.values.kinds import Suggestion
from ultenor_tui.core.views.odds import describe_odds
from ultenor_tui.runner.runner import Runner
from ultenor_tui.runner.seat_view import SeatView
from ultenor_tui.runner.seats import Seat
from ultenor_tui.ui.controller import CANCEL_KEYS, Controller, Gesture, Prompting, Typing
from ultenor_tui.ui.text.lines import Line, flowed, strung


class Commanded(Protocol):
    """The encounter, as far as the command line needs it."""

    runner: Runner
    seat: Seat
    seat_view: SeatView
    vocabulary: Vocabulary
    history: list[str]

    def context(self) -> Context: ...

    def with_actors(self, line: str) -> str: ...

    def run(self, line: str) -> None: ...


class CommandLine(Gesture[Controller]):
    typing: Typing

    def __init__(self, owner: Controller, encounter: Commanded, text: str = "") -> None:
        """`text` is the start of a line that a key or a button has written, in English."""
        super().__init__(owner)
        verb = encounter.vocabulary.find(text.partition(" ")[0])
        text = self.voice(own_line(verb, text, encounter.context())) if verb else text
        self.encounter, self.typing, self._given = encounter, Typing("", text), text
        self._recalled = 0
        self._cycling: tuple[Completion, int] | None = None

    def edits(self, key: str) -> bool:
        if key == "backspace" and self.typing.text == self._given:
            return False
        return super().edits(key) and not (key == " " and self._ends_in_a_space())

    def edited(self) -> None:
        self._cycling = None

    def press(self, key: str) -> None:
        cycling, self._cycling = self._cycling, None
        if key in CANCEL_KEYS:
            self.close()
        elif key == "enter":
            self._submit()
        elif key in ("tab", "shift+tab"):
            self._complete(cycling, 1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)

    def add_word(self, word: str) -> None:
        head = self.typing.text[: self.typing.caret]
        self.typing.insert(f"{word} " if head[-1:] in ("", " ", "=", ",") else f" {word} ")
        self.edited()

    def paste(self, text: str) -> None:
        if "\n" in text.replace("\r", "\n").strip():
            self.close()
            self.owner.paste(text)
        else:
            self.typing.insert(text.strip("\r\n"))

    def prompting(self, width: int) -> Prompting:
        completion, lit = self._cycling or (self._completion(), -1)
        guide = self._odds(completion.verb) or self._usage(completion)
        return Prompting([guide], self.typing, [self._offers(completion, lit, width)])

    def _ends_in_a_space(self) -> bool:
        """As it does after a completion, when fingers add another."""
        return self.typing.text.endswith(" ") and self.typing.caret == len(self.typing.text)

    def _submit(self) -> None:
        line, history = self.typing.text.strip(), self.encounter.history
        self.close()
        if is_blank(line):
            return
        history[:] = [*(earlier for earlier in history if earlier != line), line]
        try:
            self.encounter.run(line)
        except Refusal as refusal:
            if not isinstance(refusal, Illegal):
                self.owner.enter(self)
            raise

    def _recall(self, step: int) -> None:
        history = self.encounter.history
        self._recalled = max(0, min(len(history), self._recalled + step))
        self.typing.set(history[-self._recalled] if self._recalled else self._given)

    def _completion(self) -> Completion:
        encounter, line = self.encounter, self.typing.text[: self.typing.caret]
        found = complete(encounter.vocabulary, line, encounter.context(), self.voice)
        offers, typed = found.suggestions, fold(line[found.start :])
        if not line[: found.start].strip():
            offers = self._known_verbs(offers) or offers
        elif found.verb and not encounter.seat.narrates:
            theirs = (param for param in all_params(found.verb) if param.narrator_only)
            barred = {name for param in theirs for name in (param.name, self.voice(own_name(param)))}
            offers = tuple(each for each in offers if each.text.strip("= ") not in barred)
        elif (
            found.verb and found.verb.name == "add" and found.param and found.param.name in ("count", "name")
        ):
            offers += self._shipped_creatures(typed, unless={fold(each.text) for each in offers})
        elif found.param and type(found.param.kind) is EffectName:
            offers = self._conditions(typed, offers)
        return replace(found, suggestions=offers)

    def _conditions(self, typed: str, offers: tuple[Suggestion, ...]) -> tuple[Suggestion, ...]:
        """By their names in the viewer's language, wherever those may be typed as well as the ids."""
        game = self.encounter.runner.game
        known, local = conditions_of(game), {}
        for condition in game.conditions:
            shown = self.voice(condition.label)
            if fold(shown).startswith(typed) and (found := known.find(shown)) and found.value == condition.id:
                local[condition.id] = Suggestion(quote(shown) + " ", condition.summary)
        return (*local.values(), *(each for each in offers if each.text.strip() not in local))[:MOST_OFFERED]

    def _known_verbs(self, offers: tuple[Suggestion, ...]) -> tuple[Suggestion, ...]:
        """Those in the viewer's language or in English, and not in a third."""
        verbs = self.encounter.vocabulary.verbs
        known = {name for verb in verbs for name in (verb.name, self.voice(keyword(verb.name, verb.names)))}
        return tuple(each for each in offers if each.text.strip() in known)

    def _shipped_creatures(self, typed: str, unless: set[str]) -> tuple[Suggestion, ...]:
        names = self.encounter.context().sources.creature_names(shipped=True)
        matching = (quote(name) for name in names if fold(name).startswith(typed))
        return tuple(
            Suggestion(f"{name} like={name} ")
            for name in islice(matching, MOST_OFFERED)
            if fold(name) not in unless
        )

    def _complete(self, cycling: tuple[Completion, int] | None, step: int) -> None:
        """Fills in what all the offers share; when there is no more of that, goes through them."""
        completion, lit = cycling or (self._completion(), min(0, -step))
        texts = [each.text for each in completion.suggestions]
        if not texts:
            return
        text, cursor = self.typing.text, self.typing.caret
        filled = _shared_start(texts)
        if len(texts) > 1 and (cycling or len(filled) <= cursor - completion.start):
            self._cycling = completion, (lit + step) % len(texts)
            filled = texts[self._cycling[1]]
        self.typing.set(text[: completion.start] + filled, text[cursor:])

    def _odds(self, verb: Verb | None) -> Line:
        if verb and verb.tests:
            with suppress(Refusal):
                if odds := self.encounter.seat_view.odds_of(self.encounter.with_actors(self.typing.text)):
                    return self.voice.line(describe_odds(odds), "warning")
        return []

    def _usage(self, completion: Completion) -> Line:
        verb = completion.verb
        if verb is None:
            return self.voice.hint("escape", _("back to the keys"))
        now = completion.param.name if completion.param else None
        parts = [
            self.voice.line(placeholder(each), "key" if each.name == now else "dim")
            for each in verb.params
            if self.encounter.seat.narrates or not each.narrator_only
        ]
        if verb.fields:
            parts.append(self.voice.line(_("[FIELD=VALUE…]"), "dim"))
        return strung(parts, (" ", "")) or self.voice.line(verb.summary, "dim")

    def _offers(self, completion: Completion, lit: int, width: int) -> Line:
        offers = completion.suggestions
        if not offers:
            verb = completion.verb
            line = own_example(verb, self.encounter.context()) if verb and verb.example else ""
            example = _("For example: {line}", line=line) if line else ""
            return self.voice.line(joined(verb.summary if verb else "", example), "dim")
        parts = [
            [(self.voice(_shown(each)), "lit" if index == lit else "")] for index, each in enumerate(offers)
        ]
        if len(offers) == 1 or lit >= 0:
            parts[max(0, lit)] += [(" ", ""), *self.voice.line(offers[max(0, lit)].note, "dim")]
        return [("Tab ", "key"), *flowed(parts[max(0, lit - 1) :], width - 4)[0]]


def _shared_start(texts: list[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in alike)


def _shown(offer: Suggestion) -> str:
    return offer.text.partition(" like=")[0].strip().replace('"', "")

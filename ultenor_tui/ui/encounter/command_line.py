"""The command line, with its completion, hint line and history."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ultenor_tui.commands.completion import MOST_OFFERED, Completion, complete
from ultenor_tui.commands.params import all_params, placeholder
from ultenor_tui.commands.tokens import is_blank
from ultenor_tui.commands.verbs.effects import EffectName, conditions_of
from ultenor_tui.core.errors import Illegal, Refusal
from ultenor_tui.core.rules.command import quote
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.spelling import fold
from ultenor_tui.core.text.words import _, joined
from ultenor_tui.core.values.kinds import Suggestion
from ultenor_tui.core.views.odds import describe_odds
from ultenor_tui.ui.drawing.lines import Line, flowed, strung, width_of
from ultenor_tui.ui.encounter.keymap import local_name
from ultenor_tui.ui.modes.editor import Editor
from ultenor_tui.ui.screen import Mode

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen


class CommandLine(Mode["EncounterScreen"]):
    def __init__(self, screen: EncounterScreen, text: str = "") -> None:
        super().__init__(screen)
        self.editor, self._given = Editor(text), text
        self._recalled = 0
        self._cycling: tuple[Completion, int] | None = None

    def press(self, key: str) -> None:
        cycling, self._cycling = self._cycling, None
        if key == "escape" or (key == "backspace" and self.editor.text in ("", self._given)):
            self.close()
        elif key == "enter":
            self._submit()
        elif key in ("tab", "shift+tab"):
            self._complete(cycling, 1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key != " " or not self._ends_in_a_space():
            self.editor.press(key)

    def paste(self, text: str) -> None:
        if "\n" in text.replace("\r", "\n").strip():
            self.close()
            self.screen.paste(text)
        else:
            self.editor.insert(text.strip("\r\n"))

    def footer(self, width: int) -> list[Line]:
        completion, lit = self._cycling or (self._completion(), -1)
        prompt: Line = [("› ", "title"), *self.editor.line(width - 2)]
        guide = self._odds(completion.verb) or self._usage(completion)
        if width_of(prompt) + width_of(guide) + 3 <= width:
            return [[*prompt, ("  ", ""), *guide], self._offers(completion, lit, width)]
        return [guide, prompt, self._offers(completion, lit, width)]

    def _ends_in_a_space(self) -> bool:
        """As it does after a completion, when fingers add another."""
        return self.editor.text.endswith(" ") and self.editor.cursor == len(self.editor.text)

    def _submit(self) -> None:
        line, history = self.editor.text.strip(), self.screen.history
        self.close()
        if is_blank(line):
            return
        history[:] = [*(earlier for earlier in history if earlier != line), line]
        try:
            self.screen.run(line)
        except Refusal as refusal:
            if not isinstance(refusal, Illegal):
                self.screen.enter(self)
            raise

    def _recall(self, step: int) -> None:
        history = self.screen.history
        self._recalled = max(0, min(len(history), self._recalled + step))
        self.editor.set(history[-self._recalled] if self._recalled else self._given)

    def _completion(self) -> Completion:
        screen, line = self.screen, self.editor.text[: self.editor.cursor]
        found = complete(screen.vocabulary, line, screen.context())
        offers, typed = found.suggestions, fold(line[found.start :])
        if not line[: found.start].strip():
            offers = self._in_own_language(typed) or offers
        elif found.verb and not screen.seat.narrates:
            barred = {param.name for param in all_params(found.verb) if param.narrator_only}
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
        game = self.screen.runner.game
        known, local = conditions_of(game), {}
        for condition in game.conditions:
            shown = self.voice(condition.label)
            if fold(shown).startswith(typed) and (found := known.find(shown)) and found.value == condition.id:
                local[condition.id] = Suggestion(quote(shown) + " ", condition.summary)
        return (*local.values(), *(each for each in offers if each.text.strip() not in local))[:MOST_OFFERED]

    def _in_own_language(self, typed: str) -> tuple[Suggestion, ...]:
        """The verbs that start so in the viewer's language, or else in English."""
        offers = []
        for verb in self.screen.vocabulary.verbs:
            names = (local_name(verb, self.voice.language), verb.name)
            if name := next((name for name in names if fold(name).startswith(typed)), None):
                offers.append(Suggestion(name + " ", verb.summary))
        return tuple(offers[:MOST_OFFERED])

    def _shipped_creatures(self, typed: str, unless: set[str]) -> tuple[Suggestion, ...]:
        names = self.screen.context().sources.creature_names(shipped=True)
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
        text, cursor = self.editor.text, self.editor.cursor
        filled = _shared_start(texts)
        if len(texts) > 1 and (cycling or len(filled) <= cursor - completion.start):
            self._cycling = completion, (lit + step) % len(texts)
            filled = texts[self._cycling[1]]
        self.editor.set(text[: completion.start] + filled)
        self.editor.text += text[cursor:]

    def _odds(self, verb: Verb | None) -> Line:
        if verb and verb.tests:
            with suppress(Refusal):
                if odds := self.screen.seat_view.odds_of(self.screen.with_actors(self.editor.text)):
                    return self.voice.line(describe_odds(odds), "warning")
        return []

    def _usage(self, completion: Completion) -> Line:
        verb = completion.verb
        if verb is None:
            return self.voice.hints([("escape", _("back to the keys"))], 40)[0]
        now = completion.param.name if completion.param else None
        parts = [
            self.voice.line(placeholder(each), "key" if each.name == now else "dim")
            for each in verb.params
            if self.screen.seat.narrates or not each.narrator_only
        ]
        if verb.fields:
            parts.append(self.voice.line(_("[FIELD=VALUE…]"), "dim"))
        return strung(parts, (" ", "")) or self.voice.line(verb.summary, "dim")

    def _offers(self, completion: Completion, lit: int, width: int) -> Line:
        offers = completion.suggestions
        if not offers:
            verb = completion.verb
            example = _("For example: {line}", line=verb.example) if verb and verb.example else ""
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

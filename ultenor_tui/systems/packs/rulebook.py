"""A pack made ready for play: its formulas parsed, its labels translated and its lists indexed."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ultenor_tui.api.formulas import Formula
from ultenor_tui.api.game import Game, Ruleset
from ultenor_tui.api.kinds import YES_NO, DiceExpression, Kind, Member, OneOf, Several, Whole, Wording
from ultenor_tui.api.sheets import Field
from ultenor_tui.api.state import Combatant, Value, Values
from ultenor_tui.api.words import Words, fold_key, in_languages
from ultenor_tui.systems.packs import format as declared
from ultenor_tui.systems.packs.format import Source

SQUARE = 3
"""Centimetres."""
FUNCTIONS = {"has": 1, "target.has": 1, "actor.has": 1, "before.has": 1, "showing": 1}
_ROWS = re.compile(r"(-?\d{1,6})(?:\s*[-–]\s*(-?\d{1,6}))?")


class Testable(NamedTuple):
    """A test, with one of its scores if it has any."""

    name: str
    id: str
    test: declared.Test
    score: Source
    score_label: Words
    label: Words


class Rulebook:
    """All but `pack`, `formula` and the labels take the pack to have been checked."""

    def __init__(self, pack: declared.Pack) -> None:
        self.pack = pack
        self._formulas: dict[Source, Formula] = {}
        self._words: dict[str, Words] = {}
        self.worked_out: dict[int, tuple[tuple[Combatant, dict[str, Any]], ...]] = {}
        """By a combatant's id, the last two ways that it stood, with the figures that followed."""
        self.chances: dict[object, float | None] = {}
        """Those worked out so far, of tests whose degrees may overrule the total."""

    def formula(self, source: Source) -> Formula:
        if source not in self._formulas:
            self._formulas[source] = Formula(text_of(source), None, FUNCTIONS)
        return self._formulas[source]

    def words(self, text: str) -> Words:
        if text not in self._words:
            self._words[text] = in_languages(text, self._translations(text))
        return self._words[text]

    def label(self, id_: str, label: str = "") -> Words:
        return self.words(label or id_.replace("_", " "))

    def names(self, labels: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
        """For each id, its label in every language, wherever no other goes by the same word."""
        taken, names = set(map(fold_key, labels)), {}
        for id_, label in labels.items():
            label = label or id_.replace("_", " ")
            others = {fold_key(each): each for each in (label, *self._translations(label).values())}
            names[id_] = tuple(each.replace(" ", "_") for key, each in others.items() if key not in taken)
            taken.update(others)
        return names

    def _translations(self, text: str) -> dict[str, str]:
        return {language: known[text] for language, known in self.pack.words.items() if text in known}

    # Fields

    def choices(self, choices: Iterable[str]) -> OneOf[str]:
        names = self.names({each: each for each in choices})
        return OneOf(*(Member(each, self.words(each), others) for each, others in names.items()))

    def kind_of(self, field: declared.Field) -> Kind:
        match field.kind:
            case "number":
                return Whole(field.least, field.most)
            case "flag":
                return YES_NO
            case "dice":
                return DiceExpression()
            case "choice":
                return self.choices(field.choices)
            case "list":
                return Several(self.choices(field.choices) if field.choices else Wording(60), 100)
        return Wording(1000)

    def default_of(self, field: declared.Field) -> Value:
        """None for one that a formula gives."""
        if field.default is None or has_formula(field):
            return None
        return self.kind_of(field).read(text_of(field.default))

    def fields_from(self, fields: Mapping[str, declared.Field]) -> dict[str, Field]:
        names = self.names({id_: each.label for id_, each in fields.items()})
        maxima = {each.full for each in fields.values()}
        return {
            id_: Field(
                id_,
                self.label(id_, each.label),
                self.kind_of(each),
                self.default_of(each),
                (*each.names, *names[id_]),
                self.words(each.section),
                self.words(each.summary),
                public=each.public,
                passing=each.passing or bool(each.full),
                fixed=id_ in maxima,
            )
            for id_, each in fields.items()
        }

    @cached_property
    def fields(self) -> dict[str, Field]:
        return self.fields_from(self.pack.fields)

    @cached_property
    def weapon_fields(self) -> dict[str, Field]:
        return self.fields_from(self.pack.weapon)

    @cached_property
    def weapons(self) -> dict[str, Values]:
        return {
            name: {key: self.weapon_fields[key].read(text_of(value)) for key, value in values.items()}
            for name, values in self.pack.weapons.items()
        }

    def figure_label(self, name: str) -> Words:
        """What the working calls a name in a formula."""
        owner, _dot, id_ = name.rpartition(".")
        field = (self.pack.weapon if owner == "weapon" else self.pack.fields).get(id_)
        return self.label(id_, field.label if field else "")

    # Rules

    @cached_property
    def testables(self) -> dict[str, Testable]:
        """By `save_dex`, and by plain `dex` for the first test to have that score."""
        found: dict[str, Testable] = {}
        for id_, test in self.pack.tests.items():
            label = self.label(id_, test.label)
            if not test.scores:
                found[id_] = Testable(id_, id_, test, 0, "", label)
            for score, source in scores_of(test).items():
                name = f"{id_}_{score}"
                found[name] = Testable(name, id_, test, source, self.figure_label(score), label)
                if score not in self.pack.tests:
                    found.setdefault(score, found[name])
        return found

    @cached_property
    def brought(self) -> dict[str, tuple[str, ...]]:
        """Each condition, and all those that it includes."""
        brought = {}
        for id_ in self.pack.conditions:
            reached = [id_]
            for each in reached:
                reached += (other for other in self.pack.conditions[each].includes if other not in reached)
            brought[id_] = tuple(reached)
        return brought

    @cached_property
    def altered(self) -> frozenset[str]:
        """The figures that some condition sets."""
        return frozenset(name for each in self.pack.conditions.values() for name in each.set)

    @cached_property
    def automatic(self) -> dict[str, Source]:
        """The conditions that begin by themselves, and when."""
        return {id_: each.when for id_, each in self.pack.conditions.items() if each.when is not None}

    @cached_property
    def triggers(self) -> dict[tuple[str, str], list[declared.Trigger]]:
        found: dict[tuple[str, str], list[declared.Trigger]] = {}
        for trigger in self.pack.triggers:
            found.setdefault((trigger.on, trigger.of), []).append(trigger)
        return found

    @cached_property
    def tracks(self) -> tuple[str, ...]:
        return self.pack.damage.tracks if self.pack.damage else ()

    @cached_property
    def health(self) -> str:
        """The field that healing gives back, in a pack that has damage."""
        named = self.pack.damage.heals if self.pack.damage else ""
        return named or max(self.tracks, key=lambda each: bool(self.pack.fields[each].full), default="")

    @property
    def usual_action(self) -> str:
        return next(iter(self.pack.actions), "action")

    def action_label(self, kind: str) -> Words:
        return self.label(kind, self.pack.actions[kind].label if kind in self.pack.actions else "")

    def condition_label(self, id_: str) -> Words:
        return self.label(id_, self.pack.conditions[id_].label)

    def centimetres(self, length: float) -> float:
        return length * SQUARE / self.pack.movement.per_square

    def in_units(self, centimetres: float) -> float:
        return centimetres * self.pack.movement.per_square / SQUARE


class BookedGame(Game):
    """All that the rules need to know of the game that they serve."""

    book: Rulebook


def booked(game: Ruleset) -> BookedGame:
    assert isinstance(game, BookedGame)
    return game


def book_of(game: Ruleset) -> Rulebook:
    return booked(game).book


def text_of(source: Source) -> str:
    return str(source).lower() if isinstance(source, bool) else str(source)


def has_formula(field: declared.Field) -> bool:
    return field.kind == "number" and isinstance(field.default, str)


def scores_of(test: declared.Test) -> Mapping[str, Source]:
    return test.scores if isinstance(test.scores, dict) else {each: each for each in test.scores}


def rows_named(key: str) -> range:
    """The totals that a table's row stands for. None, if it is neither a number nor a range."""
    found = _ROWS.fullmatch(key.strip())
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)

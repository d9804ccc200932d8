"""Dice typed in place of a number, as in `add 1d3 Rat pv=2d8+2`."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from ultenor_tui.core.dice import Expression, is_roll, parse_dice
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.rolls.rolling import roll_expression
from ultenor_tui.core.rules.ruleset import Rule
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.text.spelling import shorten
from ultenor_tui.core.text.words import Phrase, _
from ultenor_tui.core.values.kinds import Kind, Whole

ROLLED = Phrase("typed.rolled", "Roll {dice} for {name}: {totals}")
KEPT_IN_RANGE = Phrase("typed.in-range", "{total} (taken as {kept})")


class ToRoll(Struct, frozen=True):
    """Stands among a command's arguments until its rule runs, since parsing throws no dice."""

    name: str
    dice: Expression
    least: int
    most: int
    value_of: Callable[[int], Any]


def to_roll(name: str, kind: Kind, text: str) -> ToRoll | None:
    """None unless the kind is a number and the text is dice."""
    if not (isinstance(kind, Whole) and is_roll(text)):
        return None
    dice = parse_dice(text)
    if dice.least > kind.most or dice.most < kind.least:
        raise Malformed(
            _(
                "“{text}” never rolls a number from {least} to {most}.",
                text=shorten(text),
                least=kind.least,
                most=kind.most,
            )
        )
    return ToRoll(name, dice, kind.least, kind.most, lambda total: kind.read(str(total)))


def has_dice(args: Mapping[str, Any]) -> bool:
    return any(isinstance(value, ToRoll) for value in (*args.values(), *args.get("fields", {}).values()))


def rolled(value: Any, times: int = 1) -> Rule[list[Any]]:
    """The value so many times over, rolled afresh each time if it is dice."""
    if not isinstance(value, ToRoll):
        return [value] * times
    values, shown = [], []
    for _time in range(times):
        total, _working = yield from roll_expression(None, value.dice, str(value.dice), by_app=True)
        kept = max(value.least, min(total, value.most))
        values.append(value.value_of(kept))
        shown.append(total if kept == total else KEPT_IN_RANGE(total=total, kept=kept))
    yield Said(ROLLED(dice=str(value.dice), name=value.name, totals=shown), secret=True)
    return values


def all_rolled(values: Mapping[str, Any], times: int = 1) -> Rule[list[dict[str, Any]]]:
    copies: list[dict[str, Any]] = [{} for _time in range(times)]
    for name, value in values.items():
        for copy, result in zip(copies, (yield from rolled(value, times)), strict=True):
            copy[name] = result
    return copies

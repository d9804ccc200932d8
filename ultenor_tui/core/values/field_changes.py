"""The kinds of `change=`, by which an effect or an item adds to fields for a while, and of `harm=`."""

import re
from collections.abc import Iterable

from ultenor_tui.core.dice import parse_dice
from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.state.state import Value
from ultenor_tui.core.text.spelling import plain_number, shorten, with_suggestion
from ultenor_tui.core.text.words import Words, _, joined, lasting, signed
from ultenor_tui.core.values.fields import Field, find_field
from ultenor_tui.core.values.kinds import Kind, Suggestion

LONGEST = 400
MOST_HARM = 9999
_CHANGE = re.compile(r"(.+?) ?[=:]? ?([+-]) ?([0-9]{1,4})")


class Harm(Kind[str]):
    """A number above 0, or dice, kept as text in its tidy form."""

    def read(self, text: str) -> str:
        harm = parse_dice(text)
        if not harm.dice and not 0 < harm.bonus <= MOST_HARM:
            raise Malformed(
                _(
                    "“{text}” is not a whole number from {least} to {most}.",
                    text=shorten(text),
                    least=1,
                    most=MOST_HARM,
                )
            )
        return str(harm)


class Changes(Kind[dict[str, int]]):
    """Such as `skill+2,armour-1`, read as an amount for each field's id."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self.fields = tuple(fields)

    def read(self, text: str) -> dict[str, int]:
        if len(text) > LONGEST:
            raise Malformed(_("“{text}” is longer than {most} characters.", text=shorten(text), most=LONGEST))
        changes: dict[str, int] = {}
        for part in [part for part in re.split(r"[,;]", text) if part.strip()] or [text]:
            field, amount = self._one(" ".join(plain_number(part).split()))
            if field.id in changes:
                raise Malformed(_("{field} is changed twice.", field=field.label))
            changes[field.id] = amount
        return changes

    def suggestions(self) -> Iterable[Suggestion]:
        return (
            Suggestion(f"{field.id}+1", joined(field.label, "+1", by=" "))
            for field in self.fields
            if field.can_change
        )

    def write(self, value: Value) -> str:
        return ",".join(f"{id_}{amount:+d}" for id_, amount in value.items())

    def show(self, value: Value) -> Words:
        """Fit for a save's log too."""
        labels = {field.id: field.label for field in self.fields if field.id in value}
        each = (joined(lasting(labels.get(id_, id_)), signed(n), by=" ") for id_, n in value.items())
        return joined(*each, by=", ")

    def _one(self, text: str) -> tuple[Field, int]:
        known = [field.id for field in self.fields if field.can_change]
        found = _CHANGE.fullmatch(text)
        if not found or not int(found[3]):
            example = f"{known[0]}+2" if known else "+2"
            raise Malformed(
                _("“{text}” is not a change such as {example}.", text=shorten(text), example=example)
            )
        field = find_field(self.fields, found[1])
        if field is None:
            reason = _("The sheet has no field “{name}”.", name=shorten(found[1]))
            raise Malformed(with_suggestion(reason, found[1], known))
        if not field.can_change:
            raise Malformed(
                _("{field} is not a score that can go up or down for a while. Use “set”.", field=field.label)
            )
        return field, int(found[2] + found[3])

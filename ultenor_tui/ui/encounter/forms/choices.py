"""What a blank of some kind offers, in the viewer's words."""

from typing import NamedTuple

from ultenor_tui.commands.verbs.effects import EffectName, Until
from ultenor_tui.commands.verbs.powers import UsableName
from ultenor_tui.core.rules.verbs import Context, Lookup
from ultenor_tui.core.text.words import Words, _
from ultenor_tui.core.values.kinds import Kind, Suggestion
from ultenor_tui.ui.text.voice import Voice

_LONGEST_LABEL = 28


class Choice(NamedTuple):
    label: str
    value: str
    """What a command line calls it."""
    note: Words = ""


def choices_of(kind: Kind, context: Context, voice: Voice) -> list[Choice]:
    offers = list(kind.offer(context) if isinstance(kind, Lookup) else kind.suggestions())
    if isinstance(kind, EffectName):
        labels = {each.id: each.label for each in context.game.conditions}
        return [Choice(voice(labels.get(text, text)), text, note) for text, note in offers]
    if isinstance(kind, UsableName):
        return [Choice(text, text, note) for text, note in offers]
    if isinstance(kind, Until):
        return [Choice(voice(_moment(text)), text) for text, _note in offers]
    names = {who.name for who in context.state.combatants.values()}
    return _labelled([Suggestion(each.text) if each.text in names else each for each in offers], voice)


def _labelled(offers: list[Suggestion], voice: Voice) -> list[Choice]:
    """A note serves as the label where it is short and tells its offer from the others."""
    notes = [voice(each.note) for each in offers]
    return [
        Choice(note, text)
        if 0 < len(note) <= _LONGEST_LABEL and notes.count(note) == 1
        else Choice(text, text, note)
        for (text, _note), note in zip(offers, notes, strict=True)
    ]


def _moment(text: str) -> Words:
    edge, _colon, name = text.partition(":")
    return _("{who} starts a turn", who=name) if edge == "start" else _("{who} ends a turn", who=name)

"""Which key does what, from the verbs' and panels' own records and the user's settings."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ultenor_tui.commands.params import usage
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.text.language import LANGUAGES
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.text.words import Words
from ultenor_tui.core.views.panels import Panel

POWERS = "powers"
"""This action shares its key with the game's own magic, which keeps it for those who have no powers."""


class KeyedAction(NamedTuple):
    name: str
    """What the settings call it."""
    key: str
    label: Words
    summary: Words
    typed: Words
    """How it is typed."""
    verb: Verb | None = None
    panel: Panel | None = None


class Keymap:
    def __init__(self, verbs: Iterable[Verb], panels: Iterable[Panel], keys: Mapping[str, str]) -> None:
        """`keys` are the user's own choices, by action."""
        chosen = {fold_key(name): key_named(key) for name, key in keys.items()}
        usual = list(_actions(verbs, panels))
        rebound = [
            each._replace(key=chosen[fold_key(each.name)]) for each in usual if fold_key(each.name) in chosen
        ]
        kept = [each for each in usual if fold_key(each.name) not in chosen]
        kept.sort(key=lambda each: each.name != POWERS)
        self.by_key = {binding.key: binding for binding in (*kept, *rebound) if binding.key}
        keys = {binding.name: key for key, binding in self.by_key.items()}
        keys |= {
            each.name: each.key for each in kept if each.name == POWERS and each.key not in chosen.values()
        }
        self.bindings = [binding._replace(key=keys.get(binding.name, "")) for binding in usual]

    def key_of(self, name: str) -> str:
        """A panel that has taken a verb's key stands in for the verb."""
        keys = {binding.name: binding.key for binding in self.bindings}
        return keys.get(name) or keys.get(f"screen-{name}", "")


def local_name(verb: Verb, language: str) -> str:
    """A verb with one alias has it in both other languages."""
    place = list(LANGUAGES).index(language)
    return (verb.name, *verb.names)[min(place, len(verb.names))]


def key_named(name: str) -> str:
    return " " if name.lower() == "space" else name if len(name) == 1 else name.lower()


def _actions(verbs: Iterable[Verb], panels: Iterable[Panel]) -> Iterable[KeyedAction]:
    for verb in verbs:
        yield KeyedAction(verb.name, verb.key, verb.label, verb.summary, usage(verb), verb)
    for panel in panels:
        yield KeyedAction(
            f"screen-{panel.id}",
            panel.key,
            panel.label,
            panel.title,
            Command("screen", panel.id).line,
            panel=panel,
        )

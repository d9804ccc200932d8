"""Faults in what a game declares, each as a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ultenor_tui.commands.params import all_params, named
from ultenor_tui.commands.vocabulary import vocabulary_of
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.changes import SHARED_EXITS
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Context, Verb
from ultenor_tui.core.text.spelling import fold_key
from ultenor_tui.core.values.arguments import Param
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import OneOf
from ultenor_tui.runner.opening import origin_of
from ultenor_tui.runner.runner import NARRATOR, Runner
from ultenor_tui.store.save import Save
from ultenor_tui.ui.encounter.keymap import POWERS
from ultenor_tui.ui.play.actions import ACTIONS, SHARED_PANELS


class Clash(NamedTuple):
    what: str
    key: str
    names: list[str]


def clashes(game: Game) -> Iterator[str]:
    return (f"{what}: {key!r} names {names}" for what, key, names in clashing(game))


def clashing(game: Game) -> Iterator[Clash]:
    runner = _empty_encounter(game)
    screen_verbs = [action.verb for action in ACTIONS if action.typed]
    verbs = [*runner.vocabulary.verbs, *screen_verbs]
    panels = (*game.panels, *SHARED_PANELS)
    yield from _shared("the game's verbs", ((verb.name,) for verb in game.verbs))
    yield from _shared("verbs", ((verb.name, *verb.names) for verb in verbs))
    yield from _shared("panels", ((panel.id, *panel.names) for panel in panels))
    yield from _shared("conditions", ((each.id, *each.names) for each in game.conditions))
    yield from _shared("exits", ((each.id, *each.names) for each in (*game.exits, *SHARED_EXITS)))
    yield from _shared("owed tests", ((each.id,) for each in game.owed_tests))
    # The screen may give a player one thing and the narrator another on the same key.
    screen_keys = {verb.key for verb in screen_verbs if not verb.for_players}
    bound = [verb for verb in screen_verbs if not (verb.for_players and verb.key in screen_keys)]
    bound = [verb for verb in bound if verb.name != POWERS]
    yield from _shared_keys([(verb.name, verb.key) for verb in (*runner.vocabulary.verbs, *bound)])
    yield from _shared_keys([(panel.id, panel.key) for panel in panels])
    for verb in vocabulary_of(game).verbs:
        yield from _clashes_within(verb, runner.context(NARRATOR))


def unreadable_defaults(game: Game) -> Iterator[str]:
    for field in (*game.sheet_fields(origin_of(game)), *game.weapon_fields, *game.options):
        if field.default is not None and _read_back(field) != field.default:
            yield f"{field.id}: {field.default!r} reads back as {_read_back(field)!r}"


def unreadable_examples(game: Game) -> Iterator[str]:
    """An example may name anyone, any step and any file, but must otherwise be understood."""
    for verb in vocabulary_of(game).verbs:
        if verb.example and not any(param.name in ("file", "step") for param in verb.params):
            yield from _fault_in_example(game, verb)


def _fault_in_example(game: Game, verb: Verb) -> Iterator[str]:
    runner = _empty_encounter(game)
    for word in re.findall(r"[^\W\d]\w*", verb.example):
        runner.submit(Command("add", word).line)
    runner.submit("add 4 Orc")
    try:
        if runner.understand(verb.example, NARRATOR).verb.name != verb.name:
            yield f"{verb.example}: it is no example of {verb.name}"
    except Refusal as refusal:
        yield f"{verb.example}: {refusal}"


def _empty_encounter(game: Game) -> Runner:
    return Runner(Save.in_memory(origin_of(game), 1))


def _clashes_within(verb: Verb, context: Context) -> Iterator[Clash]:
    fields = list(verb.fields(context)) if verb.fields else []
    params = all_params(verb)
    own_pairs = _spellings(verb.params, "pair")
    # A field that has a parameter's very name is filled by the game from that parameter.
    field_names = [(field.id, *field.names) for field in fields if not named(verb, "pair", field.id)]
    yield from _shared(f"{verb.name}'s parameters", ((param.name,) for param in params))
    yield from _shared(f"{verb.name}'s flags", _spellings(params, "flag"))
    yield from _shared(f"{verb.name}'s pairs", _spellings(params, "pair"))
    yield from _shared(f"{verb.name}'s fields", [*own_pairs, *field_names])
    for kind in (*(param.kind for param in params), *(field.kind for field in fields)):
        if isinstance(kind, OneOf):
            spellings = ((kind.write(member.value), *member.names) for member in kind.members)
            yield from _shared(f"{verb.name}'s values", spellings)


def _spellings(params: Iterable[Param], form: str) -> list[tuple[str, ...]]:
    return [(param.name, *param.names) for param in params if param.form == form]


def _shared(what: str, things: Iterable[tuple[str, ...]]) -> Iterator[Clash]:
    """Each thing is given as all the ways to type it, its own name first."""
    owners = defaultdict(list)
    for names in things:
        for key in {fold_key(name) for name in names}:
            owners[key].append(names[0])
    return (Clash(what, key, names) for key, names in owners.items() if len(names) > 1)


def _shared_keys(bindings: list[tuple[str, str]]) -> Iterator[Clash]:
    owners = defaultdict(list)
    for name, key in bindings:
        owners[key].append(name)
    return (Clash("keys", key, names) for key, names in owners.items() if key and len(names) > 1)


def _read_back(field: Field) -> object:
    try:
        return field.read(field.kind.write(field.default))
    except Refusal as refusal:
        return str(refusal)

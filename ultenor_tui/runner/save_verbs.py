"""Verbs that act on the save or the library instead of deciding a step: `undo`, `keep`, `encounter`.

They are declared at every start, so each imports what it needs only when it is given.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec.structs import replace

from ultenor_tui.commands.names import WhomArgs
from ultenor_tui.commands.own_words import own_line
from ultenor_tui.commands.parse import Vocabulary
from ultenor_tui.commands.verbs.notes_and_options import RELOADED
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.ruleset import Play, Rule
from ultenor_tui.core.rules.verbs import Call, Context, Lookup, Verb
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.state.state import State, Values
from ultenor_tui.core.text.words import Text, Words, _
from ultenor_tui.core.values.arguments import Arguments, flag, pair, word
from ultenor_tui.core.values.kinds import NAME, Suggestion, Wording
from ultenor_tui.runner.seats import Seat
from ultenor_tui.runner.sources import Sources
from ultenor_tui.store.disk import SaveFull
from ultenor_tui.store.paths import unused_path
from ultenor_tui.store.save import Save

if TYPE_CHECKING:
    from ultenor_tui.exchange.prepared import Prepared
    from ultenor_tui.runner.prepared_setup import StepBuilder


class Writer(Protocol):
    """What these verbs need of the runner."""

    game: Game
    save: Save
    language: str

    @property
    def state(self) -> State: ...

    @property
    def vocabulary(self) -> Vocabulary: ...

    def context(self, seat: Seat) -> Context: ...

    def submit(self, line: str, seat: Seat) -> object: ...

    def switch_to(self, save: Save) -> None: ...


class SaveVerb(NamedTuple):
    verb: Verb
    run: Callable[[Writer, Call, Seat], Text | Call]
    """Gives back what to tell the one who asked, or a command to decide like any other."""


def _in_own_words(runner: Writer, line: str, seat: Seat) -> Words:
    return own_line(runner.vocabulary.find(line.partition(" ")[0]), line, runner.context(seat))


def _undo(runner: Writer, call: Call, seat: Seat) -> Text:
    return _("Undone: {line}", line=_in_own_words(runner, runner.save.undo().line, seat))


def _redo(runner: Writer, call: Call, seat: Seat) -> Text:
    return _("Redone: {line}", line=_in_own_words(runner, runner.save.redo().line, seat))


_UNDOING = (
    SaveVerb(Verb("undo", _("Take back the last step"), key="u", label=_("undo")), _undo),
    SaveVerb(Verb("redo", _("Bring back what was undone"), key="U"), _redo),
)

_LOOKS_LIKE_A_PATH = re.compile(r"[/\\]|\.toml$", re.IGNORECASE)


class SetupName(Lookup[str]):
    """A party or an encounter in the library, or a file."""

    def __init__(self, parties_only: bool = False) -> None:
        self._parties_only = parties_only

    def look_up(self, text: str, context: Context) -> str:
        return Wording(1000).read(text)

    def offer(self, context: Context) -> Iterable[Suggestion]:
        from ultenor_tui.exchange.library.setups import own_setups, setups_of

        game = context.game
        known = own_setups(game.id, "parties") if self._parties_only else setups_of(game)
        return (Suggestion(setup.name, _("example") if setup.shipped else "") for setup in known)


class KeepArgs(WhomArgs):
    as_ = pair(NAME, _("NAME"))
    replace = flag()


class KeepPartyArgs(Arguments):
    name = word(NAME, _("NAME"), spills=True)
    replace = flag()


class KeepEncounterArgs(Arguments):
    name = word(NAME, _("NAME"), default=None, spills=True)
    replace = flag()


class PartyArgs(Arguments):
    name = word(SetupName(parties_only=True), _("PARTY"), spills=True)


class EncounterArgs(Arguments):
    name = word(SetupName(), _("PREPARED"), default=None, spills=True)
    title = pair(Wording(80), _("TEXT"))


class ReloadArgs(Arguments):
    file = word(Wording(1000), _("FILE"), default=None, spills=True)


def _keep(runner: Writer, call: Call, seat: Seat) -> Text:
    from ultenor_tui.exchange.library.creature import Creature
    from ultenor_tui.exchange.library.creatures import open_library
    from ultenor_tui.exchange.library.setups import AlreadyThere

    args, library = KeepArgs(call.args), open_library(runner.game)
    if args.as_ and len(args.who) > 1:
        raise Refusal(_("“as=” names one creature, and these are several."))
    kept: dict[str, Creature] = {}
    for who in args.who:
        name = args.as_ or (who.name if who.is_hero else who.kind)
        sheet = library.sheets.rested(runner.game.unhurt_sheet(who))
        kept.setdefault(name, library.tidied(Creature(name, sheet, who.side)))
    with library.writing():
        for name, creature in kept.items():
            there = None if args.replace else library.find(name)
            if there and there.fingerprint != creature.fingerprint:
                raise AlreadyThere(there.name)
        for creature in kept.values():
            library.store(creature)
    return _("Kept in the library: {names}", names=list(kept))


def _keep_party(runner: Writer, call: Call, seat: Seat) -> Text:
    from ultenor_tui.exchange.library.setups import store_setup
    from ultenor_tui.exchange.prepared import party_toml

    if not any(who.is_hero for who in runner.state.combatants.values()):
        raise Refusal(_("There are no heroes here."))
    args = KeepPartyArgs(call.args)
    text = party_toml(runner.game, runner.state, args.name)
    builder = _empty_stage(runner, runner.state.options)
    return _kept(store_setup(runner.game.id, "parties", args.name, text, args.replace, builder.set_up), seat)


def _keep_encounter(runner: Writer, call: Call, seat: Seat) -> Text:
    from ultenor_tui.exchange.library.setups import store_setup
    from ultenor_tui.exchange.prepared import encounter_toml

    args = KeepEncounterArgs(call.args)
    name = args.name or runner.state.title
    if not name:
        raise Refusal(_("The encounter has no title, so give it a name: keep-encounter NAME"))
    text = encounter_toml(runner.game, runner.state, name)
    path = store_setup(
        runner.game.id, "encounters", name, text, args.replace, _empty_stage(runner, {}).set_up
    )
    return _kept(path, seat)


def _empty_stage(runner: Writer, options: Values) -> StepBuilder:
    """On which to try what is about to be kept."""
    from ultenor_tui.core.dice import SeededDice
    from ultenor_tui.runner.prepared_setup import StepBuilder

    empty = State(runner.game.id, house=runner.state.house, options=options)
    return StepBuilder(Sources(runner.game, runner.save, is_local=False), empty, SeededDice(0, "rehearsal"))


def _kept(path: Path, seat: Seat) -> Text:
    return _("Kept in the library: {names}", names=path.stem if seat.name else str(path))


def _bring_party(runner: Writer, call: Call, seat: Seat) -> Call:
    """As one command, so that groups are whole before they are queued, and real dice are asked for."""
    from ultenor_tui.core.dice import SeededDice
    from ultenor_tui.runner.first_step import require_game
    from ultenor_tui.runner.prepared_setup import StepBuilder

    name = PartyArgs(call.args).name
    party = _prepared(runner, name, seat, parties_first=True)
    require_game(party.file, party.system, runner.game)
    sources, number = Sources(runner.game, runner.save, not seat.name), runner.save.next_number

    def arrive(play: Play) -> Rule[None]:
        builder = StepBuilder(
            sources, play.state, SeededDice(runner.save.seed, f"party.{number}"), whole=False
        )
        if not builder.add_party(party, runner.language):
            raise Refusal(_("“{name}” has no hero who is not here already.", name=name))
        yield from builder.events

    return replace(call, verb=replace(call.verb, rule=arrive))


def _reload_game(runner: Writer, call: Call, seat: Seat) -> Call:
    from ultenor_tui.runner.reloading import change_over, edited_game

    typed, old = ReloadArgs(call.args).file, runner.game
    new = edited_game(
        old, runner.state, Sources(old, runner.save, not seat.name).path(typed) if typed else None
    )

    def reload(play: Play) -> Rule[None]:
        yield from change_over(old, new, play.state)
        yield Said(RELOADED(game=new.title), "note")

    return replace(call, verb=replace(call.verb, rule=reload))


def _next_encounter(runner: Writer, call: Call, seat: Seat) -> Text:
    from ultenor_tui.runner.first_step import first_step, with_fight_ended
    from ultenor_tui.store.campaign_index import Link

    game, old, seed = runner.game, runner.save, next_seed(runner.save.seed)
    args = EncounterArgs(call.args)
    prepared = _prepared(runner, args.name, seat) if args.name else None
    title = args.title or ""
    # Rehearsed first, so that a mistake in the file does not end the fight for nothing.
    step = first_step(game, seed, prepared, with_fight_ended(game, old), title, runner.language, Link.to(old))
    if runner.state.fighting:
        with suppress(SaveFull):  # This is the way out of a full save, so the rehearsed ending has to do.
            runner.submit("end", seat)
            step = first_step(game, seed, prepared, runner.state, title, runner.language, Link.to(old))
    path = old.path and _next_path(old.path, title or (prepared.file.stem if prepared else ""))
    new = step.begin(path)
    old.close()
    runner.switch_to(new)
    return _("The next encounter is in a new save: {name}", name=path.name if path else "")


def _next_path(last: Path, name: str) -> Path:
    """Beside the last. After `evening` come `evening-2` and `evening-3`."""
    from ultenor_tui.exchange.library.files import file_stem

    first = re.sub(r"(?<=.)-[0-9]+$", "", last.stem)
    series = first if last.with_stem(first).exists() else last.stem
    return unused_path(last.parent, file_stem(name) if name else series)


def next_seed(seed: int) -> int:
    """It follows from the last, so that a script given `--seed` is repeatable through its encounters."""
    return int.from_bytes(blake2b(f"{seed}/sequel".encode(), digest_size=6).digest())


def _prepared(runner: Writer, name: str, seat: Seat, parties_first: bool = False) -> Prepared:
    from ultenor_tui.exchange.library.setups import own_setups, require_named, setups_of
    from ultenor_tui.runner.first_step import prepared_at

    if _LOOKS_LIKE_A_PATH.search(name):
        path = Sources(runner.game, runner.save, not seat.name).path(name)
    else:
        parties = own_setups(runner.game.id, "parties") if parties_first else []
        path = require_named([*parties, *setups_of(runner.game)], name).path
    return prepared_at(path, runner.language)


KEEP = Verb("keep", _("Save someone to the library, unhurt"), arguments=KeepArgs, example="keep orc1")
KEEP_PARTY = Verb(
    "keep-party",
    _("Save the heroes to the library as a party"),
    arguments=KeepPartyArgs,
    example="keep-party Thursday",
)
KEEP_ENCOUNTER = Verb(
    "keep-encounter",
    _("Save the map and everyone on it as a prepared encounter"),
    arguments=KeepEncounterArgs,
    example="keep-encounter Ford",
)
PARTY = Verb("party", _("Bring in a saved party"), arguments=PartyArgs, example="party Thursday")
ENCOUNTER = Verb(
    "encounter",
    _("Take the heroes, as they are, to the next encounter"),
    arguments=EncounterArgs,
    key="M",
    label=_("next encounter"),
    example="encounter Ford",
)
RELOAD_GAME = Verb("reload-game", _("Take in the edits to your game's file"), arguments=ReloadArgs)
_ALL = (
    *_UNDOING,
    SaveVerb(KEEP, _keep),
    SaveVerb(KEEP_PARTY, _keep_party),
    SaveVerb(KEEP_ENCOUNTER, _keep_encounter),
    SaveVerb(PARTY, _bring_party),
    SaveVerb(ENCOUNTER, _next_encounter),
    SaveVerb(RELOAD_GAME, _reload_game),
)
SAVE_VERBS = {each.verb.name: each for each in _ALL}

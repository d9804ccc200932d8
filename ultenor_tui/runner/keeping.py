"""Keeping things for later: creatures, the party, and the next encounter.

These verbs are declared at every start, so each imports what it needs only when it is given.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ultenor_tui.commands.names import WHOM
from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.kinds import NAME, Suggestion, Wording
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import State, Values
from ultenor_tui.core.text import Text, _
from ultenor_tui.core.verbs import Call, Context, Lookup, Param, Verb
from ultenor_tui.runner.chores import Chore
from ultenor_tui.runner.shelf import Shelf
from ultenor_tui.store.disk import SaveFull
from ultenor_tui.store.paths import unused_path

if TYPE_CHECKING:
    from ultenor_tui.exchange.prepared import Prepared
    from ultenor_tui.runner.runner import Runner
    from ultenor_tui.runner.seats import Seat
    from ultenor_tui.runner.staging import Stage

_LOOKS_LIKE_A_PATH = re.compile(r"[/\\]|\.toml$", re.IGNORECASE)


class SetupName(Lookup):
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


def _keep(runner: Runner, call: Call, seat: Seat) -> Text:
    from ultenor_tui.exchange.library.creature import Creature
    from ultenor_tui.exchange.library.creatures import open_library
    from ultenor_tui.exchange.library.setups import AlreadyThere

    library = open_library(runner.game)
    if call.args["as"] and len(call.args["who"]) > 1:
        raise Refusal(_("“as=” names one creature, and these are several."))
    kept: dict[str, Creature] = {}
    for who in call.args["who"]:
        name = call.args["as"] or (who.name if who.is_hero else who.kind)
        kept.setdefault(name, library.tidied(Creature(name, library.sheets.rested(who.sheet), who.side)))
    with library.writing():
        for name, creature in kept.items():
            there = None if call.args["replace"] else library.find(name)
            if there and there.fingerprint != creature.fingerprint:
                raise AlreadyThere(there.name)
        for creature in kept.values():
            library.store(creature)
    return _("Kept in the library: {names}", names=list(kept))


def _keep_party(runner: Runner, call: Call, seat: Seat) -> Text:
    from ultenor_tui.exchange.library.setups import store_setup
    from ultenor_tui.exchange.prepared_writing import party_toml

    if not any(who.is_hero for who in runner.state.combatants.values()):
        raise Refusal(_("There are no heroes here."))
    name = call.args["name"]
    text = party_toml(runner.game, runner.state, name)
    stage = _empty_stage(runner, runner.state.options)
    return _kept(store_setup(runner.game.id, "parties", name, text, call.args["replace"], stage.set_up), seat)


def _keep_encounter(runner: Runner, call: Call, seat: Seat) -> Text:
    from ultenor_tui.exchange.library.setups import store_setup
    from ultenor_tui.exchange.prepared_writing import encounter_toml

    name = call.args["name"] or runner.state.title
    if not name:
        raise Refusal(_("The encounter has no title, so give it a name: keep-encounter NAME"))
    text = encounter_toml(runner.game, runner.state, name)
    path = store_setup(
        runner.game.id, "encounters", name, text, call.args["replace"], _empty_stage(runner, {}).set_up
    )
    return _kept(path, seat)


def _empty_stage(runner: Runner, options: Values) -> Stage:
    """On which to try what is about to be kept."""
    from ultenor_tui.core.dice import SeededDice
    from ultenor_tui.runner.staging import Stage

    empty = State(runner.game.id, house=runner.state.house, options=options)
    return Stage(Shelf(runner.game, runner.save, is_local=False), empty, SeededDice(0, "rehearsal"))


def _kept(path: Path, seat: Seat) -> Text:
    return _("Kept in the library: {names}", names=path.stem if seat.name else str(path))


def _bring_party(runner: Runner, call: Call, seat: Seat) -> Call:
    """As one command, so that groups are whole before they are queued, and real dice are asked for."""
    from ultenor_tui.core.dice import SeededDice
    from ultenor_tui.runner.sequels import require_game
    from ultenor_tui.runner.staging import Stage

    party = _prepared(runner, call.args["name"], seat, parties_first=True)
    require_game(party.file, party.system, runner.game.id)
    shelf, number = Shelf(runner.game, runner.save, not seat.name), runner.save.next_number

    def arrive(play: Play) -> Rule[None]:
        stage = Stage(shelf, play.state, SeededDice(runner.save.seed, f"party.{number}"), whole=False)
        if not stage.add_party(party, runner.language):
            raise Refusal(_("“{name}” has no hero who is not here already.", name=call.args["name"]))
        yield from stage.events

    return replace(call, verb=replace(call.verb, rule=arrive))


def _next_encounter(runner: Runner, call: Call, seat: Seat) -> Text:
    from ultenor_tui.runner.sequels import opening, with_fight_ended

    game, old, seed = runner.game, runner.save, _next_seed(runner.save.seed)
    prepared = _prepared(runner, call.args["name"], seat) if call.args["name"] else None
    title = call.args["title"] or ""
    # Rehearsed first, so that a mistake in the file does not end the fight for nothing.
    sequel = opening(game, seed, prepared, with_fight_ended(game, old), title, runner.language)
    if runner.state.fighting:
        with suppress(SaveFull):  # This is the way out of a full save, so the rehearsed ending has to do.
            runner.submit("end", seat)
            sequel = opening(game, seed, prepared, runner.state, title, runner.language)
    path = old.path and _next_path(old.path, title or (prepared.file.stem if prepared else ""))
    new = sequel.begin(path)
    old.close()
    runner.switch_to(new)
    return _("The next encounter is in a new save: {name}", name=path.name if path else "")


def _next_path(last: Path, name: str) -> Path:
    """Beside the last. After `evening` come `evening-2` and `evening-3`."""
    from ultenor_tui.exchange.library.files import file_stem

    first = re.sub(r"(?<=.)-[0-9]+$", "", last.stem)
    series = first if last.with_stem(first).exists() else last.stem
    return unused_path(last.parent, file_stem(name) if name else series)


def _next_seed(seed: int) -> int:
    """It follows from the last, so that a script given `--seed` is repeatable through its encounters."""
    return int.from_bytes(blake2b(f"{seed}/sequel".encode(), digest_size=6).digest())


def _prepared(runner: Runner, name: str, seat: Seat, parties_first: bool = False) -> Prepared:
    from ultenor_tui.exchange.library.setups import own_setups, require_named, setups_of
    from ultenor_tui.runner.sequels import prepared_at

    if _LOOKS_LIKE_A_PATH.search(name):
        path = Shelf(runner.game, runner.save, not seat.name).path(name)
    else:
        parties = own_setups(runner.game.id, "parties") if parties_first else []
        path = require_named([*parties, *setups_of(runner.game)], name).path
    return prepared_at(path, runner.language)


_REPLACE = Param("replace", form="flag", names=("substituir", "remplacer"))
KEEP = Verb(
    "keep",
    _("Save someone to the library, unhurt"),
    None,
    (WHOM, Param("as", NAME, "pair", _("NAME"), names=("como", "sous")), _REPLACE),
    ("guardar", "garder"),
    example="keep orc1",
)
KEEP_PARTY = Verb(
    "keep-party",
    _("Save the heroes to the library as a party"),
    None,
    (Param("name", NAME, shown=_("NAME"), spills=True), _REPLACE),
    ("guardar-grupo", "garder-groupe"),
    example="keep-party Thursday",
)
KEEP_ENCOUNTER = Verb(
    "keep-encounter",
    _("Save the map and everyone on it as a prepared encounter"),
    None,
    (Param("name", NAME, shown=_("NAME"), optional=True, spills=True), _REPLACE),
    ("guardar-encontro", "garder-rencontre"),
    example="keep-encounter Ford",
)
PARTY = Verb(
    "party",
    _("Bring in a saved party"),
    None,
    (Param("name", SetupName(parties_only=True), shown=_("PARTY"), spills=True),),
    ("comitiva", "compagnie"),
    example="party Thursday",
)
ENCOUNTER = Verb(
    "encounter",
    _("Take the heroes, as they are, to the next encounter"),
    None,
    (
        Param("name", SetupName(), shown=_("PREPARED"), optional=True, spills=True),
        Param("title", Wording(80), "pair", _("TEXT"), names=("título", "titre")),
    ),
    ("encontro", "rencontre"),
    "M",
    _("next encounter"),
    "encounter Ford",
)
KEEPING = (
    Chore(KEEP, _keep),
    Chore(KEEP_PARTY, _keep_party),
    Chore(KEEP_ENCOUNTER, _keep_encounter),
    Chore(PARTY, _bring_party),
    Chore(ENCOUNTER, _next_encounter),
)

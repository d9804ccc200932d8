"""Keeps the names of release 0.1.0 working for plug-ins. Nothing else in the project may use them.

Nothing is imported or wrapped until a plug-in asks for an old name, so the start does not pay for it.
"""

import sys
from collections.abc import Sequence
from functools import cache, partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any

# Each old module, then the modules among which its names are found.
_MOVED = """
commands.dealing               commands.argument_matching
commands.imported_map          commands.verbs.table.maps
commands.names                 commands.names
commands.verbs.amending        commands.verbs.retracting
commands.verbs.combat          commands.verbs.combat
commands.verbs.drawing         commands.verbs.table.drawing
commands.verbs.due             commands.verbs.owed_tests
commands.verbs.effects         commands.verbs.effects core.rules.effects
commands.verbs.mapping         commands.verbs.table.maps
commands.verbs.moving          commands.verbs.table.moving commands.routes
commands.verbs.remarks         commands.verbs.notes_and_options commands.verbs.talk
commands.verbs.roster          commands.verbs.combatants
commands.verbs.shared          commands.vocabulary
commands.verbs.weapons         commands.verbs.weapons
contract.invariants            contract.random_fight
contract.lines                 contract.random_fight
core.answers                   core.rules.questions
core.changes                   core.rules.changes
core.debts                     core.rules.owed_tests core.state.state
core.decide                    core.rules.decide
core.describing                core.views.descriptions
core.effects                   core.rules.effects
core.events                    core.state.events core.text.words
core.evolve                    core.state.evolve
core.fields                    core.values.fields
core.game                      core.game core.rules.ruleset core.rules.conditions
core.house                     core.values.house
core.kinds                     core.values.kinds
core.language                  core.text.language core.text.catalogue
core.log                       core.views.log
core.naming                    core.rules.labels
core.panels                    core.views.panels core.text.words core.rules.command
core.placement                 core.rules.placement
core.play                      core.rules.ruleset core.values.arguments
core.questions                 core.rules.questions
core.queue                     core.rules.queue
core.rerun                     core.rules.retracting
core.rolling                   core.rules.rolls.rolling
core.secrecy                   core.views.secrecy core.rules.secret_stamps
core.spelling                  core.text.spelling
core.stamping                  core.rules.secret_stamps
core.state                     core.state.state
core.table.course              core.table.path_search
core.table.flight              core.table.fleeing
core.table.footing             core.table.move_costs
core.table.room                core.table.paths
core.table.search              core.table.path_search
core.table.templates           core.table.areas
core.text                      core.text.words
core.timing                    core.views.descriptions
core.transplant                core.rules.retracting
core.turns                     core.rules.timing.turns
core.verbs                     core.rules.verbs core.values.arguments core.rules.command
core.view                      core.views.view
core.visibility                core.rules.visibility
core.working                   core.views.odds
"""
MODULES = {
    f"ultenor_tui.{old}": [f"ultenor_tui.{new}" for new in homes]
    for old, *homes in map(str.split, _MOVED.strip().splitlines())
}
NAMES = {
    "AMOUNT": "AmountArgs.amount",
    "Debt": "OwedRoll",
    "Due": "OwedEntry",
    "GOALS": "MoveArgs.goals",
    "HouseTable": "HouseValues",
    "Shelf": "Sources",
    "TOWARD": "MoveArgs.toward",
    "Tables": "Figures",
    "WHO": "WhoArgs.who",
    "WHOM": "WhomArgs.who",
    "WHOM_STANDING": "StandingArgs.who",
    "WITH": "WithArgs.with_",
    "deal": "match_words",
    "debt_words": "owed_words",
    "debts": "owed_rolls",
    "roll_debt": "roll_owed",
    "transplant": "apply_difference",
    "with_whole_names": "with_whole_values",
    "working": "sum_of_terms",
}
MEMBERS = {"debt": "owed", "debts": "owed_rolls", "dues": "entries", "shelf": "sources"}
"""Attributes and keywords."""
_WITH_OLD_KEYWORDS = {"Context", "Debt", "debt_words", "roll_debt", "settle"}


class _Finder:
    """Stands in for a module that is gone, and lets one that remains answer for the names that left it."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:  # An upgrade may leave an empty folder behind.
            spec = ModuleSpec(name, None)
        spec.loader_state, spec.loader = spec.loader, self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        if loader := module.__spec__.loader_state:
            module.__loader__ = module.__spec__.loader = loader
            loader.exec_module(module)
        module.__getattr__ = partial(_look_up, module)


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def _look_up(old: ModuleType, name: str) -> Any:
    homes = map(import_module, MODULES[old.__name__])
    if name == "__all__":
        names = {each for home in homes for each in vars(home) if not each.startswith("_")}
        return sorted(names | {was for was, now in NAMES.items() if now.partition(".")[0] in names})
    for home in () if name.startswith("__") else homes:
        if (new_name := NAMES.get(name, name)).partition(".")[0] in vars(home):
            _restore_members()
            found = attrgetter(new_name)(home)
            if name == "wholes":
                return partial(_texts_of_wholes, home)
            return _with_old_keywords(found) if name in _WITH_OLD_KEYWORDS else found
    raise AttributeError(f"module {old.__name__!r} has no attribute {name!r}")


def _texts_of_wholes(home: ModuleType, param: object, words: object, context: object) -> Any:
    """The released `wholes` gave each value's text rather than its words."""
    return map(home.text_of, home.wholes(param, words, context))


@cache
def _restore_members() -> None:
    view = import_module("ultenor_tui.core.views.view").View
    view.odds, view.test_label = _with_old_keywords(view.odds), _with_old_keywords(view.test_label)
    _alias(view, "debts")
    _alias(import_module("ultenor_tui.core.state.state").OwedRoll, "dues")
    _alias(import_module("ultenor_tui.core.rules.verbs").Context, "shelf")


def _alias(owner: type, old: str) -> None:
    new = MEMBERS[old]
    setattr(owner, old, property(lambda it: getattr(it, new), lambda it, value: setattr(it, new, value)))


@cache
def _with_old_keywords(target: Any) -> Any:
    def call(*args: Any, **keywords: Any) -> Any:
        return target(*args, **{MEMBERS.get(key, key): value for key, value in keywords.items()})

    if not isinstance(target, type):
        return wraps(target)(call)

    class StandIn(type):
        """A struct's constructor cannot be wrapped, so this class passes for it."""

        __call__ = staticmethod(call)

        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, target)

        def __getattr__(cls, name: str) -> Any:
            return getattr(target, name)

    return StandIn(target.__name__, (), {"__wrapped__": target})

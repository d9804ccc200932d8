"""The `Game` that any pack becomes: what it declares, and which rule answers at each moment."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from ultenor_tui.api.dice import Expression
from ultenor_tui.api.effects import Condition, pass_time
from ultenor_tui.api.game import Exit, Imported, Importer, Stride
from ultenor_tui.api.panels import Cell
from ultenor_tui.api.powers import AMMO
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.sheets import NOTES, SIZE, defaults_of, with_shared_fields
from ultenor_tui.api.state import Combatant, Side, State, Values
from ultenor_tui.api.table import MELEE
from ultenor_tui.api.words import Words, _
from ultenor_tui.systems.packs import display
from ultenor_tui.systems.packs.figures import Figures, kept
from ultenor_tui.systems.packs.narration import narrate
from ultenor_tui.systems.packs.panels import panels_of
from ultenor_tui.systems.packs.rulebook import BookedGame, Rulebook
from ultenor_tui.systems.packs.rules import actions, conditions, movement, turns
from ultenor_tui.systems.packs.rules.attack import Arm
from ultenor_tui.systems.packs.rules.between_turns import offer_actions
from ultenor_tui.systems.packs.rules.damage import is_down
from ultenor_tui.systems.packs.rules.powers import PackPowers, owe_saves_again
from ultenor_tui.systems.packs.rules.steps import fire
from ultenor_tui.systems.packs.rules.verbs import owed_tests_of, take_rest, verbs_of
from ultenor_tui.systems.packs.tactic import TACTIC_SUMMARY, next_line


class PackGame(BookedGame):
    power_rules = PackPowers
    adds_shipped = True
    narrate = staticmethod(narrate)
    sheet_changed = staticmethod(conditions.sheet_changed)
    amended = staticmethod(conditions.amended)
    roll_initiative = staticmethod(turns.roll_initiative)
    round_began = staticmethod(turns.round_began)
    pay = staticmethod(actions.pay)
    leaves_reach = staticmethod(movement.leaves_reach)

    def __init__(self, book: Rulebook, folder: Path | None = None) -> None:
        self.book, self.pack, self.folder = book, book.pack, folder
        pack = book.pack
        self.id, self.title, self.demo = pack.id, pack.title, pack.demo if folder else ""
        self.fields = with_shared_fields((*book.fields.values(), SIZE, NOTES))
        self.weapon_fields = (*book.weapon_fields.values(), *[AMMO] * (AMMO.id not in pack.weapon))
        self.conditions, self.exits = _conditions(book), _exits(book)
        self.owed_tests = tuple(owed_tests_of(book))
        self.verbs, self.panels = tuple(verbs_of(book)), tuple(panels_of(book))
        self.usual_action = book.usual_action
        self.move_action = pack.movement.costs or movement.FREE_MOVE
        self.tactic_summary = TACTIC_SUMMARY if pack.attack else ""
        if pack.stat_block:
            self.importers = (Importer(pack.id, self._read_stat_blocks),)

    @property
    def shown_title(self) -> Words:
        return self.book.words(self.title)

    def _read_stat_blocks(self, text: str) -> list[Imported] | None:
        from ultenor_tui.systems.packs.importing.blocks import creatures_in

        return creatures_in(self, text)

    @property
    def locales(self) -> Path:
        """The interpreter's own words. A pack carries its translations within it."""
        return Path(__file__).parent / "locales"

    # The sheet

    @cached_property
    def _pairs(self) -> dict[str, str]:
        return {id_: each.full for id_, each in self.pack.fields.items() if each.full}

    def overlay(self, creature: Values, typed: Values) -> Values:
        """Typing either half of a pair, such as hit points and their maximum, replaces both."""
        stale = {each for pair in self._pairs.items() if typed.keys() & pair for each in pair}
        return {key: value for key, value in creature.items() if key not in stale} | typed

    def new_sheet(self, state: State, side: Side, given: Values) -> Values:
        defaults, sheet = defaults_of(self.fields), dict(given)
        for now, full in self._pairs.items():
            most = given.get(full, given.get(now, defaults.get(full, defaults.get(now))))
            if most is not None:
                sheet |= {full: most, now: given.get(now, most if full in given else defaults.get(now, most))}
        return defaults | sheet

    def full_sheet(self, state: State, who: Combatant) -> Values:
        figures = Figures(self.book, replace(who, effects=(), sheet=who.sheet | {"items": {}}))
        numbers = {id_: figures[id_] for id_, each in self.pack.fields.items() if each.kind == "number"}
        derived = {id_: figures[id_] for id_ in self.pack.derived}
        derived = {
            id_: str(value) if isinstance(value, Expression) else value for id_, value in derived.items()
        }
        return defaults_of(self.fields) | numbers | derived | who.sheet

    def known_weapons(self, state: State) -> Mapping[str, Values]:
        return self.book.weapons

    def exit_for(self, who: Combatant) -> str:
        def first() -> str:
            figures = Figures(self.book, who)
            return next((id_ for id_, each in self.pack.exits.items() if figures.holds(each.when)), "")

        return kept(self.book, who, ":exit", first)

    # Turns and time

    def initiative_rank(self, state: State, who: Combatant) -> tuple[float, ...]:
        return turns.rank(self.book, state, who)

    def turn_began(self, play: Play, who: Combatant) -> Rule[None]:
        return fire(play, "turn start", who)

    def turn_ended(self, play: Play, who: Combatant) -> Rule[None]:
        yield from fire(play, "turn end", who)
        yield from owe_saves_again(play, play.now(who))

    def notice(self, play: Play, before: State) -> Rule[None]:
        yield from conditions.notice(play, before)
        yield from offer_actions(play, before)

    def fight_ended(self, play: Play) -> Rule[None]:
        for who in play.state.standing():
            yield from fire(play, "fight end", who)

    def make_camp(
        self, play: Play, party: list[Combatant], watch: list[Combatant], seconds: int
    ) -> Rule[None]:
        night = next((rest for rest in self.pack.rests.values() if rest.night), None)
        return take_rest(play, party, night, seconds) if night else pass_time(play, seconds)

    def round_seconds(self, state: State) -> int:
        return self.pack.turns.round_seconds

    # Acting and moving

    def own_unit(self) -> tuple[str, float] | None:
        unit = self.pack.movement.unit
        return None if unit == "cm" else (unit, self.book.in_units(1))

    def strides(self, state: State, who: Combatant) -> tuple[Stride, ...]:
        return movement.strides(self.book, state, who)

    def attack_range(self, state: State, who: Combatant) -> float:
        farthest = Arm(self, state, who).farthest if self.pack.attack else MELEE
        return min(farthest, state.table.width + state.table.height)

    def tactic(self, state: State, who: Combatant) -> str | None:
        return next_line(self, state, who)

    def is_down(self, who: Combatant) -> bool:
        return is_down(self.book, who)

    def tallies(self, before: Combatant, after: Combatant) -> Mapping[str, tuple[Words, bool]]:
        fatal = [id_ for id_, each in self.pack.exits.items() if each.fatal]
        return {"dies": (_("dies"), after.out in fatal)} if fatal else {}

    # What the screen shows

    def action_pips(self, state: State, who: Combatant) -> Cell:
        return display.action_pips(self.book, state, who, self.can_act(who))

    def actions_left(self, state: State, who: Combatant) -> Words:
        return display.actions_left(self.book, state, who)

    def status(self, state: State, who: Combatant) -> tuple[Cell, ...]:
        return display.status(self.book, who)

    def vitals(self, state: State, who: Combatant) -> tuple[tuple[Words, Cell], ...]:
        return display.vitals(self.book, who)

    def details(self, state: State, who: Combatant) -> tuple[tuple[Cell | Words, ...], ...]:
        return display.details(self.book, who)


def _conditions(book: Rulebook) -> tuple[Condition, ...]:
    declared = book.pack.conditions
    names = book.names({id_: each.label for id_, each in declared.items()})
    return tuple(
        Condition(
            id_,
            book.condition_label(id_),
            book.words(each.summary),
            names[id_],
            each.skips_turn,
            not each.ends_with_fight,
        )
        for id_, each in declared.items()
    )


def _exits(book: Rulebook) -> tuple[Exit, ...]:
    declared = book.pack.exits
    names = book.names({id_: each.label for id_, each in declared.items()})
    # The rest of the app knows death by this name.
    if "dead" not in declared and (
        fatal := next((id_ for id_, each in declared.items() if each.fatal), None)
    ):
        names[fatal] += ("dead",)
    return tuple(
        Exit(id_, book.label(id_, each.label), "death" if each.fatal else "rout", names[id_])
        for id_, each in declared.items()
    )

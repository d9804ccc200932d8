"""What the entry point names."""

from pathlib import Path

from ultenor_sixes.rules import CONDITIONS, MOST_HEARTS, VERBS, Sheet
from ultenor_tui.api.dice import roll
from ultenor_tui.api.game import Exit, Game
from ultenor_tui.api.panels import Cell, meter
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Phrase, _


class Sixes(Game):
    id = "sixes"
    title = "Sixes"
    fields = Sheet.declared
    conditions = CONDITIONS
    exits = (Exit("down", Phrase("sixes.down", "no hearts left")()),)
    verbs = VERBS
    folder = Path(__file__).parent
    demo = "duel.toml"
    tactic_summary = _("Each attacks the first enemy.")

    def exit_for(self, who: Combatant) -> str:
        return "" if Sheet(who).hearts else "down"

    def roll_initiative(self, play: Play, who: Combatant) -> Rule[int | None]:
        return (yield from roll(who, 1, 6, _("Initiative"))).total

    def pay(self, play: Play, who: Combatant, kind: str) -> Rule[None]:
        if who.actions_used:
            yield from play.forbid(_("{who} has already acted.", who=who))

    def status(self, state: State, who: Combatant) -> tuple[Cell, ...]:
        return (Cell(meter(Sheet(who).hearts, MOST_HEARTS)),)

    def tactic(self, state: State, who: Combatant) -> str | None:
        enemies = state.enemies(who)
        return Command("attack", enemies[0]).line if enemies and not who.actions_used else None


GAME = Sixes()

"""What the entry point names."""

from pathlib import Path

from ultenor_sixes.rules import HEARTS, SKILL, VERBS
from ultenor_tui.core.game import Game
from ultenor_tui.core.rules.rolling import roll
from ultenor_tui.core.rules.ruleset import Exit, Play, Rule
from ultenor_tui.core.state.state import Combatant, State
from ultenor_tui.core.text.words import Cell, Phrase, _
from ultenor_tui.core.values.fields import NOTES, SIZE
from ultenor_tui.core.views.panels import meter, naming


class Sixes(Game):
    id = "sixes"
    title = "Sixes"
    fields = (SKILL, HEARTS, SIZE, NOTES)
    exits = (Exit("down", Phrase("sixes.down", "no hearts left")()),)
    verbs = VERBS
    folder = Path(__file__).parent
    demo = "duel.toml"
    tactic_summary = _("Each attacks the first enemy.")

    def exit_for(self, who: Combatant) -> str:
        return "" if HEARTS.on(who) else "down"

    def roll_initiative(self, play: Play, who: Combatant) -> Rule[int | None]:
        return (yield from roll(who, 1, 6, _("Initiative"))).total

    def pay(self, play: Play, who: Combatant, kind: str) -> Rule[None]:
        if who.actions_used:
            yield from play.forbid(_("{who} has already acted.", who=who))

    def status(self, state: State, who: Combatant) -> tuple[Cell, ...]:
        return (Cell(meter(HEARTS.on(who), HEARTS.on(who))),)

    def tactic(self, state: State, who: Combatant) -> str | None:
        enemies = state.enemies(who)
        return f"attack {naming(enemies[0])}" if enemies and not who.actions_used else None


GAME = Sixes()

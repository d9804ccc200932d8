"""What tests and attacks alike add to the die, as terms of the number that it must show."""

from ultenor_tui.api.dice import NARRATOR_TERM, Term, term
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, Words
from ultenor_tui.systems.cof.sheet.options import Options
from ultenor_tui.systems.cof.sheet.sheet import Sheet

DIFFICULTY = Phrase("cof.term.difficulty", "difficulty")()
UNTRAINED = Phrase("cof.term.untrained", "not proficient")()
HEAVY_RAIN = Phrase("cof.term.rain", "rain")()


def bonus(value: int, label: Words, of: Combatant | None = None) -> Term:
    """It lowers the number needed, and a penalty is a negative one. `of` is whose sheet it comes from."""
    return term(-value, label, of)


def against(difficulty: int) -> Term:
    return Term(difficulty, DIFFICULTY)


def from_narrator(mod: int | None) -> list[Term]:
    return [bonus(mod, NARRATOR_TERM())] if mod else []


def from_gear(who: Combatant) -> list[Term]:
    hampered = not Sheet.proficient.on(who) and (Sheet.armour.on(who) or Sheet.shield.on(who))
    return [bonus(-3, UNTRAINED, who)] if hampered else []


def from_rain(state: State) -> list[Term]:
    return [bonus(-2, HEAVY_RAIN)] if Options.rain.of(state) else []

"""Verbs and their arguments, the verbs that all games share, and command lines built as data."""

from ultenor_tui.commands.names import WHO, WHOM, WHOM_STANDING, StandingArgs, WhoArgs, WhomArgs
from ultenor_tui.commands.params import FREE
from ultenor_tui.commands.routes import MoveArgs
from ultenor_tui.commands.verbs.combat import AMOUNT, ATTACK, DAMAGE, HEAL, TEST, AmountArgs, AttackArgs
from ultenor_tui.commands.verbs.combatants import rally
from ultenor_tui.commands.verbs.effects import CLEAR, EFFECT, ClearArgs, EffectArgs, apply_effect, clear
from ultenor_tui.commands.verbs.moving import GOALS, MOVE, TOWARD, move
from ultenor_tui.commands.verbs.turns import ACT, START, WAIT, ActArgs, WaitArgs
from ultenor_tui.commands.verbs.weapons import WITH, WithArgs
from ultenor_tui.core.rules.command import Command, naming, quote
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.values.arguments import Arguments, Param, flag, many, pair, word

__all__ = [
    "ACT", "AMOUNT", "ATTACK", "CLEAR", "DAMAGE", "EFFECT", "FREE", "GOALS", "HEAL", "MOVE", "START", "TEST",
    "TOWARD", "WAIT", "WHO", "WHOM", "WHOM_STANDING", "WITH", "ActArgs", "AmountArgs", "Arguments",
    "AttackArgs", "ClearArgs", "Command", "EffectArgs", "MoveArgs", "Param", "StandingArgs", "Verb",
    "WaitArgs", "WhoArgs", "WhomArgs", "WithArgs", "apply_effect", "clear", "flag", "many", "move", "naming",
    "pair", "quote", "rally", "word",
]  # fmt: skip

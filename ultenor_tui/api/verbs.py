"""Verbs and their arguments, the verbs that all games share, and command lines built as data."""

from ultenor_tui.commands.names import StandingArgs, WhoArgs, WhomArgs
from ultenor_tui.commands.routes import MoveArgs
from ultenor_tui.commands.verbs.combat import ATTACK, DAMAGE, HEAL, TEST, AmountArgs, AttackArgs
from ultenor_tui.commands.verbs.combatants import rally
from ultenor_tui.commands.verbs.effects import CLEAR, EFFECT, ClearArgs, EffectArgs, apply_effect, clear
from ultenor_tui.commands.verbs.table.moving import MOVE, move
from ultenor_tui.commands.verbs.travel import CAMP, JOURNEY
from ultenor_tui.commands.verbs.turns import ACT, NEXT, START, WAIT, ActArgs, WaitArgs, act, next_turn
from ultenor_tui.commands.verbs.weapons import WithArgs
from ultenor_tui.commands.vocabulary import SHARED_VERBS
from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.values.arguments import Arguments, Param, flag, many, pair, word

__all__ = [
    "ACT", "ATTACK", "CAMP", "CLEAR", "DAMAGE", "EFFECT", "HEAL", "JOURNEY", "MOVE", "NEXT", "SHARED_VERBS",
    "START", "TEST", "WAIT", "ActArgs", "AmountArgs", "Arguments", "AttackArgs", "ClearArgs", "Command",
    "EffectArgs", "MoveArgs", "Param", "StandingArgs", "Verb", "WaitArgs", "WhoArgs", "WhomArgs",
    "WithArgs", "act", "apply_effect", "clear", "flag", "many", "move", "next_turn", "pair", "rally",
    "word",
]  # fmt: skip

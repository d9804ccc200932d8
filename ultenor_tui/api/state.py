"""An encounter at one moment."""

from ultenor_tui.core.state.index import Index
from ultenor_tui.core.state.state import Combatant, Side, State, Value, Values

__all__ = ["Combatant", "Index", "Side", "State", "Value", "Values"]

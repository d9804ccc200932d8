"""An encounter at one moment."""

from ultenor_tui.core.state.state import Combatant, Side, State, Value, Values

__all__ = ["Combatant", "Side", "State", "Value", "Values"]

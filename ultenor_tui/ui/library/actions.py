"""What this part adds to the encounter screen."""

from ultenor_tui.ui.encounter.action import Action

ACTIONS: tuple[Action, ...] = ()

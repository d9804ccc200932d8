"""Keeping things for later: creatures, the party, and the next encounter."""

from ultenor_tui.runner.chores import Chore

KEEPING: tuple[Chore, ...] = ()

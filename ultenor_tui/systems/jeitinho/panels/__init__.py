"""The game's own screens."""

from ultenor_tui.systems.jeitinho.panels import actions, chase, mercy, reference, trials

PANELS = (mercy.PANEL, chase.PANEL, trials.PANEL, actions.PANEL, reference.PANEL)

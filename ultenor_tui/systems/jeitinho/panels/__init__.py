"""The game's own screens."""

from ultenor_tui.systems.jeitinho.panels import ability_tests, chase, mercy, reference, turn

PANELS = (mercy.PANEL, chase.PANEL, ability_tests.PANEL, turn.PANEL, reference.PANEL)

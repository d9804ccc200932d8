"""The game's own screens."""

from ultenor_tui.systems.cof.panels import camp, combat, reference, testing

PANELS = (combat.PANEL, testing.PANEL, camp.PANEL, reference.PANEL)

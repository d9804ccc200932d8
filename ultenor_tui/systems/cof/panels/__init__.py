"""The game's own screens."""

from ultenor_tui.systems.cof.panels import camp, combat, reference, spells, testing

PANELS = (combat.PANEL, testing.PANEL, spells.PANEL, camp.PANEL, reference.PANEL)

"""The game's own screens."""

from ultenor_tui.systems.cof.panels import ability_tests, attack, camp, magic, reference

PANELS = (attack.PANEL, ability_tests.PANEL, magic.PANEL, camp.PANEL, reference.PANEL)

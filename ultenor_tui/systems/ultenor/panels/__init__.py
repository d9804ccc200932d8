"""The game's own screens, as data."""

from ultenor_tui.systems.ultenor.panels import ability_tests, cowardice, fatigue, reference

PANELS = (ability_tests.PANEL, cowardice.PANEL, fatigue.PANEL, reference.RULES, reference.DEGREE_CHARTS)

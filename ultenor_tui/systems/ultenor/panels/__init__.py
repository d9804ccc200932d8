"""The game's own screens, as data."""

from ultenor_tui.systems.ultenor.panels import cowardice, fatigue, reference, trial

PANELS = (trial.PANEL, cowardice.PANEL, fatigue.PANEL, reference.RULES, reference.DEGREE_TABLES)

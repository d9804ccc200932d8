"""The screen on which an encounter is played."""

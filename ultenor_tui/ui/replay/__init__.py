"""Watching a save."""

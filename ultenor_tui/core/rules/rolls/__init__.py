"""Asking for dice, throwing them, and the working that is shown."""

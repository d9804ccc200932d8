"""Inviting and managing guests from inside the app."""

"""Plays an encounter out many times, by the real rules, without touching its save."""

"""Chroniques Oubliées Fantasy, first edition."""

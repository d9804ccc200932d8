"""The rules that a pack's declarations drive."""

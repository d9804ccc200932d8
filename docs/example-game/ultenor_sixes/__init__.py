"""Sixes: every roll is one d6, and every hit takes one heart."""

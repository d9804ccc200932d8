"""Cells, lines and themes. Screens draw on a surface, and know nothing of the terminal."""

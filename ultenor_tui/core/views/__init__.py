"""An encounter as one audience may see it."""

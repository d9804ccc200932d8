"""The panels that every game has."""

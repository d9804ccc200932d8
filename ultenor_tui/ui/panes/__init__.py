"""The parts of the encounter's picture, which play and replay share."""

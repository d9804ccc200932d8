"""State, events and the machinery that every game's rules run on."""

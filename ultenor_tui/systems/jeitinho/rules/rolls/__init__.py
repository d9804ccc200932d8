"""What every roll of the game has in common."""

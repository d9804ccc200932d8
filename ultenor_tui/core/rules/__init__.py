"""What every game's rules run on. A rule yields events and questions, and changes nothing itself."""

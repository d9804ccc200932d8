"""What an encounter is, what can happen to it, and how the one follows from the other."""

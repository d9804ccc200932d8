"""A terminal encounter runner for tabletop role-playing games."""

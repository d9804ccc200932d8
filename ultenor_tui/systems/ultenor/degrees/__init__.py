"""The optional degrees of success and failure."""

"""Jeitinho: an untitled Brazilian homebrew, named here after one of its attributes."""

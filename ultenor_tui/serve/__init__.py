"""One table shared over SSH."""

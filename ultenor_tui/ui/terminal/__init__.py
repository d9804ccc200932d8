"""The terminal itself: what it can show, its keys, and its driver."""

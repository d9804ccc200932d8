"""Reading stat blocks and JSON, by the patterns that a pack declares."""

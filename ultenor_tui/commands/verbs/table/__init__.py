"""The verbs that lay out the table, draw on it and move across it."""

"""The command language, and the verbs that all games share."""

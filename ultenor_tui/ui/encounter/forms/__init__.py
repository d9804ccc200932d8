"""Forms made from the verbs' own declarations, so that nobody need know a command line."""

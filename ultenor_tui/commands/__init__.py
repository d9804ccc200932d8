"""Reading command lines, and the verbs common to every game."""

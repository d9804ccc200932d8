"""The encounter screen's controller, which gathers the actions of the encounter, the library and the replay."""

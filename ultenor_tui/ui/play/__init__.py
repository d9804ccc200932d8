"""The encounter screen's controller, which gathers the actions of every other part."""

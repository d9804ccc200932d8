"""The rules, a module for each, with its verbs."""

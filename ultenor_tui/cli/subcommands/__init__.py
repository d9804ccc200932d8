"""A module for each of `ultenor`'s subcommands, imported only when it is called."""

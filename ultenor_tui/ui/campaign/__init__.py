"""A campaign across its saves: last time, the recap, the search, and sheets to print."""

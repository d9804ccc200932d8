"""Users' own games: packs in their folder, at a path, or embedded in a save."""

"""Powers and items: data on a sheet, which one interpreter plays through the hooks of each game."""

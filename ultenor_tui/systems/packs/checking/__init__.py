"""Finding the mistakes in a pack. Only users' packs need it, so it is imported when one loads."""

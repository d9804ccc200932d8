"""What a user keeps between encounters, as TOML that they may edit: creatures, parties and encounters."""

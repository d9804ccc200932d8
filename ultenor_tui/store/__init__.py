"""What is kept on disk: saves, the library and settings."""

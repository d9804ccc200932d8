"""The creature library inside the app."""

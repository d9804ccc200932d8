"""The forecast inside the app."""

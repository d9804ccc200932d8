"""The widgets. Each is handed what it shows, and posts a message for what the mouse asks of it."""

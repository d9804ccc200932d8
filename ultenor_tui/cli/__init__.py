"""The `ultenor` shell command."""

"""The one writer, through which every command reaches a save."""

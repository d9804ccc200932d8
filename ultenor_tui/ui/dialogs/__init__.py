"""The gestures that any screen may use: a menu, a prompt, a panel. None of them knows Textual."""

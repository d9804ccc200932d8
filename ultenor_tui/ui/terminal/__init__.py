"""Where the app meets Textual and the terminal. All use of Textual's private API is here."""

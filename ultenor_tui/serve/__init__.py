"""Guests: their seats and passphrases, and the servers that they reach."""

import warnings

# Importing asyncssh names ciphers that are on their way out, and the warnings would land on the screen.
warnings.filterwarnings("ignore", message=".*deprecated", module=r"asyncssh\.")

"""The SSH server, and each guest's terminal."""

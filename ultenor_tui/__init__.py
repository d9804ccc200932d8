"""A terminal encounter runner for tabletop role-playing games."""

from ultenor_tui.compat import install

install()

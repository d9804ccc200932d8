"""Laying out the table."""

from ultenor_tui.core.verbs import Verb

VERBS: tuple[Verb, ...] = ()

"""Asking for the name of a new save."""

from collections.abc import Callable
from pathlib import Path

from ultenor_tui.core.text.words import Words, joined
from ultenor_tui.store import save_list
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.prompt import Prompt


def ask_for_name(owner: Controller, question: Words, like: str, make: Callable[[Path], object]) -> None:
    """Enter alone takes a free name like the one given."""
    usual = save_list.free_name(like)
    label = joined(question, f" [{usual}]", by="")
    owner.enter(Prompt(owner, label, lambda typed: make(save_list.named(typed or usual))))

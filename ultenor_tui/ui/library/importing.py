"""Creatures that are pasted or named by file, shown before they go into the library."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.exchange.creature_import import creatures_in_file, creatures_in_text
from ultenor_tui.exchange.library.creature import Creature, Found
from ultenor_tui.exchange.library.creatures import Library, merge
from ultenor_tui.exchange.textfile import decode
from ultenor_tui.ui.controller import Controller
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.dialogs.prompt import Prompt
from ultenor_tui.ui.library.details import stat_block
from ultenor_tui.ui.text.lines import plain

_MOST_LISTED = 4


def pasted_creatures(library: Library, text: str) -> Found:
    return creatures_in_text(library, decode(text.encode(errors="replace")))


def ask_for_file(owner: Controller, library: Library, done: Callable[[str], object]) -> None:
    def read(typed: str) -> None:
        # A file dropped on a terminal arrives in quotation marks.
        path = Path(os.path.expanduser(typed.strip("'\"")))  # noqa: PTH111 - Path's raises for an unknown user
        offer_creatures(owner, library, creatures_in_file(library, path), done)

    owner.enter(Prompt(owner, _("File"), read))


def offer_creatures(
    owner: Controller,
    library: Library,
    found: Found,
    done: Callable[[str], object],
    add: Callable[[list[Creature]], object] | None = None,
) -> None:
    """`done` is given the first one's name. With `add`, they may join the encounter too."""
    if not found.creatures:
        raise Refusal(joined(*_first_few(found.faults), by=" "))

    def keep(then: Callable[[list[Creature]], object] | None = None, overwrite: bool = False) -> None:
        merged = list(merge(library, found.creatures, overwrite))

        def finish() -> None:
            done(merged[0].creature.name)
            kept = _(
                "Kept in the library: {names}", names=_first_few([each.creature.name for each in merged])
            )
            owner.tell(joined(kept, *_first_few([each.remark for each in merged if each.remark])))
            if then:
                then([each.creature for each in merged])

        if edited := [each.creature.name for each in merged if each.fate == "held back"]:
            choices = [
                Item("k", _("keep the library's"), finish),
                Item("r", _("write over it"), partial(keep, then, overwrite=True)),
            ]
            owner.enter(Menu(owner, _("Edited in the library: {names}", names=_first_few(edited)), choices))
        else:
            finish()

    items = [Item("a", _("keep, and add to the encounter"), partial(keep, add))] if add else []
    items.append(Item("k", _("keep in the library"), keep))
    names = _first_few([creature.name for creature in found.creatures])
    question = _n(
        "{count} creature: {names}", "{count} creatures: {names}", count=len(found.creatures), names=names
    )
    details = [*_preview(owner, library, found), *_first_few(found.faults), *_first_few(found.remarks)]
    owner.enter(Menu(owner, question, items, details=details))


def _preview(owner: Controller, library: Library, found: Found) -> list[str]:
    """Only what was read, which is what there is to check."""
    if len(found.creatures) > 1:
        return []
    lines = stat_block(owner.voice, library, found.creatures[0], owner.host.size[0] - 2, in_full=False)
    return [plain(line) for line in lines if line][: owner.host.size[1] // 3]


def _first_few(words: Sequence[Words]) -> list[Words]:
    more = len(words) - _MOST_LISTED
    shown: list[Words] = list(words[:_MOST_LISTED])
    if more > 0:
        shown.append(f"+{more}")
    return shown

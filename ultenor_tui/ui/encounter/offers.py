"""The commands that the rules propose, for the narrator to take or leave."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.ui.modes.menu import Item, Menu

if TYPE_CHECKING:
    from ultenor_tui.ui.encounter.screen import EncounterScreen

_MOST_OFFERS = 9
"""One for each digit."""


def open_offers(screen: EncounterScreen) -> list[Said]:
    """Taking one leaves the others open. Any other step lets them all lapse."""
    if screen.view.audience != "narrator":
        return []
    offers: dict[str, Said] = {}
    for step in screen.runner.save.timeline.steps[-_MOST_OFFERS:]:
        taken = next((line for line in offers if f"{step.line} ".startswith(f"{line} ")), None)
        offers = {line: said for line, said in offers.items() if taken and line != taken}
        offers |= {each.offer: each for each in step.events if isinstance(each, Said) and each.offer}
    return list(offers.values())[:_MOST_OFFERS]


def describe_offers(screen: EncounterScreen, offers: list[Said]) -> Words:
    """A lone one is told by what its verb does, since the log has just said why."""
    if len(offers) > 1:
        return _n("{count} thing is on offer", "{count} things are on offer", count=len(offers))
    verb = screen.runner.vocabulary.find(offers[0].offer.split()[0])
    named = [name for _text, name in screen.voice.pieces(offers[0].text) if name]
    return joined(verb.summary if verb else offers[0].offer, named[0] if len(named) == 1 else "")


def take_offer(screen: EncounterScreen) -> None:
    offers = open_offers(screen)
    if not offers:
        raise Refusal(_("Nothing is on offer, and no question is waiting."))
    if len(offers) == 1:
        screen.run(offers[0].offer)
        return
    items = [Item(str(key), each.text, partial(screen.run, each.offer)) for key, each in enumerate(offers, 1)]
    screen.enter(Menu(screen, _("Apply which?"), items))

"""The commands that the rules propose, for the narrator to take or leave."""

from functools import partial

from ultenor_tui.core.errors import Refusal
from ultenor_tui.core.state.events import Said
from ultenor_tui.core.text.words import Words, _, _n, joined
from ultenor_tui.ui.dialogs.menu import Item, Menu
from ultenor_tui.ui.encounter.encounter import Encounter
from ultenor_tui.ui.encounter.powers.improvised import just_improvised

NOTHING_OFFERED = _("Nothing is on offer, and no question is waiting.")
_KEEP = _("keep this spell on the sheet")
_MOST_OFFERS = 9
"""One for each digit."""


def open_offers(encounter: Encounter) -> list[Said]:
    """Taking one leaves the others open. Any other step lets them all lapse."""
    if encounter.view.audience != "narrator":
        return []
    offers: dict[str, Said] = {}
    for step in encounter.runner.save.timeline.steps[-_MOST_OFFERS:]:
        taken = next((line for line in offers if f"{step.line} ".startswith(f"{line} ")), None)
        offers = {line: said for line, said in offers.items() if taken and line != taken}
        offers |= {each.offer: each for each in step.events if isinstance(each, Said) and each.offer}
    if not offers and (keep := just_improvised(encounter)):
        return [Said(_KEEP, offer=keep)]
    return list(offers.values())[:_MOST_OFFERS]


def describe_offers(encounter: Encounter, offers: list[Said]) -> Words:
    """A lone one is told by what its verb does, if that is one of the rules: the log has just said why."""
    if len(offers) > 1:
        return _n("{count} thing is on offer", "{count} things are on offer", count=len(offers))
    verb = encounter.runner.vocabulary.find(offers[0].offer.split()[0])
    if verb is None or offers[0].text is _KEEP:
        return offers[0].text
    named = [name for _text, name in encounter.voice.pieces(offers[0].text) if name]
    return joined(verb.summary, named[0] if len(named) == 1 else "")


def take_offer(encounter: Encounter) -> None:
    offers = open_offers(encounter)
    if not offers:
        raise Refusal(NOTHING_OFFERED)
    if len(offers) == 1:
        encounter.run(offers[0].offer)
        return
    items = [
        Item(str(key), each.text, partial(encounter.run, each.offer)) for key, each in enumerate(offers, 1)
    ]
    encounter.enter(Menu(encounter, _("Apply which?"), items))

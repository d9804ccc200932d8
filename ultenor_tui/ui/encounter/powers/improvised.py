"""Keeping a spell that was improvised, so that it need never be described again."""

from itertools import count

from ultenor_tui.core.rules.command import Command
from ultenor_tui.core.rules.powers.using import IMPROVISED, improvised_by
from ultenor_tui.core.state.events import MarkSet
from ultenor_tui.core.state.state import Combatant
from ultenor_tui.core.text.words import _
from ultenor_tui.core.values.power import items_of, named_exactly, powers_of
from ultenor_tui.ui.encounter.encounter import Encounter


def keeping_line(encounter: Encounter, who: Combatant) -> str:
    """Empty when there is nothing new to keep. A spell that was given no name gets a number."""
    spell, held = improvised_by(who), [*powers_of(who), *items_of(who)]
    if spell is None or not encounter.seat.narrates or named_exactly(held, spell.name):
        return ""
    if any(each.but(left=None).stored == spell.stored for each in held if not spell.name):
        return ""
    numbered = (encounter.voice(_("Spell {number}", number=number)) for number in count(1))
    name = spell.name or next(each for each in numbered if not named_exactly(held, each))
    return Command("power", who, keep=True).quoting(name).line


def just_improvised(encounter: Encounter) -> str:
    """The line that keeps the last step's spell, if it had one."""
    view = encounter.view
    for event in view.events(view.length) if view.length and view.audience == "narrator" else ():
        if isinstance(event, MarkSet) and event.key == IMPROVISED and event.who in view.state.combatants:
            return keeping_line(encounter, view.state.combatants[event.who])
    return ""

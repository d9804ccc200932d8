"""The parts of the body: how hard each is to hit, and which armour covers it."""

from typing import NamedTuple

from ultenor_tui.api.kinds import Member, OneOf
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Phrase, Text
from ultenor_tui.systems.jeitinho.sheet.fields import Sheet


class Part(NamedTuple):
    zone: str
    label: Text
    names: tuple[str, ...] = ()


PARTS = {
    "head": Part("head", Phrase("jeitinho.head", "head")(), ("brain",)),
    "torso": Part("torso", Phrase("jeitinho.torso", "torso")()),
    "arm": Part("limb", Phrase("jeitinho.part.arm", "arm")()),
    "leg": Part("limb", Phrase("jeitinho.leg", "leg")()),
    "hand": Part("extremity", Phrase("jeitinho.hand", "hand")()),
    "foot": Part("extremity", Phrase("jeitinho.foot", "foot")()),
}
PART = OneOf(*(Member(id_, part.label, part.names) for id_, part in PARTS.items()), called="part")
TORSO = PARTS["torso"]

ARMOUR = {
    "head": Sheet.armour_head,
    "torso": Sheet.armour_torso,
    "limb": Sheet.armour_limbs,
    "extremity": Sheet.armour_hands,
}
PENALTIES = {
    "head": {"A": 4, "B": 2, "C": 0, "D": 0},
    "limb": {"A": 5, "B": 2, "C": 1, "D": 0},
    "extremity": {"A": 6, "B": 3, "C": 2, "D": 1},
}


def penalty(target: Combatant, part: Part) -> int:
    """What a called shot loses on the d100."""
    return 10 * PENALTIES[part.zone][Sheet(target).body]

"""What several of the game's verbs take."""

from functools import partial

from ultenor_tui.api.kinds import Who
from ultenor_tui.api.verbs import Arguments, Verb, flag, word
from ultenor_tui.api.words import _

rolled_action = partial(Verb, acts=True, tests=True, for_players=True)
"""A verb by which whoever has the turn spends an action on a check."""


class TargetArgs(Arguments):
    target = word(Who(), _("TARGET"))


class EdgeArgs(Arguments):
    advantage = flag(names=("adv",), narrator_only=True)
    disadvantage = flag(names=("dis",))

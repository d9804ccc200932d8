"""Kinds of action that are taken as another's turn ends, of which the narrator is reminded."""

from ultenor_tui.api.powers import powers_of, why_not
from ultenor_tui.api.rules import Play, Rule, Said
from ultenor_tui.api.state import State
from ultenor_tui.api.verbs import Command
from ultenor_tui.api.words import Phrase
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.rulebook import booked
from ultenor_tui.systems.packs.rules.actions import left

MAY_ACT = Phrase("pack.may-act", "{who} may act now: {kind} ({count} left)")


def offer_actions(play: Play, before: State) -> Rule[None]:
    game, state = booked(play.game), play.state
    if not (state.fighting and before.current and state.turns != before.turns):
        return
    for kind in (id_ for id_, each in game.book.pack.actions.items() if each.between_turns):
        for who in state.standing():
            if before.has_turn(who) or not (count := left(Figures(game.book, who), kind)):
                continue
            powers = (each for each in powers_of(who) if kind in game.powers.actions_of(each))
            if any(not why_not(game.powers, state, who, each) for each in powers):
                news = MAY_ACT(who=who, kind=game.book.action_label(kind), count=count)
                yield Said(news, "note", secret=True, offer=Command("powers", who, actions=kind).line)

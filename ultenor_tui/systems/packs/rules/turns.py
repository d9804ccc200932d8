"""The four kinds of turn order."""

from ultenor_tui.api.kinds import Who
from ultenor_tui.api.rules import Choice, Choose, Play, Queued, Refusal, Rule, Said, fill_queue, set_own
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.verbs import Arguments, next_turn, word
from ultenor_tui.api.words import Phrase, _, joined
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.rulebook import Rulebook, book_of
from ultenor_tui.systems.packs.rules.checks import Check
from ultenor_tui.systems.packs.rules.steps import fire, resolve, rolled

INITIATIVE = Phrase("pack.initiative", "{who}: initiative {total}")
_EARLY, _FOES, _LATE = 3, 2, 1
"""The places when each hero tests to go before the foes."""


def roll_initiative(play: Play, who: Combatant) -> Rule[int | None]:
    book = book_of(play.game)
    turns, figures = book.pack.turns, Figures(book, who, play.state)
    if turns.test and who.is_hero:
        verdict = yield from resolve(play, Check(figures, book.testables[turns.test]))
        return _EARLY if verdict.passed else _LATE
    if turns.test:
        return _FOES
    if turns.order == "sides":
        shared = [each.initiative for each in play.state.companions(who) if each.initiative is not None]
        if shared:
            return shared[0]
    if turns.initiative is None:
        return None
    total, working = yield from rolled(figures, turns.initiative, _("Initiative"))
    if working:
        yield Said(joined(INITIATIVE(who=who, total=total), working))
    return total


def rank(book: Rulebook, state: State, who: Combatant) -> tuple[float, ...]:
    turns = book.pack.turns
    is_first = turns.order == "sides" and who.side == turns.first
    return who.initiative or 0, is_first, Figures(book, who, state).number(turns.ties)


def round_began(play: Play) -> Rule[None]:
    if book_of(play.game).pack.turns.each_round and play.state.round > 1:
        yield from _queue_afresh(play)
    for who in play.state.standing():
        yield from fire(play, "round start", who)


def _queue_afresh(play: Play) -> Rule[None]:
    for who in list(play.state.combatants.values()):
        yield from set_own(play, who, "initiative", None)
    yield Queued(())
    yield from fill_queue(play)


class HandOnArgs(Arguments):
    to = word(Who(), _("NAME"), default=None)


def hand_on(play: Play[HandOnArgs]) -> Rule[None]:
    """`next`, where whoever has the turn picks who follows. The last of a round picks who opens the next."""
    state, current = play.state, play.state.current
    able = [who for id_ in state.order if not (who := state.combatants[id_]).out]
    waiting = [who for who in able if who.id not in state.passed]
    chosen = play.args.to
    if chosen and state.fighting and chosen not in (waiting or able):
        raise Refusal(_("{who} cannot go next in this round.", who=chosen))
    leads = {who.group or who.id: who for who in reversed(waiting or able)}
    offered = [
        who for who in able if who in leads.values() and (who.visible or not (current and current.is_hero))
    ]
    if not chosen and current and len(offered) > 1:
        choices = tuple(
            Choice(str(who.id), who.name, who.label if len(who.label) == 1 else "") for who in offered
        )
        answer = yield Choose("follows", current.mention, _("Who goes next?"), choices, choices[0].id)
        chosen = state.combatants[int(answer)]
    if chosen and state.fighting:
        group = {member.id for member in state.group_of(chosen)}

        def place(id_: int) -> int:
            return 0 if waiting and id_ in state.passed else 1 if id_ in group else 2

        yield Queued(tuple(sorted(state.order, key=place)), tuple(sorted(state.passed)))
    yield from next_turn(play)

"""Moving in the game's unit, and the attacks that leaving an enemy's reach draws."""

from math import ceil, inf

from ultenor_tui.api.game import Stride
from ultenor_tui.api.kinds import YES_OR_NO
from ultenor_tui.api.rules import Choice, Choose, Play, Rule, Said, charge, costs_actions
from ultenor_tui.api.sheets import WEAPONS
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.table import nearest_first, walk
from ultenor_tui.api.verbs import MoveArgs, pair
from ultenor_tui.api.words import Phrase, _
from ultenor_tui.systems.packs.figures import Figures
from ultenor_tui.systems.packs.rulebook import Rulebook, book_of
from ultenor_tui.systems.packs.rules.actions import count_spent, left, pay, shortfall, spend_some
from ultenor_tui.systems.packs.rules.attack import Arm, strike

OPENING = Phrase("pack.opening", "{who} strikes as {target} moves away")
FREE_MOVE = "move"
"""What a move is counted as when it costs nothing."""


class ProvokingArgs(MoveArgs):
    react = pair(YES_OR_NO, narrator_only=True, label=_("Enemies strike"))


def allowance(book: Rulebook, state: State, who: Combatant, is_free: bool = False) -> float:
    """Centimetres that its next move may cover."""
    movement, figures = book.pack.movement, Figures(book, who, state)
    if movement.by_distance:
        whole = figures.number(book.pack.actions[movement.costs].count)
        return book.centimetres(whole if is_free or not state.fighting else left(figures, movement.costs))
    return inf if movement.speed is None else book.centimetres(max(0, figures.number(movement.speed)))


def strides(book: Rulebook, state: State, who: Combatant) -> tuple[Stride, ...]:
    length = allowance(book, state, who)
    return () if length == inf else (Stride("move", _("move"), length),)


def move(play: Play[MoveArgs]) -> Rule[None]:
    book = book_of(play.game)
    movement, kind = book.pack.movement, play.game.move_action
    for who in nearest_first(play):
        length = allowance(book, play.state, play.now(who), not costs_actions(play))
        if movement.by_distance and costs_actions(play):
            yield from pay(play, who, kind)
        price = spend_some(play, who, kind, 0 if movement.by_distance else 1)
        covered = yield from walk(play, who, play.args.goals, length, price)
        if movement.by_distance and covered and costs_actions(play):
            yield from count_spent(play, who, kind, ceil(book.in_units(covered) - 1e-6))


def leaves_reach(play: Play, who: Combatant, enemies: list[Combatant]) -> Rule[None]:
    book = book_of(play.game)
    kind = book.pack.movement.reaction
    if not (
        kind and play.state.fighting and Figures(book, who, play.state).holds(book.pack.movement.provokes)
    ):
        return
    for enemy in map(play.now, enemies):
        if play.now(who).out or not play.game.can_act(enemy) or shortfall(book, enemy, kind):
            continue
        arms = (Arm(play.game, play.state, enemy, name) for name in (None, *WEAPONS.on(enemy)))
        if not who.visible or (arm := next((each for each in arms if each.is_melee), None)) is None:
            continue
        choices = (Choice("yes", _("yes"), "y"), Choice("no", _("no"), "n"))
        prompt = _("{target} moves away. Does {who} strike?", target=who, who=enemy)
        if (yield Choose("react", enemy.mention, prompt, choices, "yes")) == "yes":
            yield from charge(play, enemy, kind)
            yield Said(OPENING(who=enemy, target=who))
            yield from strike(play, arm, who)

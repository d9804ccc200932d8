"""How many actions of each kind are left in a round, and spending them."""

from ultenor_tui.api.rules import Play, Rule, costs_actions, require_able, set_own
from ultenor_tui.api.state import Combatant
from ultenor_tui.api.words import Text, _
from ultenor_tui.systems.packs.figures import Figures, conditions_on
from ultenor_tui.systems.packs.rulebook import Rulebook, book_of


def forbidden_by(book: Rulebook, who: Combatant, kind: str) -> str:
    """The effect that takes that kind of action away, if any does."""
    present = conditions_on(book, who).items()
    return next((effect for id_, effect in present if kind in book.pack.conditions[id_].forbids), "")


def left(figures: Figures, kind: str) -> int:
    """A kind that the pack does not declare never runs out, but one is all that anyone would think of."""
    book, who = figures.book, figures.who
    if who.effects and forbidden_by(book, who, kind):
        return 0
    action = book.pack.actions.get(kind)
    return max(0, (figures.number(action.count) if action else 1) - who.actions.get(kind, 0))


def shortfall(book: Rulebook, who: Combatant, kind: str, count: int = 1) -> Text | None:
    if kind not in book.pack.actions or left(Figures(book, who), kind) >= count:
        return None
    if effect := forbidden_by(book, who, kind):
        return _("{who} cannot act: {why}.", who=who, why=book.condition_label(effect))
    return _("{who} has too little left this round: {kind}.", who=who, kind=book.action_label(kind))


def pay(play: Play, who: Combatant, kind: str, count: int = 1) -> Rule[None]:
    if reason := shortfall(book_of(play.game), play.now(who), kind, count):
        yield from play.forbid(reason)


def spend_some(play: Play, who: Combatant, kind: str, count: int) -> Rule[None]:
    """As `spend`, for any number at once. With no kind it costs nothing."""
    yield from require_able(play, who)
    if kind and count > 0 and costs_actions(play):
        yield from pay(play, who, kind, count)
        yield from count_spent(play, who, kind, count)


def count_spent(play: Play, who: Combatant, kind: str, count: int) -> Rule[None]:
    spent = play.now(who).actions
    return set_own(play, who, "actions", spent | {kind: spent.get(kind, 0) + count})

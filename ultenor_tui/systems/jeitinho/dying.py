"""The optional rule by which one at 0 PV has three chances to come round."""

from ultenor_tui.core.changes import set_field
from ultenor_tui.core.debts import Debt, owe, settle
from ultenor_tui.core.effects import end_effect, give_effect
from ultenor_tui.core.game import OwedTest
from ultenor_tui.core.play import Play, Rule
from ultenor_tui.core.state import Combatant, Odds, State
from ultenor_tui.core.text import Phrase, _
from ultenor_tui.systems.jeitinho.abilities import attribute, general_test
from ultenor_tui.systems.jeitinho.checks import Check, as_typed, attempt
from ultenor_tui.systems.jeitinho.house import HOUSE, housed
from ultenor_tui.systems.jeitinho.sheet import ATTRIBUTES, PV

CHANCES = 3
_CLINGS = Phrase("jeitinho.clings", "{who} clings to life with {what}", tells=("dying",))
_CAUSE = Phrase("jeitinho.dying.cause", "at 0 PV", tells=("dying",))()


def begin(play: Play, who: Combatant) -> Rule[None]:
    yield from give_effect(play, who, "dying", chances=CHANCES)
    yield from set_field(play, who, "pv", 0)
    yield from _owe(play, who)


def remind(play: Play) -> Rule[None]:
    """Each round brings a chance, even after one was waived or the condition was given by hand."""
    owing = {due.who for due in play.state.due if due.test == "dying"}
    for who in play.state.combatants.values():
        if who.out == "dying" and who.id not in owing:
            if not who.has("dying"):
                yield from give_effect(play, who, "dying", chances=CHANCES)
            yield from _owe(play, who)


def drop_moot_tests(play: Play) -> Rule[None]:
    everyone = play.state.combatants
    return settle(
        [due for due in play.state.due if due.test == "dying" and not everyone[due.who].has("dying")]
    )


def _owe(play: Play, who: Combatant) -> Rule[None]:
    return owe(play, who, "dying", _CAUSE, "round")


def _check(state: State, who: Combatant) -> Check:
    field = next(each for each in ATTRIBUTES if each.id == HOUSE.of(state).dying.attribute)
    return general_test(who, attribute(who, field), _CLINGS(who=who, what=housed(field.label)))


def _odds(state: State, debt: Debt) -> Odds:
    return _check(state, debt.who).odds()


def _roll(play: Play, debt: Debt) -> Rule[None]:
    who = play.now(debt.who)
    effect = who.effect("dying")
    chances = effect.data.get("chances", CHANCES) - 1 if effect else 0
    if (yield from attempt(who, as_typed(play, _check(play.state, who)))).success:
        yield from set_field(play, who, "pv", PV.on(who) or 1)
    elif chances:
        yield from give_effect(play, who, "dying", secret=who.conceals("dying"), chances=chances)
        yield from _owe(play, who)
        return
    else:
        yield from set_field(play, who, "pv", 0)
    yield from end_effect(play, who, "dying", quietly=True)


OWED = OwedTest("dying", _("Dying"), _odds, _roll)

"""The optional rule by which one at 0 PV has three chances to come round."""

from ultenor_tui.api.effects import OwedRoll, OwedTest, end_effect, give_effect, owe, settle
from ultenor_tui.api.rules import Play, Rule
from ultenor_tui.api.sheets import set_field
from ultenor_tui.api.state import Combatant, State
from ultenor_tui.api.words import Phrase, _
from ultenor_tui.systems.jeitinho.rules.conditions import DYING
from ultenor_tui.systems.jeitinho.rules.rolls.abilities import attribute, general_test
from ultenor_tui.systems.jeitinho.rules.rolls.checks import Check, as_typed, attempt
from ultenor_tui.systems.jeitinho.sheet.fields import Attributes, Sheet
from ultenor_tui.systems.jeitinho.sheet.house import HOUSE, housed

CHANCES = 3
_CLINGS = Phrase("jeitinho.clings", "{who} clings to life with {what}", tells=(DYING.id,))
_CAUSE = Phrase("jeitinho.dying.cause", "at 0 PV", tells=(DYING.id,))()


def begin(play: Play, who: Combatant) -> Rule[None]:
    yield from give_effect(play, who, DYING.id, chances=CHANCES)
    yield from set_field(play, who, Sheet.pv, 0)
    yield from _owe(play, who)


def remind(play: Play) -> Rule[None]:
    """Each round brings a chance, even after one was waived or the condition was given by hand."""
    owing = {entry.who for entry in play.state.due if entry.test == OWED.id}
    for who in play.state.combatants.values():
        if who.out == DYING.id and who.id not in owing:
            if not who.has(DYING.id):
                yield from give_effect(play, who, DYING.id, chances=CHANCES)
            yield from _owe(play, who)


def drop_needless_tests(play: Play) -> Rule[None]:
    everyone = play.state.combatants
    return settle(
        [entry for entry in play.state.due if entry.test == OWED.id and not everyone[entry.who].has(DYING.id)]
    )


def _owe(play: Play, who: Combatant) -> Rule[None]:
    return owe(play, who, OWED.id, _CAUSE, "round")


def _check(state: State, who: Combatant) -> Check:
    field = next(each for each in Attributes.declared if each.id == HOUSE.of(state).dying.attribute)
    return general_test(who, attribute(who, field), _CLINGS(who=who, what=housed(field.label)))


def _roll(play: Play, owed: OwedRoll) -> Rule[None]:
    who = play.now(owed.who)
    effect = who.effect(DYING.id)
    chances = effect.data.get("chances", CHANCES) - 1 if effect else 0
    if (yield from attempt(who, as_typed(play, _check(play.state, who)))).success:
        yield from set_field(play, who, Sheet.pv, Sheet(who).pv or 1)
    elif chances:
        yield from give_effect(play, who, DYING.id, secret=who.conceals(DYING.id), chances=chances)
        yield from _owe(play, who)
        return
    else:
        yield from set_field(play, who, Sheet.pv, 0)
    yield from end_effect(play, who, DYING.id, quietly=True)


OWED = OwedTest("dying", _("Dying"), lambda state, owed: _check(state, owed.who).odds(), _roll)

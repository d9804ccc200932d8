"""A view's parts in words, shared by the screen, the shell and the exports."""

from ultenor_tui.core.changes import exit_of
from ultenor_tui.core.debts import Debt
from ultenor_tui.core.effects import rounds_left
from ultenor_tui.core.panels import Cell
from ultenor_tui.core.state import Combatant, Effect
from ultenor_tui.core.text import Words, _, joined
from ultenor_tui.core.timing import clock_face, spelled_time
from ultenor_tui.core.view import View
from ultenor_tui.core.working import number_needed, percent

PHASES = {"setup": _("Setting up"), "stealth": _("Stealth"), "running": "", "ended": _("The fight is over")}
_WHEN = {"now": _("now"), "round": _("end of round"), "fight": _("after the fight")}
_LONGEST_COUNTED_IN_ROUNDS = 30


def headline(view: View) -> Words:
    state = view.state
    rounds = (_("Round {round}", round=state.round), view.game.time_label(state)) if state.fighting else ()
    return joined(PHASES[state.phase], *rounds, clock_face(state.clock) if state.clock else "")


def standing_of(view: View, who: Combatant) -> list[Cell]:
    """Its state apart from effects, the most telling first."""
    cells = []
    if who.out:
        cells.append(Cell(exit_of(view.game, who.out).label, "dim"))
    if who.delay:
        cells.append(Cell(_("waiting") if who.delay == "waiting" else _("acts next"), "warning"))
    if not who.visible:
        cells.append(Cell(_("hidden") if who.hidden else _("unseen"), "note"))
    if view.knows(who) and not who.out:
        cells += view.game.status(view.state, who)
    return cells


def effects_of(who: Combatant) -> list[Effect]:
    """Without one that only repeats why it is out."""
    return [effect for effect in who.effects if effect.what != who.out or effect.data]


def effect_words(view: View, effect: Effect) -> Words:
    label = view.game.effect_label(effect)
    if effect.ends is None:
        return label
    length = view.game.round_seconds(view.state)
    rounds = rounds_left(view.state, effect.ends, length)
    return joined(
        label, rounds if rounds <= _LONGEST_COUNTED_IN_ROUNDS else spelled_time(rounds * length), by=" "
    )


def debt_words(view: View, debt: Debt) -> tuple[Words, Words, Words, Words]:
    """The test, the number needed with its chance, when it falls due, and its causes."""
    odds = view.odds(debt)
    needs = (
        joined(number_needed(odds), percent(odds.chance), by=" ") if odds and odds.needed is not None else ""
    )
    return (
        view.test_label(debt),
        needs,
        _WHEN["now" if debt.ripe else debt.when],
        joined(*debt.causes, by=", "),
    )

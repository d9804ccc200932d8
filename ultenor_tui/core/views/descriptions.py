"""A view's parts and lengths of time in words, shared by the screen, the shell and the exports."""

from ultenor_tui.core.rules.changes import exit_of
from ultenor_tui.core.rules.effects import rounds_left
from ultenor_tui.core.rules.timing.calendar import date_of
from ultenor_tui.core.state.state import Combatant, Effect, OwedRoll, Values
from ultenor_tui.core.text.words import Cell, Phrase, Words, _, agreeing, joined
from ultenor_tui.core.values.fields import XP
from ultenor_tui.core.views.odds import brief_odds
from ultenor_tui.core.views.view import View

PHASES = {"setup": _("Setting up"), "stealth": _("Stealth"), "running": "", "ended": _("The fight is over")}
_WHEN = {"now": _("now"), "round": _("end of round"), "fight": _("after the fight")}
IN_SECRET = Phrase("in-secret", "{text} (secret)")
_LONGEST_COUNTED_IN_ROUNDS = 30


def headline(view: View) -> Words:
    state = view.state
    rounds = (_("Round {round}", round=state.round), view.game.time_label(state)) if state.fighting else ()
    time = date_of(state) or (clock_face(state.clock) if state.clock else "")
    return joined(PHASES[state.phase], *rounds, time)


def standing_of(view: View, who: Combatant, with_status: bool = True) -> list[Cell]:
    """Its state apart from effects, the most telling first."""
    cells = []
    if who.out:
        cells.append(Cell(exit_of(view.game, who.out).label, "dim"))
    if who.delay:
        cells.append(Cell(_("waiting") if who.delay == "waiting" else _("acts next"), "warning"))
    if not who.visible:
        cells.append(Cell(_("hidden") if who.hidden else _("unseen"), "note"))
    if with_status and view.knows(who) and not who.out:
        cells += view.game.status(view.state, who)
    return [Cell(agreeing(who, cell.words), cell.ink) for cell in cells]


def vitals_of(view: View, who: Combatant) -> list[tuple[Words, Cell]]:
    """Nothing, unless its sheet is open to this audience."""
    vitals = view.game.vitals(view.state, who) if view.knows(who) else ()
    return [(heading, Cell(agreeing(who, cell.words), cell.ink)) for heading, cell in vitals]


def points_of(who: Combatant) -> Words:
    """Such as `3 XP`."""
    return joined(str(XP.on(who) or 0), XP.label, by=" ")


def effects_of(who: Combatant) -> list[Effect]:
    """Without one that only repeats why it is out."""
    return [effect for effect in who.effects if effect.what != who.out or effect.data]


def effect_words(view: View, effect: Effect) -> Words:
    label = agreeing(view.bearers.get(effect.id), view.game.effect_label(effect))
    if effect.ends is None:
        return label
    length = view.game.round_seconds(view.state)
    rounds = rounds_left(view.state, effect.ends, length)
    return joined(
        label, rounds if rounds <= _LONGEST_COUNTED_IN_ROUNDS else spelled_time(rounds * length), by=" "
    )


def state_of(view: View, who: Combatant) -> Words:
    """How it stands, with its effects, as one list."""
    effects = [
        IN_SECRET(text=effect_words(view, each)) if each.secret else effect_words(view, each)
        for each in effects_of(who)
    ]
    parts = [*(cell.words for cell in standing_of(view, who)), *effects]
    return joined(*parts, by=", ") if parts else ""


def weapon_facts(view: View, values: Values) -> Words:
    given = [(field, values[field.id]) for field in view.game.weapon_fields if values.get(field.id)]
    return joined(
        *(joined(f.label, "" if value is True else f.kind.show(value), by=" ") for f, value in given), by=", "
    )


def who_owes(view: View, owed: OwedRoll) -> Words:
    """A group that rolls as one is named as one, such as `Orc ×4`."""
    band = [who for who in view.state.group_of(owed.who) if not who.out] if owed.entries[0].merges else []
    if len(band) < 2:
        return owed.who.name
    is_of_one_kind = all(who.kind == owed.who.kind for who in band)
    return f"{owed.who.kind} ×{len(band)}" if is_of_one_kind else _("The group of {who}", who=owed.who)


def owed_words(view: View, owed: OwedRoll) -> tuple[Words, Words, Words, Words]:
    """The test, the number needed with its chance, when it falls due, and its causes."""
    odds = view.odds(owed)
    needs = brief_odds(odds) if odds and odds.needed is not None else ""
    return (
        view.test_label(owed),
        needs,
        _WHEN["now" if owed.ripe else owed.when],
        joined(*owed.causes, by=", "),
    )


def spelled_time(seconds: int) -> str:
    """Such as `1 h 30 min`."""
    parts = []
    for size, unit in ((3600, "h"), (60, "min"), (1, "s")):
        amount, seconds = divmod(seconds, size)
        if amount:
            parts.append(f"{amount} {unit}")
    return " ".join(parts) or "0 s"


def clock_face(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

"""A view as the JSON of `ultenor show --json`. Scripts depend on it: add fields, but never alter one."""

from ultenor_tui.commands.verbs.notes_and_options import ROLLS
from ultenor_tui.core.rules.timing.calendar import day_and_time, hour_face
from ultenor_tui.core.rules.timing.reminders import reminders
from ultenor_tui.core.state.state import Combatant, Outcome, OwedRoll, Values
from ultenor_tui.core.values.fields import XP
from ultenor_tui.core.values.power import ITEMS, POWERS, items_of, powers_of
from ultenor_tui.core.views.view import View


def snapshot(view: View) -> Values:
    state = view.state
    date = day_and_time(state)
    return {
        "system": state.system,
        "title": state.title,
        "step": state.step,
        "phase": state.phase,
        "round": state.round,
        "clock": state.clock,
        "day": date and date[0],
        "hour": date and hour_face(date[1]),
        "campaign": state.campaign or None,
        "memos": [{"text": memo.text, "secret": memo.secret} for memo in state.memos],
        "active": state.current.name if state.current else None,
        "order": [state.combatants[id_].name for id_ in state.order],
        "combatants": {who.name: _combatant(view, who) for who in state.combatants.values()},
        "due": [_owed_roll(view, owed) for owed in view.owed_rolls],
        "reminders": [
            {"text": each.text, "who": each.who and state.combatants[each.who].name, "round": each.round}
            for each in reminders(state)
        ],
        "rolls": [_roll(entry.outcome) for entry in view.latest if entry.outcome],
        "totals": [entry.words.args["total"] for entry in view.latest if entry.words.key == ROLLS.key],
        "options": {option.id: option.default for option in view.game.options} | state.options,
        "table": {"width": state.table.width, "height": state.table.height},
    }


def _combatant(view: View, who: Combatant) -> Values:
    sheet = {"sheet": _sheet(view, who)} if view.knows(who) else {}
    return {
        "label": who.label,
        "side": who.side,
        "hidden": who.hidden,
        "out": bool(who.out),
        "why_out": who.out or None,
        "waiting": bool(who.delay),
        "at": list(who.at) if who.at else None,
        "initiative": who.initiative,
        "actions_used": who.actions_used,
        "actions": who.actions,
        **sheet,
        "changed": view.game.changed_sheet(view.state, who) if view.knows(who) else {},
        "effects": [effect.what for effect in who.effects],
        "effects_do": {
            effect.what: {"change": effect.data.get("change", {}), "harm": effect.data.get("harm")}
            for effect in who.effects
            if effect.data.keys() & {"change", "harm"}
        },
    }


def _sheet(view: View, who: Combatant) -> Values:
    shelves = {POWERS.id: powers_of(who), ITEMS.id: items_of(who)}
    held = {key: {each.name: each.as_json for each in shelf} for key, shelf in shelves.items() if shelf}
    return {XP.id: 0} | view.game.full_sheet(view.state, who) | held


def _owed_roll(view: View, owed: OwedRoll) -> Values:
    odds = view.odds(owed)
    return {
        "who": owed.who.name,
        "test": owed.test,
        "needed": odds.needed if odds else None,
        "now": owed.ripe,
    }


def _roll(outcome: Outcome) -> Values:
    odds = outcome.odds
    return {
        "who": outcome.who.name,
        "needed": odds.needed,
        "compare": odds.compare,
        "total": outcome.total,
        "success": outcome.success,
        "chance": None if odds.chance is None else round(odds.chance, 4),
    }

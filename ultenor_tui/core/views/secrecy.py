"""What the players know. It is built up from what they may see, never by deleting from the rest."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from ultenor_tui.core.rules.ruleset import Ruleset
from ultenor_tui.core.state.state import Combatant, Effect, Memo, OwedEntry, State, TurnTimer
from ultenor_tui.core.table.terrain import SECRET_DOOR, UNKNOWN, WALL, Table
from ultenor_tui.core.text.words import is_private, without_private
from ultenor_tui.core.values.fields import JOTTINGS

Audience: TypeAlias = Literal["narrator", "players"]


def known_to_players(game: Ruleset, state: State) -> State:
    public = [field.id for field in game.fields if field.public]
    seen = {id_: _as_seen(state, who, public) for id_, who in state.combatants.items() if who.visible}
    heroes = {id_ for id_, who in seen.items() if who.is_hero}
    in_turn = (id_ for id_, who in seen.items() if state.has_turn(who) and not who.out)
    return State(
        system=state.system,
        title=state.title,
        house=state.house,
        step=state.seen_step,
        seen_step=state.seen_step,
        phase=state.phase,
        round=state.round,
        clock=state.clock,
        active=state.active if state.active in seen else next(in_turn, None),
        order=tuple(id_ for id_ in state.order if id_ in seen),
        passed=state.passed.intersection(seen),
        combatants=seen,
        due=tuple(_due_as_seen(entry) for entry in state.due if entry.who in heroes and _is_open(entry)),
        options=state.options,
        table=_table_as_seen(state),
        campaign=state.campaign,
        memos=tuple(Memo(0, memo.text) for memo in state.memos if not memo.secret),
        first_midnight=state.first_midnight,
    )


def without_secret_effects(state: State) -> State:
    """The state itself, if it has none."""
    plain = {
        id_: replace(who, effects=tuple(effect for effect in who.effects if not effect.secret))
        for id_, who in state.combatants.items()
        if any(effect.secret for effect in who.effects)
    }
    return replace(state, combatants=state.combatants | plain) if plain else state


def _is_open(entry: OwedEntry) -> bool:
    """An older save does not stamp a test whose whole cause is private."""
    return not entry.secret and not is_private(entry.cause)


def _due_as_seen(entry: OwedEntry) -> OwedEntry:
    return replace(entry, cause=without_private(entry.cause))


def _as_seen(state: State, who: Combatant, public_fields: list[str]) -> Combatant:
    sheet = who.sheet if who.is_hero else {key: who.sheet[key] for key in public_fields if key in who.sheet}
    if JOTTINGS.id in sheet:
        sheet = {key: value for key, value in sheet.items() if key != JOTTINGS.id}
    return Combatant(
        who.id,
        who.name,
        who.label,
        who.side,
        who.kind,
        sheet=sheet,
        effects=tuple([_effect_as_seen(state, who, effect) for effect in who.effects if not effect.secret]),
        actions=who.actions,
        at=who.at,
        initiative=who.initiative,
        group=who.group,
        out="out" if who.out and who.conceals(who.out) else who.out,
        delay=who.delay,
    )


def _effect_as_seen(state: State, who: Combatant, effect: Effect) -> Effect:
    ends = effect.ends
    if isinstance(ends, TurnTimer) and ends.anchor in state.combatants:
        ends = ends if state.combatants[ends.anchor].visible else _unanchored(state, ends)
    data = {key: value for key, value in effect.data.items() if who.is_hero or key not in ("change", "harm")}
    return Effect(effect.id, effect.what, ends, data=data)


def _unanchored(state: State, timer: TurnTimer) -> TurnTimer:
    """A timer with as many rounds left, that does not tell on whose turn it hangs."""
    is_to_come = state.fighting and timer.anchor not in state.passed
    return TurnTimer(timer.round + is_to_come, "start", None)


def _table_as_seen(state: State) -> Table:
    ground = state.remembered or state.table
    captions = tuple(
        caption
        for caption in state.table.captions
        if not caption.secret and ground.holds(caption.at) and ground.ground(caption.at) != UNKNOWN
    )
    return Table(tuple([row.replace(SECRET_DOOR, WALL) for row in ground.rows]), captions)

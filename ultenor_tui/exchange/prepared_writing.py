"""Writing a party or an encounter's setup as the TOML that `prepared` reads."""

from collections.abc import Iterator
from itertools import groupby
from math import gcd

import tomli_w

from ultenor_tui.commands.verbs.shared import vocabulary_of
from ultenor_tui.core.effects import rounds_left
from ultenor_tui.core.game import Game
from ultenor_tui.core.spelling import fold
from ultenor_tui.core.state import Combatant, State, Values
from ultenor_tui.core.table.terrain import Table, blank_table
from ultenor_tui.core.verbs import quote
from ultenor_tui.exchange.sheets import Fields, Sheets


def party_toml(game: Game, state: State, title: str) -> str:
    heroes = [who for who in state.combatants.values() if who.is_hero]
    return _toml({"system": game.id, "title": title}, _combatants(game, state, heroes, placed=False))


def encounter_toml(game: Game, state: State, title: str) -> str:
    top: Values = {"system": game.id, "title": title}
    if commands := list(_effects(game, state)):
        top["commands"] = commands
    options = tomli_w.dumps({"options": Fields(game, game.options).write(state.options)})
    combatants = _combatants(game, state, list(state.combatants.values()), placed=True)
    return _toml(top, [options if state.options else "", *_map(state.table), *combatants])


def _toml(top: Values, parts: list[str]) -> str:
    # Its sheets are whole, and must not be mixed with library creatures that share their names.
    return "\n".join(filter(None, [tomli_w.dumps(top | {"library": False}), *parts]))


def _combatants(game: Game, state: State, whom: list[Combatant], placed: bool) -> list[str]:
    sheets, runs = Sheets(game, state), list(_runs(_unnumbered_first(whom), placed))
    texts = []
    for run in runs:
        first = run[0]
        own: Values = {"name": first.name} if len(run) == 1 else {"name": first.kind, "count": len(run)}
        own["side"] = first.side
        if first.group is not None:
            mates = state.group_of(first)
            own["group"] = True if mates == run else mates[0].name
        if placed and first.hidden:
            own["hidden"] = True
        places = [list(who.at) for who in run if who.at and placed]
        at = f"at = {places if len(places) > 1 else places[0]}\n" if places else ""
        sheet = sheets.write(first.sheet)
        weapons = {"combatant": {"weapons": sheet.pop("weapons")}} if "weapons" in sheet else {}
        arms = "\n" + tomli_w.dumps(weapons) if weapons else ""
        texts.append("[[combatant]]\n" + tomli_w.dumps(own) + at + tomli_w.dumps(sheet) + arms)
    return texts


def _unnumbered_first(whom: list[Combatant]) -> list[Combatant]:
    """An `Orc` who joined after `Orc 1` would be given a number, so it goes before the first such."""
    first_copies: dict[str, int] = {}
    places: dict[int, tuple[int, int]] = {}
    for place, who in enumerate(whom):
        places[who.id] = first_copies.get(fold(who.name), place), -place
        stem, _space, number = who.name.rpartition(" ")
        if number.isdecimal():
            first_copies.setdefault(fold(stem), place)
    return sorted(whom, key=lambda who: places[who.id])


def _runs(whom: list[Combatant], placed: bool) -> Iterator[list[Combatant]]:
    """Copies that `count` would name just as they are named make one run; any other stands alone."""

    def likeness(who: Combatant) -> object:
        return who.kind, who.side, who.sheet, who.group, who.hidden, placed and who.at is None

    numbered: dict[str, int] = {}
    unseen_kinds: set[str] = set()
    for _likeness, alike in groupby(whom, likeness):
        run = list(alike)
        kind, before = run[0].kind, numbered.get(run[0].kind, 0)
        in_order = all(who.name == f"{kind} {number}" for number, who in enumerate(run, before + 1))
        if run[0].hidden or run[0].fogged:
            unseen_kinds.add(kind)
        elif kind in unseen_kinds:  # Those in sight are numbered as if the others were not there.
            in_order = False
        numbered[kind] = before + len(run) if in_order else -len(whom)
        yield from [run] if in_order else ([who] for who in run)


def _effects(game: Game, state: State) -> Iterator[str]:
    """As the lines that would give them, so that whatever a file says is checked like anything typed."""
    pairs = {param.name for param in vocabulary_of(game).verb_of("effect").params if param.form == "pair"}
    for who in state.combatants.values():
        for effect in who.effects:
            words = ["effect", quote(who.name), quote(effect.what, always=True)]
            if effect.ends:
                rounds = rounds_left(state, effect.ends, game.round_seconds(state))
                seconds = rounds * game.round_seconds(state)
                words.append(str(max(rounds, 1)) if rounds <= 1000 else f"{seconds}s")
            given = effect.data | {"every": effect.every or None}
            words += [f"{k}={quote(str(v))}" for k, v in given.items() if k in pairs and v is not None]
            yield " ".join(words + ["secret"] * effect.secret)


def _map(table: Table) -> list[str]:
    if table == blank_table():
        return []
    cell = _largest_cell(table)
    drawing = "\n".join(row[::cell] for row in table.rows[::cell])
    labels = [
        f"[[map.label]]\nat = {list(caption.at)}\n"
        + tomli_w.dumps({"text": caption.text} | ({"secret": True} if caption.secret else {}))
        for caption in table.captions
    ]
    return [f"[map]\ncell = {cell}\ndrawing = '''\n{drawing}\n'''\n", *labels]


def _largest_cell(table: Table) -> int:
    """The largest square, up to a size that is still handy to edit, that loses nothing."""
    across = (len(list(run)) for row in set(table.rows) for _ground, run in groupby(row))
    down = (len(list(run)) for _row, run in groupby(table.rows))
    common = gcd(*across, *down)
    return next(cell for cell in (3, 2, 5, 1) if common % cell == 0)

"""Taking an edited pack into a save, as one step."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ultenor_tui.core.errors import Malformed, Refusal
from ultenor_tui.core.game import Game
from ultenor_tui.core.state.events import CombatantSet, EncounterSet, Event, Settled, SheetSet
from ultenor_tui.core.state.state import Combatant, State, Values
from ultenor_tui.core.text.words import Text, _
from ultenor_tui.core.values.fields import Field
from ultenor_tui.exchange.games.finding import pack_file_of
from ultenor_tui.exchange.games.reading import has_been_edited, read_pack, recorded_path
from ultenor_tui.exchange.keys_and_values import within


def news_of_an_edit(state: State) -> list[Text]:
    path = pack_file_of(state)
    news = _("The game's file has been edited. This save keeps its own rules until you type “reload-game”.")
    return [news] if path and has_been_edited(state.pack, path) else []


def edited_game(game: Game, state: State, typed: Path | None) -> Game:
    path = typed or (pack_file_of(state) if state.pack else None)
    if path is None:
        raise Refusal(_("You have no file for {game}. Name one: reload-game FILE", game=game.title))
    new = read_pack(path, by_path=bool(typed or recorded_path(state.pack)))
    if new.id != game.id:
        raise Refusal(
            _("{path} is for {actual}, not {wanted}.", path=path.name, actual=new.id, wanted=game.id)
        )
    if new.embedded == state.pack:
        raise Refusal(_("The game's file has not changed."))
    return new


def change_over(old: Game, new: Game, state: State) -> Iterator[Event]:
    """What the new rules no longer know is dropped, and their new fields are filled in."""
    yield EncounterSet("pack", new.embedded)
    lost_exits = {each.id for each in old.exits} - {each.id for each in new.exits}
    for who in state.combatants.values():
        with within(who.name):
            sheet = _sheet_under(old, new, state, who)
        changed = (key for key in who.sheet | sheet if who.sheet.get(key) != sheet.get(key))
        yield from (SheetSet(who.id, key, sheet.get(key)) for key in changed)
        if who.out in lost_exits:
            yield CombatantSet(who.id, "out", "out")
    tests = {each.id for each in new.owed_tests}
    if unknown := tuple(entry.id for entry in state.due if entry.test not in tests):
        yield Settled(unknown)


def _sheet_under(old: Game, new: Game, state: State, who: Combatant) -> Values:
    sheet = _converted(who.sheet, old.fields, new.fields)
    for key, was, now in (
        ("weapons", old.weapon_fields, new.weapon_fields),
        ("powers", old.powers.fields(state), new.powers.fields(state)),
    ):
        if key in sheet:
            sheet[key] = dict(sheet[key])
            for name, values in sheet[key].items():
                with within(name):
                    sheet[key][name] = _converted(values, was, now)
    return new.new_sheet(state, who.side, sheet) | sheet


def _converted(values: Values, old: Iterable[Field], new: Iterable[Field]) -> Values:
    """Refuses a value that its field can no longer hold, since only the narrator can say what it becomes."""
    was, now = {each.id: each for each in old}, {each.id: each for each in new}
    kept = {key: value for key, value in values.items() if key in now or key not in was}
    for key in kept.keys() & was.keys():
        try:
            kept[key] = (
                now[key].kind.read(was[key].kind.write(kept[key])) if kept[key] not in ("", []) else None
            )
        except Malformed as error:
            raise Malformed(_("{key} no longer fits. {cause}", key=key, cause=error.reason)) from None
    return {key: value for key, value in kept.items() if value is not None}

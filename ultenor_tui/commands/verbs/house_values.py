"""Changing house values one at a time, and filling in the charts that a book leaves out."""

from collections.abc import Iterator

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.rules.ruleset import Play, Rule, Ruleset
from ultenor_tui.core.rules.verbs import Verb
from ultenor_tui.core.state.events import EncounterSet, Said
from ultenor_tui.core.state.state import State, Value, Values
from ultenor_tui.core.text.words import Phrase, _, joined
from ultenor_tui.core.values.fields import Field
from ultenor_tui.core.values.kinds import YES_NO, Kind, Several, Whole, Wording

HOUSE_VALUE = Phrase("house.value", "House value · {key}: {value}")
NO_HOUSE_VALUES = _("This game has no house values.")
_NUMBER, _TEXT = Whole(-9999, 9999), Wording(1000)


def house_values(game: Ruleset, state: State) -> Values:
    """Those in force, by their dotted keys."""
    return dict(_leaves(game.house.amended(state.house))) if game.house else {}


def house_fields(game: Ruleset, state: State) -> list[Field]:
    """The rows of the missing charts, and then every value that can be typed on one line."""
    if game.house is None:
        return []
    fields = {
        f"{chart.key}.{row}": Field(f"{chart.key}.{row}", joined(row), _TEXT, section=chart.title)
        for chart in game.house.missing
        for row in chart.rows
    }
    shipped = dict(_leaves(game.house.amended({})))
    for key, value in house_values(game, state).items():
        section, _dot, name = key.partition(".")
        if key not in fields and (kind := _kind_of(value)):
            fields[key] = Field(key, joined(name or key), kind, shipped.get(key), section=section)
    return list(fields.values())


def set_house_values(play: Play) -> Rule[None]:
    """A value that is left empty goes back to the one that is shipped."""
    game, changes = play.game, play.args.fields
    if game.house is None:
        raise Malformed(NO_HOUSE_VALUES)
    if not changes:
        raise Malformed(_("Say which house value to set, as KEY=VALUE."))
    house = game.house.amended(play.state.house)
    for key, value in changes.items():
        section, name = _holder(house, key)
        section.pop(name, None)
        section |= {} if value is None else {name: value}
    yield EncounterSet("house", game.house.amended(house))
    now = house_values(game, play.state)
    for key in changes:
        shown = (_kind_of(now[key]) or _TEXT).write(now[key]) if key in now else "–"
        yield Said(HOUSE_VALUE(key=key, value=shown), "note", secret=True)


def _holder(section: Values, key: str) -> tuple[Values, str]:
    """The section in which a dotted key ends. A weapon's name may hold dots of its own."""
    for name, inner in section.items():
        if isinstance(inner, dict) and key.startswith(f"{name}."):
            return _holder(inner, key.removeprefix(f"{name}."))
    return section, key


def _leaves(section: Values, path: str = "") -> Iterator[tuple[str, Value]]:
    for name, value in section.items():
        yield from _leaves(value, f"{path}{name}.") if isinstance(value, dict) else [(path + name, value)]


def _kind_of(value: Value) -> Kind | None:
    if isinstance(value, list):
        item = _kind_of(value[0]) if value else _TEXT
        return Several(item) if item and not isinstance(item, Several) else None
    kinds: dict[type, Kind] = {bool: YES_NO, int: _NUMBER, str: _TEXT}
    return kinds.get(type(value))


SET_HOUSE_VALUE = Verb(
    "house-value",
    _("Fill in the book's missing tables, or change a house value"),
    set_house_values,
    label=_("house values"),
    fields=lambda context: house_fields(context.game, context.state),
)
VERBS = (SET_HOUSE_VALUE,)
